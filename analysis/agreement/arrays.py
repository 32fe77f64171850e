"""Array types, and arithmetic on arrays that are sorted into groups."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def sums(group: Ints, amounts: ArrayLike, n_groups: int = 0) -> Floats:
    """The total of `amounts` in each group."""
    return np.bincount(group, np.asarray(amounts), n_groups).astype(np.float64, copy=False)


def sums_by_key(keys: Ints, amounts: ArrayLike) -> tuple[Ints, Floats]:
    """The distinct keys in order, and the total of `amounts` for each."""
    distinct, group = np.unique(keys, return_inverse=True)
    return distinct, sums(group, amounts)


def run_starts(group: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    is_start = np.ones(len(group), dtype=bool)
    is_start[1:] = group[1:] != group[:-1]
    return np.flatnonzero(is_start)


def run_numbers(group: Ints) -> Ints:
    """Number the runs of equal numbers from 0."""
    return np.cumsum(np.diff(group, prepend=group[:1]) != 0)


def pairs_within(group: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Every pair of positions i < j in one group, in batches no longer than `group` itself."""
    left = np.flatnonzero(group[1:] == group[:-1])
    padded = np.append(group, -1)
    gap = 1
    while len(left):
        yield left, left + gap
        gap += 1
        left = left[padded[left + gap] == padded[left]]


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and NaN where bottom is 0. NaN means "undefined" until a Stat is made."""
    bottom = np.asarray(bottom, dtype=np.float64)
    return np.asarray(np.asarray(top) / np.where(bottom == 0, np.nan, bottom))
