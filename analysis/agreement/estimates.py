"""A statistic with its uncertainty, and the one jackknife that supplies it."""

from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtr, stdtrit

from analysis.agreement.arrays import Floats, Ints, ratio, run_starts, sums

NO_OVERLAP = "No tweet was coded by two or more coders."
NO_VARIATION = "Every answer is the same, so agreement cannot be told from chance."
# Left-out values closer than this differ only by floating-point noise.
_NOISE = 1e-14


class Stat(TypedDict):
    """A value, or the reason that there is none. Never NaN."""

    value: float | None
    se: float | None
    ci95: list[float] | None
    undefined: str | None


def undefined(reason: str) -> Stat:
    return {"value": None, "se": None, "ci95": None, "undefined": reason}


def as_stats(
    values: Floats, reason: str, errors: Floats | None = None, limits: Floats | None = None
) -> list[Stat]:
    """One Stat for each value, where NaN becomes undefined for `reason`. Limits are (n, 2)."""
    stats: list[Stat] = [
        {"value": value, "se": None, "ci95": None, "undefined": None}
        if value == value
        else undefined(reason)
        for value in values.tolist()
    ]
    if errors is not None and limits is not None:
        (known,) = np.nonzero(np.isfinite(values + errors))
        for at, error in zip(known.tolist(), errors[known].tolist(), strict=True):
            stats[at]["se"] = error
        (known,) = np.nonzero(np.isfinite(limits[:, 0]) & (errors > 0))
        for at, interval in zip(known.tolist(), limits[known].tolist(), strict=True):
            stats[at]["ci95"] = interval
    return stats


def normal_stats(values: Floats, errors: Floats, reason: str) -> list[Stat]:
    """Coefficients with the large-sample interval, value ± 1.96 SE, kept within -1 and 1."""
    limits = values[:, None] + np.outer(ndtri(0.975) * errors, [-1, 1])
    return as_stats(values, reason, errors, limits.clip(-1, 1))


def jackknife_groups(
    values: Floats, left_out: Floats, repeats: Floats, group: Ints, reason: str, floor: float = -1
) -> list[Stat]:
    """Leave-one-unit-out standard errors, and t intervals on Fisher's z scale.

    `left_out[i]` is `values[group[i]]` without one of `repeats[i]` equal units. There is no
    standard error under three units or if a left-out value is undefined, and no interval if the
    standard error is 0.
    """
    n = sums(group, repeats)
    mean = sums(group, repeats * left_out) / n
    errors = np.sqrt((n - 1) / n * sums(group, repeats * (left_out - mean[group]) ** 2))
    starts = run_starts(group)
    spread = np.maximum.reduceat(left_out, starts) - np.minimum.reduceat(left_out, starts)
    errors[spread < _NOISE] = 0
    errors[n < 3] = np.nan

    sizes, size = np.unique(n, return_inverse=True)
    inside = np.where(np.abs(values) < 1, values, np.nan)
    reach = stdtrit(sizes - 1, 0.975)[size] * ratio(errors, 1 - inside**2)
    limits = np.tanh(np.arctanh(inside)[:, None] + np.outer(reach, [-1, 1]))
    return as_stats(values, reason, errors, np.maximum(limits, floor))


def jackknife(
    value: ArrayLike,
    left_out: Floats,
    repeats: Floats,
    reason: str = NO_VARIATION,
    floor: float = -1,
) -> Stat:
    """`jackknife_groups` for a single statistic."""
    values = np.array([value], dtype=np.float64)
    group = np.zeros(len(left_out), dtype=np.int64)
    return jackknife_groups(values, left_out, repeats, group, reason, floor)[0]


def is_beyond_chance(difference: float, error: float, n: float, *, tests: int) -> bool:
    """A two-sided t-test at 0.05, with Bonferroni's correction for being one of many."""
    p = 2 * stdtr(n - 1, -abs(difference) / error) if error else float(not difference)
    return bool(p * tests < 0.05)
