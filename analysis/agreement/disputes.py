"""The units behind a finding."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from analysis.agreement.arrays import Ints, Mask, positions_by_group, sums
from analysis.agreement.ratings import Ratings


class Disputes:
    """Lists the units of many findings for little more than the cost of one."""

    def __init__(self, ratings: Ratings) -> None:
        self.ratings = ratings
        self._size = np.bincount(ratings.unit, minlength=len(ratings.units))
        differs = (np.diff(ratings.unit) == 0) & (np.diff(ratings.value) != 0)
        self._disputed = sums(ratings.unit[1:], differs, len(ratings.units)) > 0
        self._splits: dict[Any, Mask] = {}

    def units(self, *, categories: Iterable[Any] = (), coder: str | None = None) -> list[Hashable]:
        """Those with differing answers, which `coder` coded, and split on each category."""
        found = np.arange(len(self._size))
        if coder is not None:
            found = self.ratings.unit[self._by_coder[self.ratings.coder_position(coder)]]
        for mask in (self._disputed, *map(self._split_on, categories)):
            found = found[mask[found]]
        return self._named(found)

    def shared(self) -> list[Hashable]:
        """Those with two or more codings."""
        return self._named(np.flatnonzero(self._size > 1))

    def unanimous(self) -> list[Hashable]:
        return self._named(np.flatnonzero((self._size > 1) & ~self._disputed))

    @cached_property
    def _by_coder(self) -> list[Ints]:
        return positions_by_group(self.ratings.coder, len(self.ratings.coders))

    def _split_on(self, category: Any) -> Mask:
        if category not in self._splits:
            ratings = self.ratings
            given = ratings.membership()[ratings.value, ratings.categories.index(category)]
            votes = sums(ratings.unit, given, len(self._size))
            self._splits[category] = (votes > 0) & (votes < self._size)
        return self._splits[category]

    def _named(self, positions: Ints) -> list[Hashable]:
        return list(map(self.ratings.units.__getitem__, positions.tolist()))


def disputed_units(
    ratings: Ratings, *, categories: Iterable[Any] = (), coder: str | None = None
) -> list[Hashable]:
    """`Disputes.units`. For a finding's tweets, pass the people's ratings: `ratings.by(people)`."""
    return Disputes(ratings).units(categories=categories, coder=coder)
