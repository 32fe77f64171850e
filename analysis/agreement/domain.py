"""The categories of a variable and the values that its ratings can take."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import isfinite
from numbers import Real
from typing import Any

from coding.errors import InputError
from coding.formats.codings.scales import LEVELS, NUMERIC_LEVELS, plain_number, rating_scale


def domain(
    seen: Sequence[Any], level: str, categories: Iterable[Any] | None
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The ordered categories, and the possible values: the same, or the sets that were seen."""
    if level not in LEVELS:
        raise InputError(f"“{level}” is not a level. Choose one of: {', '.join(LEVELS)}.")
    declared = [] if categories is None else list(categories)
    require_distinct(declared, "category")
    if level == "multilabel":
        return _sets(seen, declared)
    if level in NUMERIC_LEVELS:
        ordered = sorted(_number(value, level) for value in declared or seen)
    elif declared:
        ordered = declared
    elif level == "nominal":
        ordered = _sorted(seen)
    elif all(isinstance(value, Real) for value in seen):
        ordered = rating_scale(_number(value, level) for value in seen)
    else:
        raise InputError("Ordinal labels need their order: give the categories, lowest first.")
    _require_known(seen, ordered)
    return tuple(ordered), tuple(ordered)


def require_distinct(names: Iterable[Any], kind: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"The {kind} “{name}” is listed twice.")


def _sets(seen: Sequence[Any], declared: list[Any]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    for value in seen:
        if not isinstance(value, frozenset):
            raise InputError(f"A multi-label answer is a set of labels, but one is “{value}”.")
    labels = frozenset().union(*seen)
    ordered = declared or _sorted(labels)
    _require_known(labels, ordered)
    position = {label: at for at, label in enumerate(ordered)}
    return tuple(ordered), tuple(sorted(seen, key=lambda s: sorted(position[x] for x in s)))


def _number(value: Any, level: str) -> float:
    if not isinstance(value, Real) or not isfinite(value):
        raise InputError(f"The {level} level needs numbers, but one value is {value!r}.")
    if level == "ratio" and value < 0:
        raise InputError(f"The ratio level has no negative values, but one is {value}.")
    return plain_number(float(value))


def _sorted(labels: Iterable[Any]) -> list[Any]:
    labels = list(labels)
    if all(isinstance(label, Real) and isfinite(label) for label in labels):
        return sorted(plain_number(x) if isinstance(x, float) else x for x in labels)
    return sorted(labels, key=str)


def _require_known(seen: Iterable[Any], categories: Collection[Any]) -> None:
    if unknown := set(seen).difference(categories):
        listed = ", ".join(map(repr, categories))
        raise InputError(f"{min(unknown, key=str)!r} is not one of the categories ({listed}).")
