"""Which rounds' answers to a variable may be counted together."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from coding.codebook.structure import Variable
from coding.formats.export import unique_names
from coding.models import Round, SchemeVersion


@dataclass(frozen=True)
class Pool:
    key: str
    name: str
    variable: Variable  # as the latest version words it
    version: SchemeVersion
    rounds: list[Round]


def of(rounds: Iterable[Round]) -> list[Pool]:
    """The latest version's variables come first, in the order of their scheme."""
    found: dict[str, list[tuple[Round, Variable]]] = defaultdict(list)
    for round in sorted(rounds, key=lambda round: -round.version_id):
        for variable in round.version.codebook.measured:
            found[key_of(variable)].append((round, variable))
    taken = Counter(members[0][1].name for members in found.values())
    names = unique_names(_name(members, taken) for members in found.values())
    return [
        Pool(key, name, members[0][1], members[0][0].version, [round for round, _ in members])
        for name, (key, members) in zip(names, found.items(), strict=True)
    ]


def key_of(variable: Variable) -> str:
    """A follow-up that is asked of other tweets is another question, whatever its categories."""
    level, *rest = variable.scale
    parts: list[object] = [variable.id, level.value, *rest]
    if condition := variable.ask_if:
        parts += [key_of(condition.variable), sorted(each.id for each in condition.categories)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _name(members: list[tuple[Round, Variable]], taken: Counter[str]) -> str:
    round, variable = members[0]
    if taken[variable.name] == 1:
        return variable.name
    numbers = sorted({each.version.number for each, _ in members})
    versions = f"version{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    return f"{variable.name} in {round.version.scheme.name}, {versions}"
