"""Statistics of two coders on the units that both coded, computed for all pairs at once."""

import numpy as np
from scipy.special import chdtrc

from analysis.agreement import distances
from analysis.agreement.arrays import Floats, ratio, sums
from analysis.agreement.estimates import (
    NO_OVERLAP,
    NO_VARIATION,
    Stat,
    as_stats,
    jackknife,
    jackknife_groups,
    normal_stats,
    undefined,
)
from analysis.agreement.tables import PairTables, cell_keys
from analysis.agreement.tally import Tally

# A figure for each pair, and for each cell its pair's figure without one unit of that cell.
_Figures = tuple[Floats, Floats]

_ONE_ANSWER = "One of the two gave the same answer to every tweet that both coded."
_NO_GROUPS = "Both put the tweets that they share all in one category, or each in its own."
_NOISE = 1e-14


def agreement(tables: PairTables) -> list[Stat]:
    """The share of units with the same answer from both."""
    same, n, pair = tables.row == tables.column, tables.overlap, tables.pair
    matches = tables.total(same.astype(np.float64))
    left_out = ratio(matches[pair] - same, n[pair] - 1)
    return jackknife_groups(matches / n, left_out, tables.count, pair, NO_OVERLAP, floor=0)


def category_statistics(tables: PairTables, *, ordered: bool) -> dict[str, list[Stat]]:
    """The kappas and the measures of association, a list over the pairs for each."""
    powers = {"cohen_kappa": 0} | ({"kappa_linear": 1, "kappa_quadratic": 2} if ordered else {})
    return {
        **{key: _cohen_stats(tables, power) for key, power in powers.items()},
        "scott_pi": jackknife_groups(*_scott(tables), tables.count, tables.pair, NO_VARIATION),
        **_chi_square(tables),
        "ari": jackknife_groups(*_adjusted_rand(tables), tables.count, tables.pair, _NO_GROUPS),
    }


def light_kappa(tally: Tally, tables: PairTables) -> Stat:
    """The mean of the pairs' Cohen's kappas, over the pairs for which that is defined."""
    if not len(tables):
        return undefined(NO_OVERLAP)
    kappas, without = _Cohen(tables, 0).figures()
    sum_change = np.nan_to_num(without) - np.nan_to_num(kappas)[tables.pair]
    count_change = np.isfinite(without) - np.isfinite(kappas)[tables.pair].astype(np.float64)
    total, count = np.nansum(kappas), np.isfinite(kappas).sum()
    totals, counts = np.full(len(tally.repeats), total), np.full(len(tally.repeats), float(count))
    for unit, keys in cell_keys(tally):
        cell = np.searchsorted(tables.key, keys)
        totals += sums(unit, sum_change[cell], len(totals))
        counts += sums(unit, count_change[cell], len(counts))
    return jackknife(ratio(total, count), ratio(totals, counts), tally.repeats)


class _Cohen:
    """Cohen's kappa as 1 - observed / expected disagreement.

    Disagreement is steps on the scale raised to `power`; 0 gives the unweighted kappa.
    """

    def __init__(self, tables: PairTables, power: int) -> None:
        self.tables = tables
        rows, columns = tables.margins
        if power:
            scale = np.arange(tables.n_values)
            weights = distances.steps(len(scale), power).between(scale[:, None], scale[None, :])
            self.miss = weights[tables.row, tables.column]
            to_rows, to_columns = rows @ weights, columns @ weights
        else:
            self.miss = distances.NOMINAL.between(tables.row, tables.column)
            to_rows, to_columns = (tables.overlap[:, None] - side for side in (rows, columns))
        self.observed = tables.total(self.miss)
        self.expected = (rows * to_columns).sum(axis=1)
        # How much of the expected disagreement involves one unit of each cell.
        self.involved = to_columns[tables.pair, tables.row] + to_rows[tables.pair, tables.column]
        self.kappa = 1 - ratio(tables.overlap * self.observed, self.expected)

    def figures(self) -> _Figures:
        pair = self.tables.pair
        observed = (self.tables.overlap[pair] - 1) * (self.observed[pair] - self.miss)
        return self.kappa, 1 - ratio(observed, self.expected[pair] - self.involved + self.miss)

    def errors(self) -> Floats:
        """The large-sample standard error of Fleiss, Cohen and Everitt (1969)."""
        tables, pair, n = self.tables, self.tables.pair, self.tables.overlap
        influence = (1 - self.kappa[pair]) * self.involved / n[pair] - self.miss
        influence -= (tables.total(influence) / n)[pair]
        influence[np.abs(influence) < _NOISE] = 0
        errors = ratio(n * np.sqrt(tables.total(influence**2)), self.expected)
        return np.where(n > 1, errors, np.nan)


def _cohen_stats(tables: PairTables, power: int) -> list[Stat]:
    cohen = _Cohen(tables, power)
    return normal_stats(cohen.kappa, cohen.errors(), NO_VARIATION)


def _scott(tables: PairTables) -> _Figures:
    def pi(n: Floats, misses: Floats, squares: Floats) -> Floats:
        return 1 - ratio(4 * n * misses, 4 * n**2 - squares)

    pair, pooled = tables.pair, np.add(*tables.margins)
    miss = distances.NOMINAL.between(tables.row, tables.column)
    n, misses, squares = tables.overlap, tables.total(miss), (pooled**2).sum(axis=1)
    change = 4 - 2 * miss - 2 * (pooled[pair, tables.row] + pooled[pair, tables.column])
    return pi(n, misses, squares), pi(n[pair] - 1, misses[pair] - miss, squares[pair] + change)


def _adjusted_rand(tables: PairTables) -> _Figures:
    """Hubert and Arabie (1985), from the pairs of units that each coder, or both, put together."""

    def index(n: Floats, both: Floats, first: Floats, second: Floats) -> Floats:
        every = n * (n - 1) / 2
        most = first * (every - second) + second * (every - first)
        return ratio(2 * (both * every - first * second), most)

    pair, n = tables.pair, tables.overlap
    rows, columns = tables.margins
    both = tables.total((tables.count - 1) / 2)
    first, second = ((side * (side - 1) / 2).sum(axis=1) for side in (rows, columns))
    return index(n, both, first, second), index(
        n[pair] - 1,
        both[pair] - (tables.count - 1),
        first[pair] - (rows[pair, tables.row] - 1),
        second[pair] - (columns[pair, tables.column] - 1),
    )


def _chi_square(tables: PairTables) -> dict[str, list[Stat]]:
    """Pearson's test without Yates' correction, and Cramér's V. Empty rows and columns drop out."""
    pair, n = tables.pair, tables.overlap
    rows, columns = tables.margins
    height, width = (np.count_nonzero(side, axis=1) - 1.0 for side in (rows, columns))
    shorter = np.minimum(height, width)
    defined = np.where(shorter > 0, 1, np.nan)
    product = rows[pair, tables.row] * columns[pair, tables.column]
    expected = product / n[pair]
    in_empty_cells = (n**2 - sums(pair, product)) / n
    chi2 = defined * (sums(pair, (tables.count - expected) ** 2 / expected) + in_empty_cells)
    df = defined * height * width
    figures = {
        "chi2": chi2,
        "chi2_df": df,
        "chi2_p": chdtrc(df, chi2),
        "cramers_v": np.minimum(np.sqrt(ratio(chi2, n * shorter)), 1),
    }
    return {key: as_stats(values, _ONE_ANSWER) for key, values in figures.items()}
