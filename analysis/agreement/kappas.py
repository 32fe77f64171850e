"""Agreement among all coders on categories: (observed - chance) / (1 - chance).

The coefficients differ in their model of chance. All take the forms for missing data in Gwet's
Handbook of Inter-Rater Reliability, on the units that were coded at least twice.
"""

import numpy as np
from scipy.sparse import csr_array

from analysis.agreement import distances
from analysis.agreement.arrays import Floats, ratio, sums
from analysis.agreement.distances import Distance
from analysis.agreement.estimates import NO_OVERLAP, NO_VARIATION, Stat, jackknife, undefined
from analysis.agreement.tally import Tally

# A figure for all units, and the same with each unit left out.
_Figure = tuple[float, Floats]

_ONE_CATEGORY = "The variable has only one category."
_BLOCK = 1_000_000


def raw_agreement(tally: Tally) -> dict[str, Stat]:
    """The mean share of agreeing pairs of coders, and the share of unanimous units."""
    if not tally.n_units:
        return {key: undefined(NO_OVERLAP) for key in ("percent_agreement", "percent_unanimous")}
    figures = {
        "percent_agreement": _observed(tally, distances.NOMINAL),
        "percent_unanimous": tally.mean(tally.unanimous.astype(np.float64)),
    }
    return {key: jackknife(*figure, tally.repeats, floor=0) for key, figure in figures.items()}


def chance_corrected(tally: Tally, *, ordered: bool) -> dict[str, Stat]:
    """Fleiss, Conger, AC1 and Brennan-Prediger; AC2 too if the categories are `ordered`."""
    powers = {"ac2_linear": 1, "ac2_quadratic": 2} if ordered else {}
    keys = ["fleiss_kappa", "conger_kappa", "ac1", *powers, "brennan_prediger"]
    q = tally.n_values
    if not tally.n_units or q < 2:
        return {key: undefined(_ONE_CATEGORY if tally.n_units else NO_OVERLAP) for key in keys}

    def corrected(observed: _Figure, chance: _Figure) -> Stat:
        value = ratio(observed[0] - chance[0], 1 - chance[0])
        left_out = ratio(observed[1] - chance[1], 1 - chance[1])
        return jackknife(value, left_out, tally.repeats)

    exact, pooled = _observed(tally, distances.NOMINAL), _pooled_chance(tally)

    def gwet(distance: Distance) -> Stat:
        scale = (q * q - distance.to_all(np.ones(q)).sum()) / (q * (q - 1))
        chance = scale * (1 - pooled[0]), scale * (1 - pooled[1])
        return corrected(_observed(tally, distance), chance)

    def kappa(chance: _Figure) -> Stat:
        if not tally.varies:
            return undefined(NO_VARIATION)
        return corrected(exact, (chance[0], np.where(tally.varies_without, chance[1], np.nan)))

    return {
        "fleiss_kappa": kappa(pooled),
        "conger_kappa": kappa(_habit_chance(tally)),
        "ac1": gwet(distances.NOMINAL),
        **{key: gwet(distances.steps(q, power)) for key, power in powers.items()},
        "brennan_prediger": corrected(exact, (1 / q, np.full(len(tally.repeats), 1 / q))),
    }


def _observed(tally: Tally, distance: Distance) -> _Figure:
    return tally.mean(1 - tally.within(distance.between) / (tally.size * (tally.size - 1)))


def _pooled_chance(tally: Tally) -> _Figure:
    """The sum of squared category shares, where every unit counts equally."""
    cells, n = tally.cells, tally.n_units
    share = cells.count / tally.size[cells.unit]
    totals = sums(cells.value, share * tally.repeats[cells.unit])
    square = float(totals @ totals)
    change = sums(cells.unit, share * (share - 2 * totals[cells.value]))
    return square / n**2, ratio(square + change, (n - 1) ** 2)


def _habit_chance(tally: Tally) -> _Figure:
    """The mean, over pairs of coders, of the chance that their own category shares give a match.

    With p[g] the shares of coder g, that is (|Σ p[g]|² - Σ |p[g]|²) / (r (r - 1)).
    """
    unit, coder, value = tally.unit, tally.coder, tally.value
    n_units = len(tally.repeats)
    counts = np.zeros((tally.n_coders, tally.n_values))
    np.add.at(counts, (coder, value), tally.repeats[unit])
    workload = counts.sum(axis=1)
    shares = counts / np.maximum(workload, 1)[:, None]
    summed, squares, r = shares.sum(axis=0), (shares**2).sum(axis=1), np.count_nonzero(workload)
    chance = (summed @ summed - squares.sum()) / (r * (r - 1))

    # Without one coding, p becomes (1 + grow) p - drop e[value]; a coder's only coding leaves 0.
    only = workload[coder] == 1
    drop = np.where(only, 0, 1 / np.maximum(workload[coder] - 1, 1))
    grow = np.where(only, -1, drop)
    new_squares = (1 + grow) ** 2 * squares[coder] + drop * (
        drop - 2 * (1 + grow) * shares[coder, value]
    )
    grown = csr_array((grow, (unit, coder)), shape=(n_units, tally.n_coders))
    dropped = csr_array((drop, (unit, value)), shape=(n_units, tally.n_values))
    height = _BLOCK // tally.n_values + 1
    blocks = (slice(start, start + height) for start in range(0, n_units, height))
    moved = (summed + grown[rows] @ shares - dropped[rows].toarray() for rows in blocks)
    summed_squares = np.concatenate([np.einsum("uv,uv->u", block, block) for block in moved])
    own_squares = squares.sum() + sums(unit, new_squares - squares[coder])
    left = r - sums(unit, only)
    return float(chance), ratio(summed_squares - own_squares, left * (left - 1))
