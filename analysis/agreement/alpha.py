"""Krippendorff's alpha: 1 - observed / expected disagreement, over units coded at least twice.

It is 1 for perfect agreement and 0 at chance, and undefined without overlap or variation.
Krippendorff (2011), Computing Krippendorff's Alpha-Reliability.
"""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any, Self

import krippendorff
import numpy as np

from analysis.agreement import distances
from analysis.agreement.arrays import (
    Floats,
    Ints,
    merged_sums,
    pairs_within,
    positions_by_group,
    ratio,
    run_starts,
    sums,
)
from analysis.agreement.distances import Distance
from analysis.agreement.estimates import NO_OVERLAP, NO_VARIATION, Stat, jackknife, undefined
from analysis.agreement.ratings import Ratings
from analysis.agreement.tally import Tally

# The krippendorff package needs 24 bytes for each of units × values².
PACKAGE_BUDGET = 2_000_000
# Re-ranking for the ordinal interval needs a few values × values tables.
MOST_RANKS = 1500


@dataclass(frozen=True)
class Metric:
    """A way to compare values. Ordinal has no fixed distance: ranks depend on the codings."""

    name: str
    distance: Distance | None
    points: Floats | None = None

    @classmethod
    def of(cls, ratings: Ratings, name: str | None = None) -> Self:
        """The named metric, by default the one for the ratings' level."""
        name = name or ("masi" if ratings.level == "multilabel" else ratings.level)
        if name in ("masi", "jaccard"):
            return cls(name, distances.between_sets(ratings.membership(), masi=name == "masi"))
        if name in ("nominal", "ordinal"):
            return cls(name, distances.NOMINAL if name == "nominal" else None)
        numbers = range(len(ratings.values)) if ratings.level == "ordinal" else ratings.values
        points = np.array(numbers, dtype=np.float64)
        measure = distances.squared if name == "interval" else distances.relative
        return cls(name, measure(points), points)


NOMINAL = Metric("nominal", distances.NOMINAL)


def alpha(tally: Tally, metric: Metric) -> Stat:
    """Alpha with its jackknife interval."""
    if not tally.varies:
        return undefined(NO_VARIATION if tally.n_units else NO_OVERLAP)
    parts = _Disagreement.of(tally, metric)
    if metric.distance is None:
        observed, expected = _ordinal_left_out(tally, parts.observed)
    else:
        weight = tally.weight
        observed = parts.observed - weight * parts.within / (tally.size - 1)
        expected = (
            parts.expected - 2 * weight * tally.per_unit(parts.to_all) + weight**2 * parts.within
        )
    n_codings = parts.n_codings - tally.weight * tally.size
    left_out = 1 - (n_codings - 1) * ratio(observed, expected * tally.varies_without)
    return jackknife(parts.alpha, left_out, tally.repeats)


def alpha_value(tally: Tally, metric: Metric) -> float | None:
    """Alpha alone, for the many variants that a diagnosis tries."""
    return _Disagreement.of(tally, metric).alpha if tally.varies else None


def alpha_without_each_coder(tally: Tally, metric: Metric) -> dict[int, float]:
    """By coder, where it is defined. Only the coder's own units are gone through again."""
    first, second, amount = _coincidences(tally)
    found = {}
    for coder, own in enumerate(positions_by_group(tally.coder, tally.n_coders)):
        if not len(own):
            continue
        before = tally.of_units(tally.unit[own])
        after = before.where(before.coder != coder)
        totals = tally.totals - before.totals + after.totals
        if np.count_nonzero(totals) < 2:
            continue
        distance = metric.distance or distances.squared(_mid_ranks(totals))
        observed = 2 * amount @ distance.between(first, second)
        for sign, part in ((-1, before), (1, after)):
            observed += sign * _observed(part, part.within(distance.between))
        expected = totals @ distance.to_all(totals)
        found[coder] = float(1 - (totals.sum() - 1) * max(observed, 0) / expected)
    return found


def citable_alpha(tally: Tally, metric: Metric) -> tuple[Stat, str]:
    """Alpha and the software that gave it: the `krippendorff` package wherever that can."""
    stat = alpha(tally, metric)
    (used,) = np.nonzero(tally.totals)
    too_big = tally.n_units * len(used) ** 2 > PACKAGE_BUDGET
    if stat["value"] is None or too_big or metric.name in ("masi", "jaccard"):
        return stat, _software("intercoder")
    counts = np.zeros((len(tally.repeats), len(used)), dtype=np.int64)
    counts[tally.cells.unit, np.searchsorted(used, tally.cells.value)] = tally.cells.count
    points = used if metric.points is None else metric.points[used]
    level: Any = metric.name
    stat["value"] = float(
        krippendorff.alpha(
            value_counts=np.repeat(counts, tally.repeats.astype(np.int64), axis=0),
            value_domain=points - points[0] if level == "interval" else points,
            level_of_measurement=level,
        )
    )
    return stat, _software("krippendorff")


@cache
def _software(package: str) -> str:
    return f"{package} {version(package)}"


@dataclass(frozen=True)
class _Disagreement:
    """Summed distances: inside each unit, from each value to all codings, and their totals."""

    within: Floats
    to_all: Floats
    observed: float
    expected: float
    n_codings: float

    @classmethod
    def of(cls, tally: Tally, metric: Metric) -> Self:
        distance = metric.distance or distances.squared(_mid_ranks(tally.totals))
        within, to_all = tally.within(distance.between), distance.to_all(tally.totals)
        observed = _observed(tally, within)
        return cls(within, to_all, observed, float(tally.totals @ to_all), tally.totals.sum())

    @property
    def alpha(self) -> float:
        return float(1 - (self.n_codings - 1) * self.observed / self.expected)


def _observed(tally: Tally, within: Floats) -> float:
    return float((tally.repeats * tally.weight) @ (within / (tally.size - 1)))


def _coincidences(tally: Tally) -> tuple[Ints, Ints, Floats]:
    """The non-zero entries above the diagonal of Krippendorff's coincidence matrix."""
    cells, share = tally.cells, tally.repeats * tally.weight / (tally.size - 1)
    keys, amounts = merged_sums(
        (
            cells.value[i] * tally.n_values + cells.value[j],
            share[cells.unit[i]] * cells.count[i] * cells.count[j],
        )
        for i, j in pairs_within(cells.unit)
    )
    return keys // tally.n_values, keys % tally.n_values, amounts


def _mid_ranks(totals: Floats) -> Floats:
    """Mid-ranks along the first axis."""
    return np.cumsum(totals, axis=0) - totals / 2


def _ordinal_left_out(tally: Tally, observed: float) -> tuple[Floats, Floats]:
    """Observed and expected disagreement without each unit, with the ranks recomputed.

    Observed disagreement is a quadratic form in the ranks, and the ranks are linear in the value
    totals n, so it is n'Qn. Without a unit's counts c it is n'Qn - 2c'Qn + c'Qc, less the unit's
    own part. Expected disagreement is the tie-corrected variance of ranks.
    """
    if tally.n_values > MOST_RANKS:
        unknown = np.full(len(tally.repeats), np.nan)
        return unknown, unknown
    cells, totals, weight, size = tally.cells, tally.totals, tally.weight, tally.size
    form = _rank_form(tally)
    own_form = tally.within(lambda a, b: form[a, b]) + sums(
        cells.unit, cells.count**2 * form[cells.value, cells.value]
    )
    reranked = observed - 2 * weight * tally.per_unit(form @ totals) + weight**2 * own_form

    earlier_units = (np.cumsum(size) - size)[cells.unit]
    shift = weight[cells.unit] * (_mid_ranks(cells.count) - earlier_units)
    ranks = _mid_ranks(totals)[cells.value] - shift
    ranks -= ranks[run_starts(cells.unit)][cells.unit]
    own = (
        size * sums(cells.unit, cells.count * ranks**2) - sums(cells.unit, cells.count * ranks) ** 2
    )

    before = totals[cells.value]
    after = before - weight[cells.unit] * cells.count
    ties = (totals**3).sum() - sums(cells.unit, before**3 - after**3)
    n = totals.sum() - weight * size
    return reranked - 2 * weight * own / (size - 1), n * (n**3 - ties) / 6


def _rank_form(tally: Tally) -> Floats:
    """The (values, values) matrix Q for which ordinal observed disagreement is n'Qn."""
    first, second, amount = _coincidences(tally)
    coincidences = np.zeros((tally.n_values, tally.n_values))
    coincidences[first, second] = amount
    coincidences = coincidences + coincidences.T
    laplacian = np.diag(coincidences.sum(axis=1)) - coincidences
    # Ranking from the top instead only flips both signs, as the rows and columns sum to 0.
    return 2 * _mid_ranks(_mid_ranks(laplacian).T)
