"""Tweet ids: their spellings, the damage that spreadsheets do, and the time they hold."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime, timedelta

MISSING = frozenset(["", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "null", "NULL", "None", "[]"])

_STATUS_URL = re.compile(r"(?:twitter|x)\.com/(?:[\w/]+/)?status(?:es)?/(\d+)")
# What people and tools put around an id to keep a spreadsheet from taking it for a number.
_GUARDED = re.compile(r"""(?:x|id[:_ ]?|'|=?"|tag:search\.twitter\.com,2005:)(\d{8,})["']?""", re.I)
_GROUPED = re.compile(r"\d{1,3}([,. '])\d{3}(\1\d{3}){2,}")
_WITH_POINT = re.compile(r"(\d{1,20})[.,]0+")
_FLOAT = re.compile(r"\d([.,]\d+)?[eE]\+?\d\d|\d{16,}[.,]0+")
_SPREADSHEET_DIGITS = 15

_SNOWFLAKE_EPOCH = datetime.fromisoformat("2010-11-04T01:42:54.657")
_SNOWFLAKE_DIGITS = range(15, 20)


def id_in_url(cell: str) -> str:
    found = _STATUS_URL.search(cell)
    return found[1] if found else ""


def read_id(cell: str) -> str:
    if cell.isdigit() and cell.isascii():
        return cell
    cell = unicodedata.normalize("NFKC", cell).strip()
    if cell in MISSING:
        return ""
    if found := _GUARDED.fullmatch(cell):
        return found[1]
    if found := _WITH_POINT.fullmatch(cell):
        number = int(found[1])
        # A long number that a float holds exactly has most likely been one.
        return cell if number > 2**53 and float(number) == number else found[1]
    if _GROUPED.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    return id_in_url(cell) or cell


def find_damaged(ids: Sequence[str]) -> list[bool]:
    """Tell which ids of a column were rounded.

    A real id may end in zeros, so one that looks whole is suspect only where most of them do.
    """
    damaged = [not each.isdigit() and bool(_FLOAT.fullmatch(each)) for each in ids]
    round_ids = {each for each in ids if each.endswith("00") and _is_long(each)}
    if round_ids and 2 * len(round_ids) > len(set(filter(_is_long, ids))):
        all_cut = not any(each[_SPREADSHEET_DIGITS:].strip("0") for each in round_ids)
        if all_cut or len(round_ids) > 2:
            return [was or each in round_ids for was, each in zip(damaged, ids, strict=True)]
    return damaged


def _is_long(source_id: str) -> bool:
    return len(source_id) >= _SPREADSHEET_DIGITS + 2 and source_id.isdigit()


def time_in_id(source_id: str) -> datetime | None:
    """Return the second, in UTC, at which Twitter gave out an id (any since late 2010)."""
    if len(source_id) not in _SNOWFLAKE_DIGITS or not source_id.isdecimal():
        return None
    moment = _SNOWFLAKE_EPOCH + timedelta(milliseconds=int(source_id) >> 22)
    return moment.replace(microsecond=0)
