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
_MONGO_TYPES = {"$oid", "$date", "$numberLong", "$numberInt", "$numberDouble", "$numberDecimal"}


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
    if isinstance(value, dict) and len(value) == 1 and _MONGO_TYPES.issuperset(value):
        return cell_text(*value.values())
    if isinstance(value, list | dict):
        if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
            return "|".join(map(cell_text, value))
        try:
            return json.dumps(value, ensure_ascii=False, default=str) if value else ""
        except RecursionError:
            raise InputError(TOO_DEEP) from None
    return str(value)


def flatten(record: dict[str, Any], bulk: Collection[str] | None = None) -> dict[str, str]:
    """Spread nested objects over dotted names.

    Where `bulk` is given, empty values and lists of objects are left out, and so is all that
    it names: a key at any depth, or a path from the top, which begins with a dot.
    """
    cells: dict[str, str] = {}

    def add(part: dict[str, Any], prefix: str, depth: int) -> None:
        if depth > limits.NESTING:
            raise InputError(TOO_DEEP)
        for key, value in part.items():
            if bulk and (value is None or key in bulk or prefix + key in bulk):
                continue
            kind = type(value)
            if kind is dict and value and _MONGO_TYPES.isdisjoint(value):
                add(value, f"{prefix}{key}.", depth + 1)
            elif not (bulk and kind is list and value and isinstance(value[0], list | dict)):
                text = value if kind is str else str(value) if kind is int else cell_text(value)
                if text or not bulk:
                    cells[prefix[1:] + key] = text

    add(record, ".", 1)
    return cells
