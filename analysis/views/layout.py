"""Arranges a stored report into the rows and cells that templates draw. It computes no figure."""

from collections.abc import Mapping
from typing import Any

from analysis.agreement import highlights
from analysis.agreement.highlights import MOST_IN_MATRIX, pair_statistic

Entry = Mapping[str, Any]

MATRIX_STATISTICS = (
    *("cohen_kappa", "kappa_linear", "kappa_quadratic", "alpha"),
    *("percent_agreement", "cramers_v", "ari"),
)
PAIR_STATISTICS = ("percent_agreement", "cohen_kappa", "alpha", "chi2", "cramers_v", "ari")
# With more categories, a coder's use of them is a sentence instead of a row of a table.
_MOST_USE_COLUMNS = 8


def page(variable: Entry, by: str = "") -> dict[str, Any]:
    """What the report's templates need about a variable, on the page and in the file."""
    suited, others = highlights.coefficients(variable)
    statistics = offered(variable, MATRIX_STATISTICS)
    by = by if by in statistics else next(iter(statistics), "")
    return {
        "variable": variable,
        "people": len(highlights.people(variable)),
        "is_crowd": len(variable["coders"]) > MOST_IN_MATRIX,
        "suited": suited,
        "others": others,
        "offered": statistics,
        "by": by,
        "matrix": matrix(variable, by) if by else None,
        "pairs": [placed(variable, pair) for pair in variable["pairs"]],
        "pair_statistics": offered(variable, PAIR_STATISTICS),
        "leads": highlights.leads(variable),
        "confusions": highlights.confusions(variable),
    }


def coders(variable: Entry, shown: list[Entry]) -> dict[str, Any]:
    """The rows of the tables of coders, and which columns they fill."""
    return {
        "coders": shown,
        "has_course": any(coder["with_others"]["quarters"] for coder in shown),
        "has_without": any("without_coder" in coder for coder in shown),
        "uses": [(coder, use(variable, coder)) for coder in shown if "category_use" in coder],
        "use_fits": len(variable["categories"]) <= _MOST_USE_COLUMNS,
    }


def use(variable: Entry, coder: Entry) -> list[dict[str, Any]]:
    """For each category, the coder's share and the others'."""
    if not (finding := coder.get("category_use")):
        return []
    (widest,) = finding["units"]["categories"]
    return [
        {"category": category, "own": own, "others": others, "is_widest": category == widest}
        for category, own, others in zip(
            variable["categories"], finding["shares"], finding["others_shares"], strict=True
        )
    ]


def placed(variable: Entry, pair: Entry) -> dict[str, Any]:
    """With the positions of its coders. A machine comes first, as the rows of its table."""
    machines = {machine["coder"] for machine in variable["machines"]}
    names = sorted(pair["coders"], key=lambda name: name not in machines)
    at = [variable["coders"].index(name) for name in names]
    return {**pair, "names": names, "at": at, "statistics": highlights.in_order(pair["statistics"])}


def offered(variable: Entry, statistics: tuple[str, ...]) -> list[str]:
    """Those that the pairs have, with the one that suits the level first."""
    present = variable["pairs"][0]["statistics"] if variable["pairs"] else {}
    keys = dict.fromkeys((pair_statistic(variable["level"]), *statistics))
    return [key for key in keys if key in present]


def matrix(variable: Entry, statistic: str) -> list[dict[str, Any]]:
    cells = {frozenset(pair["coders"]): placed(variable, pair) for pair in variable["pairs"]}
    machines = {machine["coder"] for machine in variable["machines"]}
    rows = []
    for first in variable["coders"]:
        found = (cells.get(frozenset((first, second))) for second in variable["coders"])
        shown = [pair and {**pair, "stat": pair["statistics"][statistic]} for pair in found]
        rows.append({"coder": first, "is_machine": first in machines, "cells": shown})
    return rows


def contingency(variable: Entry, pair: Entry) -> dict[str, Any] | None:
    """With `pair["names"][0]` in its rows. Of a long scheme it shows only what is used."""
    if not pair["table"]:
        return None
    is_turned = pair["names"] != pair["coders"]
    counts = {((c, r) if is_turned else (r, c)): n for r, c, n in pair["table"]}
    shown = list(range(len(variable["categories"])))
    if len(shown) > MOST_IN_MATRIX:
        shown = sorted({category for cell in counts for category in cell})
    largest = max(counts.values())
    grid = [[counts.get((row, column), 0) for column in shown] for row in shown]
    return {
        "labels": [variable["categories"][category] for category in shown],
        "rows": [
            {
                "label": variable["categories"][row],
                "total": sum(line),
                "cells": [
                    {"said": (row, column), "n": n, "weight": n / largest}
                    for column, n in zip(shown, line, strict=True)
                ],
            }
            for row, line in zip(shown, grid, strict=True)
        ],
        "totals": [sum(column) for column in zip(*grid, strict=True)],
    }
