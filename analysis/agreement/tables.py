"""The contingency tables of all pairs of coders, held together as one sparse list of cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from analysis.agreement.arrays import (
    Floats,
    Ints,
    merged_sums,
    pairs_within,
    run_numbers,
    run_starts,
    sums,
)
from analysis.agreement.tally import Tally


@dataclass(frozen=True, eq=False)
class PairTables:
    """Cell i holds `count[i]` units to which pair `pair[i]` gave `row[i]` and `column[i]`.

    Pair p is the coders `coders[p]`; the first gives the rows. Only pairs with overlap appear.
    """

    key: Ints
    pair: Ints
    row: Ints
    column: Ints
    count: Floats
    coders: Ints
    n_values: int

    @classmethod
    def of(cls, tally: Tally) -> Self:
        key, count = merged_sums((keys, tally.repeats[unit]) for unit, keys in cell_keys(tally))
        n_values = max(tally.n_values, 1)
        both, cell = np.divmod(key, n_values**2)
        coders = np.column_stack(np.divmod(both[run_starts(both)], max(tally.n_coders, 1)))
        return cls(key, run_numbers(both), *np.divmod(cell, n_values), count, coders, n_values)

    def __len__(self) -> int:
        return len(self.coders)

    def total(self, of_cell: Floats | float) -> Floats:
        """For each pair, the sum of `of_cell` over its units."""
        return sums(self.pair, self.count * of_cell)

    @cached_property
    def overlap(self) -> Floats:
        return self.total(1)

    @cached_property
    def margins(self) -> tuple[Floats, Floats]:
        """Row totals and column totals, each (pairs, values)."""
        size, offset = len(self) * self.n_values, self.pair * self.n_values
        rows, columns = (
            sums(offset + side, self.count, size).reshape(-1, self.n_values)
            for side in (self.row, self.column)
        )
        return rows, columns

    def spans(self) -> list[slice]:
        """Each pair's stretch of the cells."""
        edges = [*run_starts(self.pair).tolist(), len(self.pair)]
        return [slice(start, end) for start, end in pairwise(edges)]

    def distinct(self) -> tuple[Self, list[int]]:
        """One pair for each different table, and the position among these of every pair's table."""
        cells = np.column_stack([self.row, self.column, self.count])
        written = cells.tobytes()
        edges = [*(run_starts(self.pair) * cells[0].nbytes).tolist(), len(written)]
        position: dict[bytes, int] = {}
        same_as = [position.setdefault(written[a:b], len(position)) for a, b in pairwise(edges)]
        firsts = np.unique(same_as, return_index=True)[1]
        kept = np.isin(self.pair, firsts)
        return replace(
            self,
            key=self.key[kept],
            pair=run_numbers(self.pair[kept]),
            row=self.row[kept],
            column=self.column[kept],
            count=self.count[kept],
            coders=self.coders[firsts],
        ), same_as

    def sparse(self) -> list[list[list[int]]]:
        """For each pair, its [row, column, count] cells."""
        cells = np.column_stack([self.row, self.column, self.count.astype(np.int64)]).tolist()
        return [cells[span] for span in self.spans()]

    def tally(self, span: slice) -> Tally:
        """One pair's overlap."""
        n = span.stop - span.start
        return Tally(
            unit=np.repeat(np.arange(n), 2),
            coder=np.tile(np.arange(2), n),
            value=np.column_stack([self.row[span], self.column[span]]).ravel(),
            repeats=self.count[span],
            weight=np.ones(n),
            n_coders=2,
            n_values=self.n_values,
        )


def cell_keys(tally: Tally) -> Iterator[tuple[Ints, Ints]]:
    """Batches of every two codings of one unit: that unit, and the key of their cell."""
    for i, j in pairs_within(tally.unit):
        both = tally.coder[i] * tally.n_coders + tally.coder[j]
        yield (
            tally.unit[i],
            (both * tally.n_values + tally.value[i]) * tally.n_values + tally.value[j],
        )
