import subprocess
import sys

import krippendorff
import numpy as np
import pytest

from analysis.agreement import (
    Ratings,
    agreement_over_time,
    alpha_by_group,
    disputed_units,
    variable_report,
)
from analysis.agreement.verdict import verdict

MATRIX = np.array([[0, 0, 0], [0, 0, 1], [1, 1, 0], [1, 1, 1], [2, 2, 2], [2, 2, 1], [0, 0, 1]])
RATINGS = Ratings.from_matrix(MATRIX, level="nominal", coders="ABC")


def theirs(matrix):
    return pytest.approx(krippendorff.alpha(matrix.T.astype(int), level_of_measurement="nominal"))


def test_each_finding_is_alpha_on_the_changed_data():
    found = variable_report(RATINGS, name="x")["diagnosis"]
    assert len(found["categories"]) == 3
    for finding in found["categories"]:
        assert finding["alpha"]["value"] == theirs(np.equal(MATRIX, finding["category"]))
    assert found["merges"][0]["alpha"] == theirs(np.maximum(MATRIX, 1))
    assert found["without_coder"][0]["coder"] == "C"
    assert found["without_coder"][0]["alpha"] == theirs(MATRIX[:, :2])
    assert found["category_use"][0]["shares"] == pytest.approx([2 / 7, 4 / 7, 1 / 7])
    assert found["category_use"][0]["others_shares"] == pytest.approx([3 / 7, 2 / 7, 2 / 7])
    assert found["confusions"][0]["n_units"] == 3
    assert disputed_units(RATINGS, **found["confusions"][0]["units"]) == [1, 2, 6]


def test_parts_of_a_sample():
    groups = alpha_by_group(RATINGS, {unit: unit < 4 for unit in range(7)})
    assert [group["alpha"]["value"] for group in groups] == [theirs(MATRIX[:4]), theirs(MATRIX[4:])]
    course = agreement_over_time(RATINGS, "C", [0, 3, 4, 1, 2, 5], parts=2)
    assert [stretch["agreement"] for stretch in course] == [1, 0]


def test_a_machine_is_compared_where_the_people_agree():
    report = variable_report(RATINGS, name="x", machines=["C"])
    assert report["statistics"]["alpha"]["value"] == 1
    assert report["machines"][0]["unanimous"] == {"n": 7, "matched": 3, "missed": [1, 2, 5, 6]}


@pytest.mark.parametrize(
    ("alpha", "start"),
    [
        (0.7996, "Tentative: alpha is 0.7996,"),
        (0.7 + 0.1, "Reliable: alpha is 0.800,"),
        (2 / 3, "Unreliable: alpha is 0.6667,"),
        (0.9997, "Reliable: alpha is 0.9997,"),
    ],
)
def test_a_rounded_alpha_never_contradicts_its_verdict(alpha, start):
    assert verdict(alpha)["headline"].startswith(start)


def test_a_dominant_category_is_explained():
    rows = [["no", "no"]] * 96 + [["no", "yes"]] * 2 + [["yes", "yes"]] * 2
    notes = variable_report(Ratings.from_matrix(rows, level="nominal"), name="x")["verdict"][
        "notes"
    ]
    for part in ("crosses 0.667 and 0.800", "Only 4 tweets", "“no” makes up 97%"):
        assert part in " ".join(notes)


def test_names_and_the_command_load_nothing_heavy():
    code = "import sys, analysis.agreement.names, intercoder.cli.agree; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "scipy", "pandas"} & set(loaded)
