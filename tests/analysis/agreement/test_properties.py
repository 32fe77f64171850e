"""What must hold for any codings, checked on simulated ones."""

import json

import krippendorff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score
from statsmodels.stats.inter_rater import cohens_kappa

from analysis.agreement import Ratings, variable_report
from analysis.agreement.alpha import Metric, alpha
from analysis.agreement.subsets import weighted_alpha
from analysis.agreement.tally import Tally

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning:analysis")

SCALE = [0, 1, 2, 3]
LEVELS = st.sampled_from(["nominal", "ordinal", "interval", "ratio"])


def matrices(cells=(*SCALE, np.nan)):
    row = st.lists(st.sampled_from(cells), min_size=3, max_size=3)
    return st.lists(row, min_size=1, max_size=10).map(lambda rows: np.array(rows, dtype=float))


def report_on(matrix, level, categories=SCALE, coders="ABC"):
    ratings = Ratings.from_matrix(matrix, level=level, categories=categories, coders=coders)
    return json.loads(json.dumps(variable_report(ratings, name="x"), allow_nan=False))


def all_stats(report):
    stats = {((), key): stat for key, stat in report["statistics"].items()}
    for pair in report["pairs"]:
        stats |= {(tuple(sorted(pair["coders"])), k): s for k, s in pair["statistics"].items()}
    return stats


def figures(report):
    return {(key, p): stat[p] for key, stat in all_stats(report).items() for p in ("value", "se")}


def simulated(rng, n, accuracy, shares=(0.5, 0.3, 0.2)):
    """Three coders who know the truth or else guess; the true alpha is accuracy squared."""
    truth, guesses = (rng.choice(len(shares), (n, width), p=shares) for width in (1, 3))
    return np.where(rng.random((n, 3)) < accuracy, truth, guesses)


@given(matrices(), LEVELS, st.randoms(use_true_random=False))
def test_order_of_units_and_coders_does_not_matter(matrix, level, random):
    units, coders = (random.sample(range(n), n) for n in matrix.shape)
    shuffled = report_on(matrix[units][:, coders], level, coders=["ABC"[at] for at in coders])
    assert figures(shuffled) == pytest.approx(figures(report_on(matrix, level)), abs=1e-7)


@given(matrices(), st.permutations("wxyz"))
def test_names_of_labels_do_not_matter(matrix, names):
    renamed = [[None if np.isnan(cell) else names[int(cell)] for cell in row] for row in matrix]
    for level, order in (("nominal", sorted(names)), ("ordinal", names)):
        expected = figures(report_on(matrix, level))
        assert figures(report_on(renamed, level, order)) == pytest.approx(expected, abs=1e-7)


@given(matrices(), LEVELS)
def test_our_alpha_equals_the_krippendorff_package(matrix, level):
    ratings = Ratings.from_matrix(matrix, level=level, categories=SCALE)
    ours = alpha(Tally.of(ratings), Metric.of(ratings))["value"]
    pairable = matrix[np.isfinite(matrix).sum(axis=1) > 1]
    if len(np.unique(pairable[np.isfinite(pairable)])) < 2:
        assert ours is None
    else:
        assert ours == pytest.approx(krippendorff.alpha(matrix.T, level_of_measurement=level))


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=25)
@given(matrices(SCALE))
def test_pair_statistics_equal_scikit_learn_and_statsmodels(matrix):
    stats = report_on(matrix, "ordinal")["pairs"][0]["statistics"]
    first, second = matrix[:, :2].T.astype(int)
    table = np.histogram2d(first, second, bins=range(5))[0]
    for weights in (None, "linear", "quadratic"):
        stat = stats[f"kappa_{weights}" if weights else "cohen_kappa"]
        theirs = cohen_kappa_score(first, second, labels=SCALE, weights=weights)
        assert stat["value"] == (None if np.isnan(theirs) else pytest.approx(theirs))
        if stat["se"]:
            assert stat["se"] == pytest.approx(cohens_kappa(table, wt=weights).std_kappa)
    if stats["ari"]["value"] is not None:
        assert stats["ari"]["value"] == pytest.approx(adjusted_rand_score(first, second))


@settings(max_examples=30)
@given(matrices() | matrices(SCALE), LEVELS)
def test_the_jackknife_equals_recomputing_without_each_unit(matrix, level):
    stats = all_stats(report_on(matrix, level))
    without = [all_stats(report_on(np.delete(matrix, u, 0), level)) for u in range(len(matrix))]
    for (pair, key), stat in stats.items():
        if stat["se"] is None or key in ("cohen_kappa", "kappa_linear", "kappa_quadratic"):
            continue
        coded = np.isfinite(matrix[:, ["ABC".index(coder) for coder in pair or "ABC"]])
        values = [without[u][pair, key]["value"] for u in np.flatnonzero(coded.sum(axis=1) > 1)]
        assert stat["se"] == pytest.approx(np.std(values) * np.sqrt(len(values) - 1), abs=1e-7), key


def test_intervals_cover_the_true_alpha_95_times_in_100():
    rng = np.random.default_rng(1)
    covered = 0
    for _ in range(1000):
        ratings = Ratings.from_matrix(simulated(rng, 60, 0.8), level="nominal")
        low, high = alpha(Tally.of(ratings), Metric.of(ratings))["ci95"]
        covered += low <= 0.8**2 <= high
    assert 930 <= covered <= 970


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
def test_weights_undo_an_unequal_sample(level):
    rng = np.random.default_rng(2)
    corpus = simulated(rng, 60_000, 0.7, shares=(0.9, 0.06, 0.04))
    chance = np.where(corpus.sum(axis=1) > 1, 0.5, 0.04)
    drawn = rng.random(len(corpus)) < chance
    sample = Ratings.from_matrix(corpus[drawn], level=level)
    report = variable_report(sample, name="x", probabilities=dict(enumerate(chance[drawn])))
    plain, (low, high) = (
        report["statistics"]["alpha"],
        report["statistics"]["alpha_weighted"]["ci95"],
    )
    assert low < krippendorff.alpha(corpus.T, level_of_measurement=level) < high < low + 0.1
    equal = weighted_alpha(sample, dict.fromkeys(sample.units, 0.1))
    assert (equal["value"], equal["se"]) == pytest.approx((plain["value"], plain["se"]))
