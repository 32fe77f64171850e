"""The cells of some sheets, sorted by variable, each with its tweet and its coder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from coding.formats.codings.grid import CODER_KIND, ID, TEXT, TWEET_ID, VARIABLE, Grid
from coding.formats.codings.labels import MAYBE_MISSING, Spellings, fold, tidy
from coding.formats.codings.layouts import Plan, plan
from coding.formats.codings.options import SheetOptions
from coding.formats.codings.outline import MARKED, Outline
from coding.formats.codings.remarks import Note, Unclear

_ROUNDED_ID = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)


class Unit(NamedTuple):
    """What was coded. `key` is distinct: the unit column's entry, or else the row's place."""

    key: str
    source_id: str | None
    text: str | None


@dataclass
class Cells:
    """One variable's cells, unread. A `per_unit` cell is a column repeated on a unit's rows."""

    places: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    coders: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    per_unit: list[bool] = field(default_factory=list)


@dataclass
class Gathered:
    """`names` leads from each spelling of a coder to their name, which is empty for nobody."""

    grids: Sequence[Grid]
    plans: list[Plan]
    keys: list[list[str]] = field(default_factory=list)  # of each grid's rows
    units: dict[str, Unit] = field(default_factory=dict)
    cells: dict[str, Cells] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    coders: list[str] = field(default_factory=list)
    machines: list[str] = field(default_factory=list)
    outline: Outline = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def gather(grids: Sequence[Grid], options: SheetOptions) -> Gathered:
    several = len(grids) > 1
    found = Gathered(grids, [plan(grid, options, one_of_several=several) for grid in grids])
    marked: set[str] = set()
    for grid, layout in zip(grids, found.plans, strict=True):
        if several and layout.unit is None:
            fact = "Several sheets need a column that names the tweet, to be joined on."
            raise Unclear("columns", fact, "Give --unit.")
        found.keys.append(_add_units(found.units, grid, layout))
        _collect(found.cells, grid, layout, found.keys[-1])
        found.notes += _layout_notes(grid, layout)
        found.outline |= grid.outline or {}
        marked.update(_marked_machines(grid, layout))
    for name, (level, _) in found.outline.items():
        if level == "text" and found.cells.pop(name, None):
            found.notes.append(Note(f"Not counted, as it is free text: {name}."))
    written = [coder for column in found.cells.values() for coder in column.coders]
    if all(grid.outline is not None for grid in grids):  # our own names are exact
        found.names = {coder: coder.strip() for coder in dict.fromkeys(written)}
    else:
        spellings = Spellings(written)
        for coder in dict.fromkeys(written):
            key = fold(coder)
            found.names[coder] = "" if key in MAYBE_MISSING else spellings.names[key]
        found.notes += [Note(f"Coders: {note}") for note in spellings.merged()]
    found.coders = list(filter(None, dict.fromkeys(found.names.values())))
    named, marked = set(map(fold, options.machines)), {found.names.get(c, c) for c in marked}
    found.machines = [coder for coder in found.coders if coder in marked or fold(coder) in named]
    found.notes = list(dict.fromkeys(found.notes))
    return found


def tweet_columns(found: Gathered) -> dict[str, dict[str, str]]:
    """The uncounted columns that say one thing of each tweet, such as its language, by unit."""
    columns: dict[str, dict[str, str]] = {}
    varying = set()
    for grid, layout, keys in zip(found.grids, found.plans, found.keys, strict=True):
        other = {*layout.used, *grid.named(f"{ID}|{TEXT}|{VARIABLE}|{CODER_KIND}")}
        for name in (name for name in grid.columns if name not in other):
            known = columns.setdefault(name, {})
            cells = zip(keys, grid.columns[name], strict=True)
            if any(known.setdefault(key, cell) != cell for key, cell in cells):
                varying.add(name)
    return {name: own for name, own in columns.items() if name not in varying and any(own.values())}


def _add_units(units: dict[str, Unit], grid: Grid, layout: Plan) -> list[str]:
    """Returns the key of each row."""
    used = layout.used - {layout.unit}
    tweet_id, any_id, text_column = (
        next((name for name in grid.named(kind) if name not in used), "")
        for kind in (TWEET_ID, ID, TEXT)
    )
    keys = grid.places
    if layout.unit:
        tidied = {cell: tidy(cell) for cell in set(grid.columns[layout.unit])}
        keys = list(map(tidied.__getitem__, grid.columns[layout.unit]))
    id_column = tweet_id or (any_id if layout.unit in (None, text_column) else layout.unit)
    blank = [""] * len(keys)
    ids, texts = grid.columns.get(id_column or "", blank), grid.columns.get(text_column, blank)
    for place, key, source_id, text in zip(grid.places, keys, ids, texts, strict=True):
        if key in units and (units[key].text or not text):
            continue
        if not key:
            fact = f"{place} has nothing in “{layout.unit}”, so its tweet is unknown."
            raise Unclear("columns", fact)
        if _ROUNDED_ID.fullmatch(key):
            raise Unclear(
                "columns",
                f"{place}: a spreadsheet rounded the id {key}, so tweets cannot be told apart.",
                "Save the ids as text, or choose another column with --unit.",
            )
        units[key] = Unit(key, tidy(source_id) or None, text or None)
    return keys


def _collect(cells: dict[str, Cells], grid: Grid, layout: Plan, keys: list[str]) -> None:
    for slot in layout.slots:
        name = slot.variable
        if grid.outline is None:  # files that call a variable Topic and topic mean one variable
            name = next((known for known in cells if fold(known) == fold(name)), name)
        column = cells.setdefault(name, Cells())
        coders = grid.columns.get(slot.coder_column or "", [slot.coder] * len(keys))
        rows = slot.rows or range(len(keys))
        column.places += map(grid.places.__getitem__, rows)
        column.units += map(keys.__getitem__, rows)
        column.coders += map(coders.__getitem__, rows)
        column.answers += map(grid.columns[slot.column].__getitem__, rows)
        repeated = layout.layout in ("long", "files") and slot.coder == slot.column
        column.per_unit += [repeated and not slot.coder_column] * len(rows)


def _marked_machines(grid: Grid, layout: Plan) -> Iterator[str]:
    """The coders that their header or a `coder_kind` column calls machines."""
    yield from (slot.coder for slot in layout.slots if MARKED.search(slot.column))
    coders = grid.columns.get(layout.slots[0].coder_column or "", ())
    for column in grid.named(CODER_KIND):
        for coder, kind in set(zip(coders, grid.columns[column], strict=False)):
            if fold(kind) == "machine":
                yield coder


def _layout_notes(grid: Grid, layout: Plan) -> Iterator[Note]:
    kind = "one coder's" if layout.layout == "files" else f"a {layout.layout}"
    yield Note(f"Read as {kind} sheet. {layout.summary}.")
    used = layout.used
    if layout.slots[0].rows:
        used.update(grid.named(f"{VARIABLE}|{CODER_KIND}"))
    if unused := [column for column in grid.columns if column not in used]:
        yield Note(f"Not counted: {', '.join(unused)}.")
    if grid.outline:
        yield Note("Took the levels and categories from the export.")
    elif grid.outline is not None:
        fact = "This export has lost the cell that gives its levels and categories."
        yield Note(fact, "Give --level and --categories.")
    if grid.title_lines:
        yield Note(f"Passed over as a title: line {', '.join(map(str, grid.title_lines))}.")
    if grid.totals:
        yield Note(f"Passed over as totals: {', '.join(grid.totals).replace('Line', 'line')}.")
    if not grid.has_header:
        yield Note("Took the first row for codings.", "If it names the columns, give --header.")
        if layout.layout == "wide" and len(grid.columns) > 2 and len(grid.columns) % 2 == 0:
            fact = "Each two columns might also be a variable, as in ReCal2."
            yield Note(fact, "If so, give --layout recal2.")
    for column in grid.named(ID)[:1]:
        if layout.unit is None and column not in used and grid.repeats(column):
            yield Note(f"Some entries of {column} repeat. Each row counts as a tweet of its own.")
