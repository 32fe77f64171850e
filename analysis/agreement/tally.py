"""Ratings reduced to what the coefficients need: pairable units, equal ones counted once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from analysis.agreement.arrays import (
    Floats,
    Ints,
    Mask,
    pairs_within,
    run_numbers,
    run_starts,
    sums,
)
from analysis.agreement.ratings import Ratings


@dataclass(frozen=True)
class Cells:
    """The non-zero entries of the units × values table of counts, sorted by unit and value."""

    unit: Ints
    value: Ints
    count: Floats


@dataclass(frozen=True, eq=False)
class Tally:
    """Units with two or more codings. Unit u stands for `repeats[u]` units coded just like it.

    `weight[u]` is how much each of them counts toward alpha: 1, unless sampling was unequal.
    """

    unit: Ints
    coder: Ints
    value: Ints
    repeats: Floats
    weight: Floats
    n_coders: int
    n_values: int

    @classmethod
    def of(cls, ratings: Ratings, weight: Floats | None = None) -> Self:
        n_units = len(ratings.units)
        everything = cls(
            ratings.unit,
            ratings.coder,
            ratings.value,
            _repeats(ratings) if weight is None else np.ones(n_units),
            np.ones(n_units) if weight is None else weight,
            len(ratings.coders),
            len(ratings.values),
        )
        return everything.where((everything.repeats > 0)[ratings.unit])

    def where(self, keep: Mask) -> Self:
        """Some of the codings, less the units that are then no longer pairable."""
        (kept,) = np.nonzero(keep)
        pairable = np.bincount(self.unit[kept], minlength=len(self.repeats)) >= 2
        kept = kept[pairable[self.unit[kept]]]
        return replace(
            self,
            unit=run_numbers(self.unit[kept]),
            coder=self.coder[kept],
            value=self.value[kept],
            repeats=self.repeats[pairable],
            weight=self.weight[pairable],
        )

    def of_units(self, units: Ints) -> Self:
        """Some of the units, given in order, at a cost that depends on them alone."""
        size = self.size[units].astype(np.int64)
        unit = np.repeat(np.arange(len(units)), size)
        kept = np.arange(len(unit)) + (self._starts[units] - (np.cumsum(size) - size))[unit]
        return replace(
            self,
            unit=unit,
            coder=self.coder[kept],
            value=self.value[kept],
            repeats=self.repeats[units],
            weight=self.weight[units],
        )

    @cached_property
    def _starts(self) -> Ints:
        return run_starts(self.unit)

    def recoded(self, new_value: Ints) -> Self:
        """The same codings with value v read as `new_value[v]`."""
        return replace(self, value=new_value[self.value], n_values=int(new_value.max()) + 1)

    @property
    def n_units(self) -> int:
        return int(self.repeats.sum())

    @cached_property
    def size(self) -> Floats:
        """The number of codings of each unit."""
        return np.bincount(self.unit).astype(np.float64)

    @cached_property
    def cells(self) -> Cells:
        keys, count = np.unique(self.unit * self.n_values + self.value, return_counts=True)
        unit, value = np.divmod(keys, max(self.n_values, 1))
        return Cells(unit, value, count.astype(np.float64))

    @cached_property
    def totals(self) -> Floats:
        """How often each value was given, weights included."""
        return sums(self.value, (self.repeats * self.weight)[self.unit], self.n_values)

    @cached_property
    def unanimous(self) -> Mask:
        return np.asarray(np.bincount(self.cells.unit) == 1)

    @property
    def varies(self) -> bool:
        return bool(np.count_nonzero(self.totals) > 1)

    @cached_property
    def varies_without(self) -> Mask:
        """Whether two different values remain when each unit is left out."""
        cells = self.cells
        carriers = sums(cells.value, self.repeats[cells.unit])
        lost = sums(cells.unit, carriers[cells.value] == 1)
        return np.asarray(np.count_nonzero(carriers) - lost > 1)

    def per_unit(self, of_value: Floats) -> Floats:
        """For each unit, the sum of `of_value` over its codings."""
        return sums(self.unit, of_value[self.value])

    def within(self, between: Callable[[Ints, Ints], Floats]) -> Floats:
        """For each unit, the sum of `between` over its ordered pairs of different values."""
        cells = self.cells
        total = np.zeros(len(self.repeats))
        for i, j in pairs_within(cells.unit):
            amounts = 2 * cells.count[i] * cells.count[j] * between(cells.value[i], cells.value[j])
            total += sums(cells.unit[i], amounts, len(total))
        return total

    def mean(self, of_unit: Floats) -> tuple[float, Floats]:
        """The mean over units, and the same with each unit left out."""
        total = float(self.repeats @ of_unit)
        return total / self.n_units, (total - of_unit) / (self.n_units - 1 or np.nan)


def _repeats(ratings: Ratings) -> Floats:
    """For one of each set of identically coded units, the size of the set; 0 for the others."""
    repeats = np.zeros(len(ratings.units))
    base = len(ratings.values) + 1
    if not len(ratings.unit) or base ** len(ratings.coders) >= 2**63:
        # So many patterns are possible that few would repeat.
        return repeats + 1
    starts = run_starts(ratings.unit)
    digits = (ratings.value + 1) * (base ** np.arange(len(ratings.coders)))[ratings.coder]
    patterns = np.add.reduceat(digits, starts)
    order = np.argsort(patterns)
    firsts = run_starts(patterns[order])
    repeats[ratings.unit[starts[order[firsts]]]] = np.diff(firsts, append=len(order))
    return repeats
