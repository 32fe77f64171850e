"""Tweets taken for the frame of a table: their commas for delimiters, the first for a header."""

import re
from itertools import chain, islice

from coding.formats.column_names import NAMES, plain_name
from coding.formats.tables import Table

_NAME = re.compile(r"[A-Za-z_][\w.]*")
_CODE_OR_TIME = re.compile(r"@?\w[\w.:/+-]*| ?\d[\d .:/+TZ-]*")
_CHATTER = re.compile(r" [#@]\w|[#@]\w+ | .*!|[\U0001f300-\U0001faff]")


def is_plain_text(table: Table) -> bool:
    """Tell sentences from a table, which has a header or a column of ids, times or labels."""
    if len(table.header) == 1:
        return True
    if table.has_header and all(map(_NAME.fullmatch, table.header)):
        return False
    columns = zip(*_peek(table), strict=True)
    return not any(all(map(_CODE_OR_TIME.fullmatch, column)) for column in columns)


def header_is_tweet(table: Table) -> bool:
    if table.format == "Parquet" or any(plain_name(name) in NAMES["id"] for name in table.header):
        return False
    rows = _peek(table)
    if len(table.header) == 1:
        return not rows or not _NAME.fullmatch(table.header[0])
    recurs = any(name in cells for name, *cells in zip(table.header, *rows, strict=True))
    return recurs or any(map(_is_sentence, table.header))


def _is_sentence(cell: str) -> bool:
    return len(cell.split()) >= 5 or bool(_CHATTER.search(cell))


def _peek(table: Table) -> list[list[str]]:
    rows = list(islice(table.rows, 50))
    table.rows = chain(rows, table.rows)
    return [cells for _, cells in rows]
