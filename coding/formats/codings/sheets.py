"""Read sheets of codings into variables in long form, and say how they were understood."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coding.errors import InputError
from coding.formats.codings.grid import CODER_KIND, ID, TEXT, VARIABLE, Grid
from coding.formats.codings.labels import MAYBE_MISSING, Labels, Spellings, fold, quoted, tidy
from coding.formats.codings.layouts import Plan, plan
from coding.formats.codings.options import Layout, SheetOptions
from coding.formats.codings.scales import Level
from coding.formats.tables import TableOptions

_ROUNDED_ID = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Unit:
    """What was coded. `key` is distinct: the unit column's entry, or else the row's place."""

    key: str
    source_id: str | None
    text: str | None


@dataclass
class Variable:
    """Coding i is `values[i]`, by `coders[i]`, for the unit whose key is `units[i]`."""

    name: str
    level: Level
    categories: list[Any]
    units: list[str] = field(default_factory=list)
    coders: list[str] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class Codings:
    """`notes` say which columns were used, what was merged, and what looks wrong."""

    layout: Layout
    units: list[Unit]
    coders: list[str]
    machines: list[str]
    variables: list[Variable]
    notes: list[str]


@dataclass
class _Cells:
    """One variable's cells, unread. A `per_unit` cell is a column repeated on a unit's rows."""

    places: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    coders: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    per_unit: list[bool] = field(default_factory=list)


def read_codings(
    paths: Sequence[Path], options: SheetOptions, table_options: TableOptions | None = None
) -> Codings:
    """Read one sheet, or one for each coder. Whatever is ambiguous raises InputError."""
    several = len(paths) > 1
    grids = [Grid.read(path, table_options or TableOptions(), name_file=several) for path in paths]
    plans = [plan(grid, options, one_of_several=several) for grid in grids]
    units: dict[str, Unit] = {}
    cells: dict[str, _Cells] = defaultdict(_Cells)
    notes: list[str] = []
    marked: list[str] = []
    for grid, layout in zip(grids, plans, strict=True):
        if several and layout.unit is None:
            raise InputError("Several sheets are joined on their unit column: give --unit.")
        rows = _units(grid, layout)
        units |= {unit.key: unit for unit in rows}
        _collect(cells, grid, layout, [unit.key for unit in rows])
        notes += _layout_notes(grid, layout)
        marked += _marked_machines(grid, layout)
    for name in (*options.levels, *options.categories):
        if name and fold(name) not in map(fold, cells):
            raise InputError(f"There is no variable “{name}”. There are: {quoted(cells)}.")

    written = [coder for column in cells.values() for coder in column.coders]
    spellings = Spellings(written)
    names = {coder: spellings.names[fold(coder)] for coder in dict.fromkeys(written)}
    notes += [f"Coders: {note}" for note in spellings.merged()]
    variables, unused_merges = [], set(map(fold, options.merges))
    for name, column in cells.items():
        labels = Labels(name, column.answers, column.places, options)
        variables.append(_variable(name, column, labels, names))
        notes += [f"{name}: {note}" if len(cells) > 1 else note for note in labels.notes()]
        unused_merges -= labels.written
    notes += [f"There is no label “{old}” to merge." for old in sorted(unused_merges)]
    coders = [name for name in dict.fromkeys(names.values()) if not _is_nobody(name)]
    for machine in options.machines:
        if fold(machine) not in spellings.names:
            raise InputError(f"“{machine}” is neither a column nor a coder.")
    automatic = set(map(fold, [*options.machines, *marked]))
    machines = [coder for coder in coders if fold(coder) in automatic]
    notes = list(dict.fromkeys(notes))
    return Codings(plans[0].layout, list(units.values()), coders, machines, variables, notes)


def _units(grid: Grid, layout: Plan) -> list[Unit]:
    used = {name for slot in layout.slots for name in (slot.column, slot.coder_column)}
    id_column, text_column = (
        next((name for name in grid.named(kind) if name not in used), None) for kind in (ID, TEXT)
    )
    blank = [""] * len(grid.places)
    ids = [tidy(cell) for cell in grid.columns.get(layout.unit or id_column or "", blank)]
    for place, key in zip(grid.places, ids if layout.unit else (), strict=False):
        if not key:
            raise InputError(f"{place} has nothing in “{layout.unit}”, so its tweet is unknown.")
        if _ROUNDED_ID.fullmatch(key):
            raise InputError(
                f"{place}: a spreadsheet rounded the id {key}, so tweets cannot be told apart. "
                "Save the ids as text, or choose another column with --unit."
            )
    texts = grid.columns.get(text_column or "", blank)
    return [
        Unit(source_id if layout.unit else place, source_id or None, text or None)
        for place, source_id, text in zip(grid.places, ids, texts, strict=True)
    ]


def _collect(cells: dict[str, _Cells], grid: Grid, layout: Plan, keys: list[str]) -> None:
    for slot in layout.slots:
        # Files that call a variable Topic and topic still mean one variable.
        name = next((known for known in cells if fold(known) == fold(slot.variable)), slot.variable)
        column = cells[name]
        coders = grid.columns.get(slot.coder_column or "", [slot.coder] * len(keys))
        rows = slot.rows or range(len(keys))
        column.places += (grid.places[at] for at in rows)
        column.units += (keys[at] for at in rows)
        column.coders += (coders[at] for at in rows)
        column.answers += map(grid.columns[slot.column].__getitem__, rows)
        repeated = layout.layout in ("long", "files") and slot.coder == slot.column
        column.per_unit += [repeated and not slot.coder_column] * len(rows)


def _marked_machines(grid: Grid, layout: Plan) -> Iterator[str]:
    """The coders that a `coder_kind` column calls machines."""
    coders = grid.columns.get(layout.slots[0].coder_column or "", ())
    for column in grid.named(CODER_KIND):
        for coder, kind in dict.fromkeys(zip(coders, grid.columns[column], strict=False)):
            if fold(kind) == "machine":
                yield coder


def _is_nobody(name: str) -> bool:
    return not name or name.casefold() in MAYBE_MISSING


def _variable(name: str, cells: _Cells, labels: Labels, names: dict[str, str]) -> Variable:
    variable = Variable(name, labels.level, labels.categories)
    nobody = {written for written, coder in names.items() if _is_nobody(coder)}
    first: dict[tuple[str, str], int] = {}
    for at, (unit, written, cell) in enumerate(
        zip(cells.units, cells.coders, cells.answers, strict=True)
    ):
        if (value := labels.answers[cell]) is None:
            continue
        if written in nobody:
            raise InputError(f"{cells.places[at]} has the answer “{cell}” but no coder.")
        coder = names[written]
        if (earlier := first.setdefault((unit, coder), at)) == at:
            variable.units.append(unit)
            variable.coders.append(coder)
            variable.values.append(value)
        elif not (cells.per_unit[at] and labels.answers[cells.answers[earlier]] == value):
            raise InputError(
                f"{cells.places[earlier]} and {cells.places[at].replace('Line', 'line', 1)} both "
                f"hold an answer by “{coder}” to {name} for “{unit}”. Keep one."
            )
    return variable


def _layout_notes(grid: Grid, layout: Plan) -> Iterator[str]:
    kind = "one coder's" if layout.layout == "files" else f"a {layout.layout}"
    yield f"Read as {kind} sheet. {layout.summary}."
    used = {layout.unit, *(name for s in layout.slots for name in (s.column, s.coder_column))}
    if layout.slots[0].rows:
        used.update(grid.named(VARIABLE))
    if unused := [column for column in grid.columns if column not in used]:
        yield f"Not counted: {', '.join(unused)}."
    if grid.title_lines:
        yield f"Passed over as a title: line {', '.join(map(str, grid.title_lines))}."
    if not grid.has_header:
        yield "Took the first row for codings. If it names the columns, give --header."
        if layout.layout == "wide" and len(grid.columns) > 2 and len(grid.columns) % 2 == 0:
            yield "If each two columns are a variable, as in ReCal2, give --layout recal2."
    for column in grid.named(ID)[:1]:
        if layout.unit is None and column not in used and grid.repeats(column):
            yield f"Some entries of {column} repeat. Each row counts as a tweet of its own."
