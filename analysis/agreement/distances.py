"""How different two values are, for each level of measurement."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.agreement.arrays import Floats, Ints, Mask

_BLOCK = 500_000


@dataclass(frozen=True)
class Distance:
    """A symmetric difference between values, which is 0 only between a value and itself.

    `between` takes arrays of positions in `Ratings.values`. `shortcut` computes `to_all` without
    visiting every pair of values.
    """

    between: Callable[[Ints, Ints], Floats]
    shortcut: Callable[[Floats], Floats] | None = None

    def to_all(self, totals: Floats) -> Floats:
        """Each used value's summed distance to all codings, given how often each value occurs."""
        if self.shortcut:
            return self.shortcut(totals)
        (used,) = np.nonzero(totals)
        result = np.zeros(len(totals))
        for block in np.array_split(used, len(used) ** 2 // _BLOCK + 1):
            result[block] = self.between(block[:, None], used[None, :]) @ totals[used]
        return result


NOMINAL = Distance(lambda a, b: (a != b).astype(np.float64), lambda totals: totals.sum() - totals)


def squared(points: Floats) -> Distance:
    def to_all(totals: Floats) -> Floats:
        # Centring first keeps the digits of values such as 1000000001.
        shifted = points - points[totals.argmax()]
        squares = (shifted - np.average(shifted, weights=totals)) ** 2
        return np.asarray(totals.sum() * squares + totals @ squares)

    return Distance(lambda a, b: (points[a] - points[b]) ** 2, to_all)


def relative(points: Floats) -> Distance:
    """The ratio level's difference, with d(0, 0) = 0."""

    def between(a: Ints, b: Ints) -> Floats:
        total = points[a] + points[b]
        return np.asarray(((points[a] - points[b]) / np.where(total == 0, 1, total)) ** 2)

    return Distance(between)


def steps(n_categories: int, power: int) -> Distance:
    """Steps on the scale as a share of its length: linear or quadratic disagreement weights."""
    return Distance(lambda a, b: (np.abs(a - b) / max(n_categories - 1, 1)) ** power)


def between_sets(membership: Mask, *, masi: bool) -> Distance:
    """Jaccard's distance, or MASI (Passonneau 2006) with exact thirds. Two empty sets are equal."""
    bits = np.packbits(membership, axis=1)
    size = membership.sum(axis=1)

    def between(a: Ints, b: Ints) -> Floats:
        shared = np.bitwise_count(bits[a] & bits[b]).sum(axis=-1, dtype=np.int64)
        similarity = shared / np.maximum(size[a] + size[b] - shared, 1)
        if masi:
            similarity *= np.where(shared == np.minimum(size[a], size[b]), 2 / 3, 1 / 3)
        return np.where(a == b, 0.0, 1 - similarity)

    return Distance(between)
