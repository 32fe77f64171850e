"""Intraclass correlations: Shrout and Fleiss (1979), Psychological Bulletin 86, 420-428."""

import numpy as np

from analysis.agreement.arrays import Floats, ratio
from analysis.agreement.estimates import NO_OVERLAP, NO_VARIATION, Stat, jackknife, undefined
from analysis.agreement.tally import Tally

_KEYS = [f"icc_{model}_{size}" for size in "1k" for model in "123"]
_NOISE = 1e-12


def intraclass_correlations(tally: Tally, points: Floats) -> dict[str, Stat]:
    """All six forms. They need every coder's score for every unit that was coded twice."""
    k = len(np.unique(tally.coder))
    if reason := _obstacle(tally, k):
        return {key: undefined(reason) for key in _KEYS}
    scores = points[tally.value].reshape(-1, k)
    scores = scores - scores[0, 0]
    n, repeats = tally.n_units, tally.repeats
    squares, row_squares = (scores**2).sum(axis=1), scores.sum(axis=1) ** 2
    totals = repeats @ squares, repeats @ row_squares, repeats @ scores
    values = _from_sums(n, k, *totals)
    left_out = _from_sums(
        n - 1, k, totals[0] - squares, totals[1] - row_squares, totals[2] - scores
    )
    reason = "The tweets' mean scores do not differ."
    return {
        key: jackknife(value, others, repeats, reason)
        for key, value, others in zip(_KEYS, values, left_out, strict=True)
    }


def _obstacle(tally: Tally, k: int) -> str | None:
    if not tally.varies:
        return NO_VARIATION if tally.n_units else NO_OVERLAP
    if (tally.size < k).any():
        return "It needs every coder's score for every tweet."
    return "It needs at least two tweets." if tally.n_units < 2 else None


def _from_sums(
    n: int, k: int, squares: Floats, row_squares: Floats, columns: Floats
) -> list[Floats]:
    """The six forms from the sums of a two-way analysis of variance of n units by k coders."""

    def denoised(amount: Floats) -> Floats:
        return np.where(np.abs(amount) <= _NOISE * squares / n, 0, amount)

    correction = columns.sum(axis=-1) ** 2 / (n * k)
    between_units = row_squares / k - correction
    between_coders = (columns**2).sum(axis=-1) / n - correction
    inside_units = squares - row_squares / k
    units = denoised(ratio(between_units, n - 1))
    coders = denoised(between_coders / (k - 1))
    inside = denoised(inside_units / (n * (k - 1)))
    error = denoised(ratio(inside_units - between_coders, (n - 1) * (k - 1)))
    return [
        ratio(units - inside, units + (k - 1) * inside),
        ratio(units - error, denoised(units + (k - 1) * error + k * (coders - error) / n)),
        ratio(units - error, units + (k - 1) * error),
        ratio(units - inside, units),
        ratio(units - error, denoised(units + (coders - error) / n)),
        ratio(units - error, units),
    ]
