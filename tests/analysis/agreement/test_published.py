"""Worked examples from the literature."""

import numpy as np
import pandas as pd
import pytest

from analysis.agreement import Ratings, reliability, variable_report
from analysis.agreement.dawid_skene import dawid_skene
from analysis.agreement.names import format_value
from coding.errors import InputError

# Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: four coders, twelve units.
KRIPPENDORFF = pd.DataFrame(
    {
        coder: [None if digit == "." else int(digit) for digit in row]
        for coder, row in zip(
            "ABCD", ["123321412...", "1233224125.3", ".3332342251.", "12332441251."], strict=True
        )
    },
    dtype="Int64",
)


@pytest.mark.parametrize(
    ("level", "published"),
    [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849), ("ratio", 0.797)],
)
def test_krippendorff_2011_from_wide_and_long_frames(level, published):
    wide = reliability(KRIPPENDORFF, level=level)
    melted = KRIPPENDORFF.reset_index().melt("index")
    long = reliability(melted, level=level, unit="index", coder="variable", value="value")
    assert round(wide.alpha, 3) == round(long.alpha, 3) == published
    assert wide.report["alpha_by"].startswith("krippendorff ")
    assert wide.statistics.loc["alpha", "value"] == wide.alpha
    assert list(wide.pairs["n_overlap"]) == [9, 8, 9, 9, 10, 10]


def test_shrout_and_fleiss_1979():
    rows = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    stats = variable_report(Ratings.from_matrix(rows, level="interval"), name="x")["statistics"]
    found = [round(stats[f"icc_{form}_{size}"]["value"], 2) for size in "1k" for form in "123"]
    assert found == [0.17, 0.29, 0.71, 0.44, 0.62, 0.91]


def test_twitters_language_label_against_one_person():
    table = np.array([[14, 2, 1, 2], [3, 34, 0, 3], [1, 0, 24, 0], [5, 5, 1, 5]])
    rows = np.repeat(np.argwhere(table >= 0), table.ravel(), axis=0)
    ratings = Ratings.from_matrix(rows, level="nominal", coders=["Twitter", "Ann"])
    report = variable_report(ratings, name="language", machines=["Twitter"])
    (pair,) = report["pairs"]
    keys = ("chi2", "cramers_v", "percent_agreement", "cohen_kappa", "ari")
    printed = [format_value(key, pair["statistics"][key]["value"]) for key in keys]
    assert printed == ["136.6476", "0.6749016", "0.77", "0.6766484", "0.5622102"]
    assert pair["table"] == [[*cell, table[*cell]] for cell in np.argwhere(table).tolist()]
    assert report["verdict"]["grade"] == "undefined"
    assert report["machines"][0]["statistics"]["alpha"]["value"] == pytest.approx(0.6776534)


def test_dawid_skene_learns_to_invert_a_contrary_coder():
    rows = [["a", "a", "b"]] * 10 + [["b", "b", "a"]] * 10 + [[None, None, "b"]]
    label, probability = dawid_skene(Ratings.from_matrix(rows, level="nominal")).labels[20]
    assert label == "a"
    assert probability > 0.9


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([(1, "A", "x"), (1, "A", "y")], {"level": "nominal"}, "two answers"),
        ([(1, "A", "low")], {"level": "ordinal"}, "need their order"),
        ([(1, "A", "z")], {"level": "nominal", "categories": ["x"]}, "not one of the categories"),
        ([(1, "A", -1)], {"level": "ratio"}, "no negative"),
        ([(1, "A", "x")], {"level": "interval"}, "needs numbers"),
    ],
)
def test_bad_ratings_are_refused(records, options, message):
    with pytest.raises(InputError, match=message):
        Ratings.from_records(records, **options)
