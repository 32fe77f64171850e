"""Seeded random draws, and how large a sample has to be. No Django.

NumPy promises that `RandomState` gives the same numbers for a seed in every version. A simple
sample is the one that pandas draws with `frame.sample(size, random_state=seed)`.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from coding.errors import InputError

MAX_SEED = 2**32 - 1


class Drawn(NamedTuple):
    place: int  # in the population
    stratum: str
    probability: float


def draw(strata: Sequence[str], size: int, *, seed: int, equal: bool = False) -> list[Drawn]:
    """`strata` names each unit's stratum. With one name for all, the sample is simple."""
    import numpy as np

    if size > len(strata):
        raise InputError(f"There are only {len(strata):,} tweets to draw {size:,} from.")
    members = defaultdict(list)
    for place, stratum in enumerate(strata):
        members[stratum].append(place)
    if size < len(members):
        raise InputError(
            f"This column has {len(members):,} values, and each needs a tweet. Draw at least that "
            "many, or recode the column into fewer groups."
        )
    names = sorted(members)
    quotas = allocate([len(members[name]) for name in names], size, equal=equal)
    random = np.random.RandomState(seed)
    return [
        Drawn(members[name][chosen], name, quota / len(members[name]))
        for name, quota in zip(names, quotas, strict=True)
        for chosen in random.permutation(len(members[name]))[:quota].tolist()
    ]


def allocate(sizes: Sequence[int], total: int, *, equal: bool) -> list[int]:
    """Split `total` over strata by Sainte-Laguë's rule.

    Each stratum gets at least one, so that every tweet can be drawn, and at most what it has.
    """

    def claim(stratum: int) -> tuple[float, int]:
        return -(1 if equal else sizes[stratum]) / (quotas[stratum] + 0.5), stratum

    quotas = [1] * len(sizes)
    claims = [claim(stratum) for stratum, size in enumerate(sizes) if size > 1]
    heapq.heapify(claims)
    for _ in range(total - len(sizes)):
        _, stratum = heapq.heappop(claims)
        quotas[stratum] += 1
        if quotas[stratum] < sizes[stratum]:
            heapq.heappush(claims, claim(stratum))
    return quotas


def reliability_size(population: int, *, agreement: float, standard_error: float) -> int:
    """Lacy and Riffe (1996): the tweets needed to estimate percent agreement this precisely."""
    spread = (population - 1) * standard_error**2
    variance = agreement * (1 - agreement)
    return min(population, round((spread + variance * population) / (spread + variance)))


def standard_error_for(margin: float) -> float:
    """For being 95% sure that true agreement is at most `margin` below the sample's."""
    return margin / NormalDist().inv_cdf(0.95)
