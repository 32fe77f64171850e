"""How precisely alpha would be known at other sample sizes, judged from a pilot."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from analysis.agreement.alpha import Metric, alpha
from analysis.agreement.ratings import Ratings
from analysis.agreement.tally import Tally

SIZES = (50, 100, 200, 400, 800)
_RESAMPLES = 25


def interval_widths(
    pilot: Ratings, sizes: Sequence[int] = SIZES, *, seed: int = 0
) -> list[tuple[int, float | None]]:
    """For each size, the median width of alpha's 95% interval over resamples of the pilot's units.

    The width is None where most resamples give no interval, as when they miss a rare category.
    """
    tally, metric = Tally.of(pilot), Metric.of(pilot)
    if not tally.n_units:
        return [(size, None) for size in sizes]
    random = np.random.RandomState(seed)

    def width(size: int) -> float:
        repeats = random.multinomial(size, tally.repeats / tally.repeats.sum()).astype(np.float64)
        resample = replace(tally, repeats=repeats).where((repeats > 0)[tally.unit])
        interval = alpha(resample, metric)["ci95"]
        return interval[1] - interval[0] if interval else np.inf

    medians = (median(width(size) for _ in range(_RESAMPLES)) for size in sizes)
    return [(size, None if np.isinf(m) else m) for size, m in zip(sizes, medians, strict=True)]
