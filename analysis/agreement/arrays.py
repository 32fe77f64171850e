"""Array types, and arithmetic on arrays that are sorted into groups."""

from collections.abc import Iterable, Iterator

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


def merged_sums(batches: Iterable[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    """`sums_by_key` over batches of keys and amounts, which are never all held at once."""
    summed = [sums_by_key(keys, amounts) for keys, amounts in batches]
    return sums_by_key(
        np.concatenate([np.empty(0, np.int64), *(keys for keys, _ in summed)]),
        np.concatenate([np.empty(0), *(amounts for _, amounts in summed)]),
    )


def run_starts(group: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    is_start = np.ones(len(group), dtype=bool)
    is_start[1:] = group[1:] != group[:-1]
    return np.flatnonzero(is_start)


def run_numbers(group: Ints) -> Ints:
    """Number the runs of equal numbers from 0."""
    return np.cumsum(np.diff(group, prepend=group[:1]) != 0)


def positions_by_group(group: Ints, n_groups: int) -> list[Ints]:
    """For each group, where its members are, in order. `group` need not be sorted."""
    ends = np.cumsum(np.bincount(group, minlength=n_groups))
    return np.split(np.argsort(group, kind="stable"), ends[:-1])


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
