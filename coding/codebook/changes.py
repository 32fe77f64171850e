"""The difference between two versions of a scheme."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coding.codebook.structure import Category, Codebook, Variable


class Change(NamedTuple):
    what: str
    before: str
    after: str


def between(old: Codebook, new: Codebook) -> list[Change]:
    found = [Change("Instructions", old.instructions, new.instructions)]
    found += _membership(
        "Variable", {v.id: v.name for v in old.variables}, {v.id: v.name for v in new.variables}
    )
    for variable in new.variables:
        if variable.id in old.by_id:
            found += _of_variable(old.by_id[variable.id], variable)
    return [change for change in found if change.before != change.after]


def _of_variable(old: Variable, new: Variable) -> Iterator[Change]:
    before = _described(old)
    for aspect, after in _described(new).items():
        yield Change(f"{new.name}: {aspect}", before[aspect], after)
    yield from _membership(f"{new.name}: category", old.labels, new.labels)
    yield from _of_categories(new.name, old.categories, new.categories)


def _described(variable: Variable) -> dict[str, str]:
    return {
        "question": variable.question,
        "kind of answer": variable.level.description,
        "“cannot tell”": "offered" if variable.cannot_tell else "not offered",
        "lowest value": "" if variable.minimum is None else str(variable.minimum),
        "highest value": "" if variable.maximum is None else str(variable.maximum),
        "asked": f"if {variable.ask_if}" if variable.ask_if else "always",
    }


def _of_categories(name: str, old: Sequence[Category], new: Sequence[Category]) -> Iterator[Change]:
    before = {category.id: category for category in old}
    for category in new:
        if earlier := before.get(category.id):
            for aspect in ("definition", "examples", "key"):
                what = f"{name}: {aspect} of {category.label}"
                yield Change(what, getattr(earlier, aspect), getattr(category, aspect))


def _membership(what: str, old: dict[int, str], new: dict[int, str]) -> Iterator[Change]:
    for identity in old | new:
        fate = "removed" if identity not in new else "renamed" if identity in old else "added"
        yield Change(f"{what} {fate}", old.get(identity, ""), new.get(identity, ""))
    yield Change(
        f"{what} order",
        ", ".join(new[identity] for identity in old if identity in new),
        ", ".join(new[identity] for identity in new if identity in old),
    )
