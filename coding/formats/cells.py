"""Typed values from JSON, workbooks and Parquet, as the text of a cell."""

import json
from collections.abc import Collection
from datetime import date, time
from typing import Any

from coding.errors import InputError
from coding.formats import limits

TOO_DEEP = (
    f"The data is nested more than {limits.NESTING} levels deep, which is past the limit. "
    "Check that this is the right file."
)
# Up to here a spreadsheet keeps every digit. Larger numbers keep the look of a float, which
# shows that an id was rounded.
_LARGEST_EXACT = 1e15


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT:
        return str(int(value))
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | dict):
        if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
            return "|".join(map(cell_text, value))
        return json.dumps(value, ensure_ascii=False, default=str) if value else ""
    return str(value)


def flatten(record: dict[str, Any], bulk: Collection[str] | None = None) -> dict[str, str]:
    """Spread nested objects over dotted names, leaving out what is empty.

    Where `bulk` is given, keys and dotted names in it are left out, and so are lists of objects.
    """
    cells: dict[str, str] = {}

    def add(part: dict[str, Any], prefix: str, depth: int) -> None:
        if depth > limits.NESTING:
            raise InputError(TOO_DEEP)
        for key, value in part.items():
            name = prefix + key
            if value is None or (bulk and (key in bulk or name in bulk)):
                continue
            kind = type(value)
            if kind is dict:
                add(value, f"{name}.", depth + 1)
            elif kind is list and bulk and value and isinstance(value[0], list | dict):
                continue
            elif text := value if kind is str else str(value) if kind is int else cell_text(value):
                cells[name] = text

    add(record, "", 1)
    return cells
