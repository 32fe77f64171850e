"""One variable of an upload: its labels as the preview lists them, and what is left to ask."""

from collections.abc import Iterable
from typing import Any

from coding.codebook import documents
from coding.codebook.answers import MAX_NUMBER, Status
from coding.errors import InputError
from coding.formats.codings.choices import Choices, VariableChoices
from coding.formats.codings.gathering import Gathered
from coding.formats.codings.labels import (
    MAYBE_MISSING,
    NUMBER,
    STATUSES,
    Labels,
    Spellings,
    fold,
    in_natural_order,
    near_misses,
    parts_of,
)
from coding.formats.codings.options import SheetOptions
from coding.formats.codings.remarks import Unclear
from coding.formats.codings.scales import NUMERIC_LEVELS
from coding.formats.codings.sheets import Variable, read_variable, repeat_notes

_LISTED = 30
_MOST_LISTED = 100


class VariableReview:
    """`variable` is set if the cells can be read. NA counts as missing until the user says."""

    def __init__(self, found: Gathered, name: str, choices: Choices) -> None:
        self._name = name
        self._own = choices.variables.get(name) or VariableChoices()
        level, self._outlined = found.outline.get(name, ("nominal", []))
        self._level = self._own.level or level
        cells = found.cells[name]
        spellings = Spellings(parts_of(cells.answers, self._level), self._outlined)
        self._counts = {
            spellings.names[key]: count
            for key, count in spellings.counts.most_common()
            if key and key not in STATUSES
        }
        missing = set(map(fold, choices.missing))
        said = {fold(label): new for label, new in self._own.counts_as.items()}
        self._meanings = {
            label: said.get(key := fold(label), "" if key in missing else label)
            for label in self._counts
        }
        settled = {*said, *missing, *map(fold, [*choices.not_missing, *self._outlined])}
        self.ambiguous = [x for x in self._counts if fold(x) in MAYBE_MISSING - settled]
        self._meanings |= dict.fromkeys(self.ambiguous, "")
        self._kept = list(filter(None, dict.fromkeys(self._meanings.values())))
        self._unused = self._not_kept(self._own.unused)
        self._is_by_place = self._level == "ordinal" and not _are_numbers(self._all)
        self._places = self._own.places or {x: at for at, x in enumerate(self._outlined, 1)}
        self.variable: Variable | None = None
        self.unclear: Unclear | None = None
        has_twins = len(set(map(fold, self._outlined))) < len(self._outlined)  # which stay apart
        self._notes = [] if has_twins else list(spellings.merged())
        if not self._own.is_left_out:
            try:
                labels = Labels(name, cells.answers, cells.places, self._options())
                self.variable = read_variable(found, name, labels, choices.repeats)
                self._unused = self._not_kept(labels.categories)
                self._notes += [note.fact for note in repeat_notes(self.variable)]
                _check_fits_a_scheme(self.variable)
            except Unclear as unclear:
                self.unclear = unclear

    def summary(self) -> dict[str, Any]:
        # The rarer of two spellings is the likelier typo, and `_kept` has the commoner first.
        alike = {rare: common for common, rare in near_misses(self._kept) if not self._outlined}
        rows = [
            {
                "label": label,
                "count": self._counts.get(label, 0),
                "counts_as": self._meanings.get(label, label),
                "is_open": label in self.ambiguous,
                "place": self._places.get(label),
                "like": alike.get(label),
            }
            for label in self._listed(alike)
        ]
        is_own_question = self.unclear and self.unclear.topic in ("labels", "order")
        return {
            "name": self._name,
            "level": "" if self._own.is_left_out else self._level,
            "rows": rows,
            "unlisted": len(self._counts.keys() - {row["label"] for row in rows}),
            "unused": self._unused,
            "is_by_place": self._is_by_place,
            "notes": self._notes[:_LISTED],
            "topic": is_own_question and self.unclear and self.unclear.topic,
            "fact": is_own_question and self.unclear and self.unclear.fact,
        }

    def record(self) -> list[str]:
        """What was done to the cells, to be kept with the round."""
        if self._own.is_left_out:
            return [f"{self._name} was left out."]
        changes = [
            f"Counted “{old}” as " + (f"“{new}”." if new else "no answer.")
            for old, new in self._meanings.items()
            if old != new
        ]
        return [f"{self._name}: {note}" for note in (*self._notes[:_LISTED], *changes)]

    @property
    def _all(self) -> list[str]:
        return [*self._kept, *self._unused]

    def _not_kept(self, categories: list[str] | None) -> list[str]:
        if self._level in NUMERIC_LEVELS:
            return []
        seen = set(map(fold, [*self._counts, *self._kept]))
        listed = self._outlined if categories is None else categories
        return list({fold(label): label for label in listed if fold(label) not in seen}.values())

    def _options(self) -> SheetOptions:
        changed = {old: new for old, new in self._meanings.items() if old != new}
        return SheetOptions(
            levels={"": self._level},
            categories={"": self._categories()},
            missing=[old for old, new in changed.items() if not new],
            merges={old: new for old, new in changed.items() if new},
        )

    def _categories(self) -> list[str]:
        if self._level in NUMERIC_LEVELS:
            return []
        wanted = set(self._all)
        if self._outlined and not self._own.places and wanted <= set(self._outlined):
            # Also the categories that only differ in a way that is merged in other sheets.
            twins = set(map(fold, wanted))
            return [label for label in self._outlined if fold(label) in twins]
        if self._is_by_place:
            if len({self._places.get(label) for label in wanted} - {None}) < len(wanted):
                raise Unclear("order", "The labels need their order.")
            return sorted(wanted, key=self._places.__getitem__)
        implies_its_scale = self._level == "ordinal" and self._own.unused is None
        return [] if implies_its_scale else in_natural_order(wanted)

    def _listed(self, alike: dict[str, str]) -> list[str]:
        """The commonest labels, and all that need a look."""
        changed = [old for old, new in self._meanings.items() if old != new]
        urgent = [
            *changed,
            *filter(None, map(self._meanings.get, changed)),
            *alike,
            *alike.values(),
        ]
        if self._is_by_place:
            urgent += self._all
        elif self._level in NUMERIC_LEVELS or self._level == "ordinal":
            urgent += [x for x in self._counts if not x.replace(".", "", 1).isdecimal()][:_LISTED]
        chosen = list(dict.fromkeys([*urgent, *list(self._counts)[:_LISTED]]))[:_MOST_LISTED]
        if self._is_by_place:
            return sorted(chosen, key=lambda label: self._places.get(label, float("inf")))
        if _are_numbers(chosen):
            return in_natural_order(chosen)
        return sorted(chosen, key=lambda label: -self._counts.get(label, 0))


def scheme_entry(variable: Variable) -> dict[str, Any]:
    return {
        "name": variable.name,
        "level": variable.level,
        "categories": [{"label": label} for label in variable.categories],
        "cannot_tell": any(why is Status.CANNOT_TELL for *_, why in variable.unanswered),
    }


def _check_fits_a_scheme(variable: Variable) -> None:
    if variable.level in NUMERIC_LEVELS:
        if any(abs(number) > MAX_NUMBER for number in variable.values):
            raise Unclear("labels", "Some numbers have more than 15 digits.")
    elif len(variable.categories) < 2:
        raise Unclear("labels", "A variable needs two categories. Add one that nobody chose.")
    try:
        documents.clean({"variables": [scheme_entry(variable)]})
    except InputError as error:
        raise Unclear("labels", str(error)) from None


def _are_numbers(labels: Iterable[str]) -> bool:
    return all(map(NUMBER.fullmatch, labels))
