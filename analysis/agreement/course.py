"""How often each coder matches the others, overall and over the course of their work."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from analysis.agreement.arrays import Floats, Ints, positions_by_group, ratio, sums
from analysis.agreement.estimates import is_beyond_chance
from analysis.agreement.ratings import Ratings
from analysis.agreement.tally import Tally
from analysis.agreement.verdict import format_share

# For each coder, the units in the order in which they coded them.
Orders = Mapping[str, Sequence[Hashable]]

QUARTERS = 4
_FEWEST_UNITS = 20
_NOTABLE_CHANGE = 0.1


def with_others(ratings: Ratings, tally: Tally, orders: Orders) -> list[dict[str, Any]]:
    """A finding for each coder. It is notable if their agreement moved by more than chance."""
    repeats = tally.repeats[tally.unit]
    workload = sums(tally.coder, repeats, tally.n_coders)
    matched = sums(tally.coder, repeats * _matches(tally.unit, tally.value), tally.n_coders)
    courses = _courses(ratings, orders)
    findings = []
    for coder in np.flatnonzero(workload).tolist():
        name, share = ratings.coders[coder], float(matched[coder] / workload[coder])
        finding = {
            "coder": name,
            "n_units": int(workload[coder]),
            "agreement": share,
            "quarters": [],
            "change": None,
            "sentence": f"Coder {name} matched the others {format_share(share)} of the time.",
            "notable": False,
            "units": {"coder": name},
        }
        if name in courses and len(courses[name][0]) >= _FEWEST_UNITS:
            finding |= _change(name, *courses[name], tests=len(courses))
        findings.append(finding)
    return sorted(findings, key=lambda finding: (not finding["notable"], finding["agreement"]))


def agreement_over_time(
    ratings: Ratings, coder: str, order: Sequence[Hashable], parts: int = QUARTERS
) -> list[dict[str, Any]]:
    """How often `coder` matched the others in each stretch of `order`, the units as they came."""
    return _stretches(*_courses(ratings, {coder: order})[coder], parts)


def _matches(unit: Ints, value: Ints) -> Floats:
    """For each coding, the share of its unit's other codings that equal it; NaN if it is alone."""
    keys = unit * (value.max(initial=0) + 1) + value
    _, cell, alike = np.unique(keys, return_inverse=True, return_counts=True)
    return ratio(alike[cell] - 1, np.bincount(unit)[unit] - 1)


def _courses(ratings: Ratings, orders: Orders) -> dict[str, tuple[list[Hashable], Floats]]:
    """Each coder's shared units in order, and how far they matched on each."""
    if not orders:
        return {}
    matches = _matches(ratings.unit, ratings.value)
    by_coder = positions_by_group(ratings.coder, len(ratings.coders))
    courses = {}
    for name, order in orders.items():
        own = by_coder[ratings.coder_position(name)]
        own = own[np.isfinite(matches[own])]
        units = map(ratings.units.__getitem__, ratings.unit[own].tolist())
        match = dict(zip(units, matches[own].tolist(), strict=True))
        shared = [unit for unit in order if unit in match]
        courses[name] = shared, np.array([match[unit] for unit in shared])
    return courses


def _stretches(units: list[Hashable], matches: Floats, parts: int) -> list[dict[str, Any]]:
    return [
        {"agreement": float(matches[at].mean()), "units": units[at[0] : at[-1] + 1]}
        for at in np.array_split(np.arange(len(units)), parts)
        if len(at)
    ]


def _change(name: str, units: list[Hashable], matches: Floats, *, tests: int) -> dict[str, Any]:
    early, late = np.array_split(matches, 2)
    change = float(late.mean() - early.mean())
    error = np.sqrt(early.var(ddof=1) / len(early) + late.var(ddof=1) / len(late))
    is_real = is_beyond_chance(change, error, len(late), tests=tests)
    return {
        "quarters": _stretches(units, matches, QUARTERS),
        "change": change,
        "sentence": f"Coder {name} matched the others {format_share(early.mean())} of the time in "
        f"the first half of their work, and {format_share(late.mean())} in the second.",
        "notable": is_real and abs(change) >= _NOTABLE_CHANGE,
    }
