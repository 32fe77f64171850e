"""Levels of measurement, and the scale that a set of numbers implies."""

from collections.abc import Iterable
from math import gcd
from typing import Literal, get_args

Level = Literal["nominal", "ordinal", "interval", "ratio", "multilabel"]
LEVELS: tuple[Level, ...] = get_args(Level)
NUMERIC_LEVELS = ("interval", "ratio")

_LONGEST_RATING_SCALE = 101


def plain_number(number: float) -> float:
    """57.0 as 57, so that it prints as people wrote it."""
    return int(number) if number == int(number) else float(number)


def rating_scale(numbers: Iterable[float]) -> list[float]:
    """The ordinal scale behind some numbers: 1, 2 and 5 lie on 1 to 5, and 10, 20, 40 on 10 to 40.

    Weighted coefficients count steps, so a point that nobody chose must keep its place.
    """
    seen = sorted({plain_number(number) for number in numbers})
    whole = [number for number in seen if isinstance(number, int)]
    if len(seen) < 2 or len(whole) < len(seen):
        return seen
    steps = range(whole[0], whole[-1] + 1, gcd(*(number - whole[0] for number in whole)))
    return seen if steps[_LONGEST_RATING_SCALE:] else list(steps)
