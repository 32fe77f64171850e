"""Arranges a stored report into the rows and cells that templates draw. It computes no figure."""

from collections.abc import Mapping
from typing import Any

Entry = Mapping[str, Any]

# Beyond this a matrix is wider than a page, and mostly empty.
MOST_IN_MATRIX = 12
MATRIX_STATISTICS = (
    *("cohen_kappa", "kappa_linear", "kappa_quadratic", "alpha"),
    *("percent_agreement", "cramers_v", "ari"),
)
PAIR_STATISTICS = ("percent_agreement", "cohen_kappa", "alpha", "chi2", "cramers_v", "ari")


def pairs(variable: Entry) -> list[dict[str, Any]]:
    """Each with the positions of its coders. A machine comes first, as the rows of its table."""
    position = {name: at for at, name in enumerate(variable["coders"])}
    machines = {machine["coder"] for machine in variable["machines"]}
    arranged = []
    for pair in variable["pairs"]:
        names = sorted(pair["coders"], key=lambda name: name not in machines)
        arranged.append({**pair, "names": names, "at": [position[name] for name in names]})
    return arranged


def offered(variable: Entry, statistics: tuple[str, ...]) -> list[str]:
    present = variable["pairs"][0]["statistics"] if variable["pairs"] else {}
    return [key for key in statistics if key in present]


def matrix(variable: Entry, statistic: str) -> list[dict[str, Any]]:
    cells = {frozenset(pair["coders"]): pair for pair in pairs(variable)}
    machines = {machine["coder"] for machine in variable["machines"]}
    rows = []
    for first in variable["coders"]:
        found = (cells.get(frozenset((first, second))) for second in variable["coders"])
        shown = [pair and {**pair, "stat": pair["statistics"][statistic]} for pair in found]
        rows.append({"coder": first, "is_machine": first in machines, "cells": shown})
    return rows


def contingency(variable: Entry, pair: Entry) -> dict[str, Any]:
    """With `pair["names"][0]` in its rows. Of a long scheme it shows only what is used."""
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
                    {"row": row, "column": column, "n": n, "weight": n / largest}
                    for column, n in zip(shown, line, strict=True)
                ],
            }
            for row, line in zip(shown, grid, strict=True)
        ],
        "totals": [sum(column) for column in zip(*grid, strict=True)],
    }
