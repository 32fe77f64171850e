"""The controls of an upload's preview. What the user leaves alone stays a guess."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from coding.codebook.structure import Level
from coding.formats.codings.choices import Choices, VariableChoices
from coding.formats.codings.scales import LEVELS, NUMERIC_LEVELS
from coding.models import Coder, Round
from coding.services.naming import MAX_NAME

_LAYOUTS = {
    "wide": "A row for each tweet, a column for each coder",
    "long": "A row for each tweet and coder",
    "paired": "Pairs of columns, such as annotator_1 and label_1",
    "files": "A file for each coder",
    "recal2": "ReCal2: two columns for each variable",
}
_REPEATS = {"first": "The first", "last": "The last", "neither": "Neither"}
_LEVELS = {level: Level(level).description for level in LEVELS} | {"": "Leave this variable out"}
_ABOUT_THE_ROUND = {"name", "purpose", "same_people"}


class _Lines(forms.CharField):
    def __init__(self, label: str, help_text: str, lines: list[str]) -> None:
        super().__init__(label=label, help_text=help_text, initial="\n".join(lines), required=False)
        self.widget = forms.Textarea({"rows": max(2, min(len(lines), 6))})

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.clean(initial) != self.clean(data)

    def clean(self, value: Any) -> list[str]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))


def _one(label: str, options: Mapping[str, str], initial: Any, **more: Any) -> forms.ChoiceField:
    choices = list(options.items())
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False, **more)


def _some(label: str, options: Mapping[str, str], initial: Any, **more: Any) -> forms.Field:
    field = forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple, **more
    )
    field.choices, field.initial = list(options.items()), [x for x in initial if x in options]
    return field


def _as_named(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


class PreviewForm(forms.Form):
    """`found` is the preview's summary. Labels go by their place in it, as any text may be one."""

    def __init__(
        self, data: Any, found: dict[str, Any], before: Choices, namesakes: Mapping[str, Coder]
    ) -> None:
        super().__init__(data)
        self._found, self._before = found, before
        self._add_shape()
        if "variables" in found:
            self._add_coders(namesakes)
            self._add_missing()
            for at, variable in enumerate(found["variables"]):
                self._add_variable(f"v{at}", variable)
        if found["is_ready"]:
            self.fields["name"] = forms.CharField(
                label="Name of the round", max_length=MAX_NAME, initial=before.name
            )
            purposes = {k: str(v) for k, v in Round.Purpose.choices if k != Round.Purpose.TRAINING}
            self.fields["purpose"] = _one("Purpose", purposes, before.purpose)

    def changes_the_reading(self) -> bool:
        return bool(set(self.changed_data) - _ABOUT_THE_ROUND)

    def choices(self) -> Choices:
        after = copy.deepcopy(self._before)
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        if changed.keys() & {"sheet", "has_header"}:  # which give other columns
            after = Choices(sheet=after.sheet, name=after.name, purpose=after.purpose)
            changed = {name: changed[name] for name in changed.keys() & {"sheet", "has_header"}}
        elif "layout" in changed:
            after.columns, after.unit, after.coder, after.machines = [], None, None, None
        for name in ("layout", "sheet", "round", "unit", "coder", "repeats"):
            if name in changed:
                setattr(after, name, changed[name] or None)
        for name in ("columns", "machines", "missing", "not_missing", "same_people"):
            setattr(after, name, changed.get(name, getattr(after, name)))
        if changed.get("coder") and "layout" not in changed and self._found["layout"] == "wide":
            after.layout, after.columns = "long", []
        if "has_header" in changed:
            after.has_header = changed["has_header"] == "names"
        if "round" in changed:
            after.name, after.variables, after.machines = after.round or "", {}, None
        after.name = " ".join(changed.get("name", after.name).split())
        after.purpose = changed.get("purpose") or after.purpose
        for at, label in enumerate(self._found.get("ambiguous", ())):
            if meaning := changed.get(f"ambiguous{at}"):
                (after.missing if meaning == "missing" else after.not_missing).append(label)
        for at, variable in enumerate(self._found.get("variables", ())):
            if any(name.startswith(f"v{at}-") for name in changed):
                own = after.variables.setdefault(variable["name"], VariableChoices())
                self._apply(f"v{at}", variable, own)
        return after

    def clean(self) -> dict[str, Any]:
        for at, variable in enumerate(self._found.get("variables", ())):
            meanings = self._meanings(f"v{at}", variable)
            for old, new in meanings.items():
                if new and meanings.get(new, new) != new:
                    problem = f"“{old}” cannot count as “{new}”, which counts as something else."
                    self.add_error(None, problem)
        return self.cleaned_data

    @property
    def shape(self) -> list[forms.BoundField]:
        names = ("layout", "sheet", "has_header", "unit", "coder", "columns")
        return [self[name] for name in names if name in self.fields]

    @property
    def ambiguous(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("ambiguous")]

    @property
    def variables(self) -> list[dict[str, Any]]:
        """The summary's variables and their rows, each with its controls."""

        def controls(prefix: str, *names: str) -> dict[str, forms.BoundField]:
            found = (name for name in names if f"{prefix}-{name}" in self.fields)
            return {f"{name}_field": self[f"{prefix}-{name}"] for name in found}

        return [
            variable
            | controls(f"v{at}", "level", "unused")
            | {
                "rows": [
                    row | controls(f"v{at}-{number}", "as", "place")
                    for number, row in enumerate(variable["rows"])
                ],
                "needs_a_look": variable["topic"] or any(r["like"] for r in variable["rows"]),
            }
            for at, variable in enumerate(self._found.get("variables", ()))
        ]

    def _add_shape(self) -> None:
        found, before, fields = self._found, self._before, self.fields
        if found.get("sheets", [])[1:]:
            fields["sheet"] = _one("Sheet", _as_named(found["sheets"]), found["sheet"])
        if found.get("rounds", [])[1:]:
            rounds = {"": "Choose…"} | _as_named(found["rounds"])
            fields["round"] = _one("Round to upload", rounds, before.round)
        if before.repeats or found.get("topic") == "repeats":
            label = "Where a coder answered twice, which answer counts?"
            fields["repeats"] = _one(label, _REPEATS, before.repeats, widget=forms.RadioSelect)
        if "layout" not in found:
            return
        layout, columns = found["layout"], _as_named(found["columns"])
        if not found["is_export"]:
            first_row = {"names": "Names the columns", "codings": "Holds codings"}
            now = "names" if found["has_header"] else "codings"
            fields["has_header"] = _one("First row", first_row, now)
            fields["layout"] = _one("Layout", _LAYOUTS, layout, widget=forms.RadioSelect)
            blank = "Choose…" if layout in ("long", "files") else "None: each row is a tweet"
            unit = found.get("unit", before.unit)
            fields["unit"] = _one("Column that names the tweet", {"": blank} | columns, unit)
        may_be_long = layout == "wide" and found.get("topic") == "columns"
        if (layout == "long" or may_be_long) and not found["is_export"]:
            coder = found.get("coder", before.coder)
            fields["coder"] = _one("Column that names the coder", {"": "Choose…"} | columns, coder)
        if layout in ("wide", "long", "files") and not found.get("is_stacked"):
            label = "Coders' columns" if layout == "wide" else "Columns of answers"
            fields["columns"] = _some(label, columns, found.get("answer_columns", before.columns))

    def _add_coders(self, namesakes: Mapping[str, Coder]) -> None:
        found = self._found
        spare = {name: f"The column {name}" for name in found["spare_columns"]}
        self.fields["machines"] = _some(
            "Which are machines?",
            (spare if found["n_variables"] == 1 and not found["is_export"] else {})
            | _as_named(name for name, _ in found["coders"]),
            found["machines"],
            help_text="A machine is compared with the people, and stays out of their agreement.",
        )
        people = {
            name: f"“{name}” in the sheet is {coder.name} of this project"
            for name, coder in namesakes.items()
            if name not in found["machines"]
        }
        if people:
            self.fields["same_people"] = _some(
                "The same people?",
                people,
                self._before.same_people,
                help_text="Otherwise they become coders of their own, marked “(uploaded)”.",
            )

    def _add_missing(self) -> None:
        meanings = {"missing": "No answer was given", "label": "It is a label like the others"}
        for at, label in enumerate(self._found["ambiguous"]):
            self.fields[f"ambiguous{at}"] = _one(
                f"What does “{label}” mean?", meanings, None, widget=forms.RadioSelect
            )
        hint = "One a line, such as -99. An empty cell always does."
        self.fields["missing"] = _Lines("What means no answer", hint, self._before.missing)

    def _add_variable(self, prefix: str, variable: dict[str, Any]) -> None:
        name, rows = variable["name"], variable["rows"]
        self.fields[f"{prefix}-level"] = level = _one("", _LEVELS, variable["level"])
        level.widget.attrs["aria-label"] = f"Level of {name}"
        if not variable["level"]:
            return
        labels = {str(at): row["label"] for at, row in enumerate(rows)}
        places = {label: at for at, label in labels.items()}
        for at, row in enumerate(rows):
            if row["count"] and not row["is_open"]:
                options = {"": "No answer"} | labels | {str(at): "Itself"}
                field = _one("", options, places.get(row["counts_as"], ""))
                field.widget.attrs["aria-label"] = f"In {name}, “{row['label']}” counts as"
                self.fields[f"{prefix}-{at}-as"] = field
            if variable["is_by_place"] and row["counts_as"] == row["label"]:
                place = forms.IntegerField(initial=row["place"], required=False)
                place.widget.attrs["aria-label"] = f"Place of “{row['label']}” in {name}"
                self.fields[f"{prefix}-{at}-place"] = place
        if variable["level"] not in NUMERIC_LEVELS:
            hint = "One a line. Some coefficients count the categories that coders could choose."
            unused = _Lines("Categories that nobody chose", hint, variable["unused"])
            self.fields[f"{prefix}-unused"] = unused

    def _meanings(self, prefix: str, variable: dict[str, Any]) -> dict[str, str]:
        labels = [row["label"] for row in variable["rows"]]
        given = {x: self.cleaned_data.get(f"{prefix}-{at}-as") for at, x in enumerate(labels)}
        return {old: new and labels[int(new)] for old, new in given.items() if new is not None}

    def _apply(self, prefix: str, variable: dict[str, Any], own: VariableChoices) -> None:
        given, changed = self.cleaned_data, self.changed_data
        level = given[f"{prefix}-level"]
        own.level, own.is_left_out = level or None, not level
        meanings, places = self._meanings(prefix, variable), {}
        for at, row in enumerate(variable["rows"]):
            if f"{prefix}-{at}-as" in changed:
                own.counts_as[row["label"]] = meanings[row["label"]]
            if (place := given.get(f"{prefix}-{at}-place")) is not None:
                places[row["label"]] = place
        if any(name.startswith(f"{prefix}-") and name.endswith("-place") for name in changed):
            own.places = places
        if f"{prefix}-unused" in changed:
            own.unused = given[f"{prefix}-unused"]
