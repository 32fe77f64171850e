"""Cases whose answers come from R, scikit-learn, statsmodels and publications."""

import json

import pytest

from analysis.agreement import Ratings, variable_report
from analysis.agreement.dawid_skene import dawid_skene
from analysis.agreement.names import STATISTICS


def look_up(entry, key):
    if key in entry:
        return entry[key]
    for part in ("se", "ci95"):
        if key.endswith(f"_{part}"):
            return entry["statistics"][key.removesuffix(f"_{part}")][part]
    stat = entry["statistics"][key]
    assert (stat["value"] is None) == bool(stat["undefined"])
    return stat["value"]


def mismatches(case):
    ratings = Ratings.from_matrix(
        case["ratings"], level=case["level"], categories=case["categories"], coders=case["coders"]
    )
    report = json.loads(json.dumps(variable_report(ratings, name="case"), allow_nan=False))
    own = "alpha_masi" if case["level"] == "multilabel" else f"alpha_{case['level']}"
    report["statistics"][own] = report["statistics"]["alpha"]
    pairs = {"|".join(pair["coders"]): pair for pair in report["pairs"]}
    checks = [(report, {k: v for k, v in case["expected"].items() if "dawid" not in k})]
    for name, expected in case["pairs"].items():
        if expected["n_overlap"]["value"]:
            checks.append((pairs[name], expected))
        else:
            assert name not in pairs
    for entry, expected in checks:
        assert set(entry["statistics"]) <= set(STATISTICS)
        for key, answer in expected.items():
            found = look_up(entry, key)
            if found != pytest.approx(answer["value"], abs=answer.get("tol")):
                yield entry["coders"], key, found, answer["value"]


@pytest.mark.filterwarnings("error")
def test_every_reference_case(shared):
    cases = {path.stem: json.loads(path.read_text()) for path in shared.glob("reference/*.json")}
    assert len(cases) >= 48
    assert [(name, *wrong) for name, case in cases.items() for wrong in mismatches(case)] == []


def test_dawid_and_skene_1979(shared):
    case = json.loads((shared / "reference/dawid_skene1979.json").read_text())
    found, expected = (
        dawid_skene(Ratings.from_matrix(case["ratings"], level="ordinal")),
        case["expected"],
    )
    assert [label for label, _ in found.labels.values()] == expected["dawid_skene_labels"]["value"]
    priors = expected["dawid_skene_priors"]
    assert list(found.priors.values()) == pytest.approx(priors["value"], abs=priors["tol"])
