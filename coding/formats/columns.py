"""Which column holds which field: by the user's choice, by its name, or by what is in it."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean

from coding.errors import InputError
from coding.formats import column_names as known
from coding.formats.column_names import NAMES, Tool, plain_name
from coding.formats.dates import parse_time
from coding.formats.ids import MISSING, id_in_url, read_id
from coding.formats.records import FIELDS
from coding.formats.values import read_flag

Sample = dict[str, list[str]]  # column -> some of its cells that are not empty

_ANY_NAME = {name for names in NAMES.values() for name in names}
_NOT_A_NAME = re.compile(r"\s*(\d{4}|https?:)")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")
_COMMON_LANGUAGES = re.compile("ar|de|en|es|fr|hi|it|ja|ko|nl|pl|pt|ru|tr|und|zh")


def names_tweet_columns(cells: list[str]) -> bool:
    names = {plain_name(cell) for cell in cells if not cell.lstrip().startswith(("@", "#"))}
    is_named = len(names & _ANY_NAME) > 1 or not names.isdisjoint(NAMES["text"])
    return is_named and not (any(map(_NOT_A_NAME.match, cells)) and len(names & _ANY_NAME) < 2)


def find_tool(header: Sequence[str]) -> Tool | None:
    names = set(map(plain_name, header))
    return next((tool for tool in known.TOOLS if names >= set(map(plain_name, tool.marks))), None)


def named(header: Sequence[str], names: Sequence[str]) -> list[str]:
    """Return the columns that bear one of these names, in the order of the names.

    A database's own keys, such as MongoDB's "_id", come last.
    """
    found = [column for column in header if plain_name(column) in names]
    return sorted(found, key=lambda column: (column[:1] == "_", names.index(plain_name(column))))


def chosen_columns(header: Sequence[str], choices: dict[str, str]) -> dict[str, str]:
    """Check the user's choices, forgiving case and spacing."""
    columns = {}
    for name, choice in choices.items():
        if name not in FIELDS:
            raise InputError(f"There is no field “{name}”. The fields are: {', '.join(FIELDS)}.")
        matches = (
            [choice] if not choice or choice in header else named(header, [plain_name(choice)])
        )
        if len(matches) != 1:
            raise InputError(f"There is no column “{choice}”. {list_columns(header)}")
        columns[name] = matches[0]
    return columns


def list_columns(header: Sequence[str]) -> str:
    shown = ", ".join(name[:40] for name in header[:30])
    return f"The columns are: {shown}{', …' if len(header) > 30 else '.'}"


def guess_by_name(sample: Sample, settled: dict[str, str]) -> dict[str, str]:
    """Add to the settled fields those that a free column is named for."""
    columns = dict(settled)
    for name, names in NAMES.items():
        if name not in columns:
            free = [
                column for column in named(list(sample), names) if column not in columns.values()
            ]
            fitting = [column for column in free if _fits(name, column, sample[column])]
            if fitting:
                columns[name] = next(filter(sample.get, fitting), fitting[0])
    pairs = named(list(sample), known.LONGITUDE_FIRST + known.LATITUDE_FIRST)
    if pairs and not {"latitude", "longitude"} & columns.keys():
        columns["latitude"] = columns["longitude"] = pairs[0]
    if "id" not in columns and (link := find_link(sample)):
        columns["id"] = link
    return columns


def find_link(sample: Sample) -> str:
    """Return the column that links to each tweet itself, if there is one."""
    links = named(list(sample), known.LINK)
    return next((column for column in links if _mostly(sample[column], id_in_url)), "")


def _fits(name: str, column: str, cells: list[str]) -> bool:
    """Rule out a column whose name misleads, such as a count that is called "retweet"."""
    plain = plain_name(column)
    cells = [cell for cell in cells if cell not in MISSING]
    if not cells:
        return True
    if name == "text":
        return plain == "text" or not _mostly(cells, lambda cell: cell.isdigit() or _is_url(cell))
    if name == "is_retweet" and not plain.startswith("is"):
        return all(read_flag(cell) is not None for cell in cells)
    if name == "created_at" and plain in ("data", "time", "posted", "published", "created"):
        return _mostly(cells, parse_time)
    if name == "reply_to" and plain == "replyto":
        return _mostly(cells, lambda cell: re.match(r"\d|at://", read_id(cell)))
    return True


def guess_by_content(
    sample: Sample, settled: dict[str, str], *, has_header: bool
) -> dict[str, str]:
    """Add the fields that no name gave away, where just one column can be meant."""
    columns = dict(settled)

    def claim(name: str, test: Callable[[list[str]], bool]) -> None:
        if name not in columns:
            free = (column for column in sample if column not in columns.values())
            matches = [column for column in free if sample[column] and test(sample[column])]
            if len(matches) == 1:
                columns[name] = matches[0]

    # Under a header of familiar names, a strange name is no tweet's id or time, but a user's.
    if "text" not in columns or not has_header:
        claim("id", lambda cells: _mostly(cells, _is_tweet_id))
        claim("created_at", lambda cells: _mostly(cells, _is_spelled_time))
        claim("lang", lambda cells: _mostly(cells, _COMMON_LANGUAGES.fullmatch))
    if len(sample) == 1:
        claim("text", lambda cells: not _mostly(cells, _is_bare_id))
    claim("text", lambda cells: fmean(map(_words, cells)) >= 2.5)
    if not has_header:
        claim("text", lambda cells: fmean(map(_words, cells)) >= 1.5)
        claim("author", lambda cells: _mostly(cells, re.compile(r"@\w+").fullmatch))
        if _is_sentiment140(sample):
            columns = {"id": "Column 2", "author": "Column 5", "text": "Column 6"} | columns
    return columns


def holds_only_ids(sample: Sample) -> bool:
    return len(sample) == 1 and all(_mostly(cells, _is_bare_id) for cells in sample.values())


def _is_sentiment140(sample: Sample) -> bool:
    """This widely used layout has no header: polarity, id, time, query, user, text."""
    return (
        len(sample) >= 6
        and not any(list(sample.values())[6:])
        and set(map(read_id, sample["Column 1"])) <= {"0", "2", "4"}
        and _mostly(sample["Column 2"], lambda cell: cell[0].isdigit())
        and _mostly(sample["Column 3"], _is_spelled_time)
    )


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return bool(cells) and sum(bool(test(cell)) for cell in cells) >= 0.75 * len(cells)


def _words(cell: str) -> float:
    if _is_spelled_time(cell) or cell.startswith(("{", "['", '["')):
        return 0
    return len(cell.split()) + len(_UNSPACED_SCRIPT.findall(cell)) / 3


def _is_url(cell: str) -> bool:
    return cell.startswith("http") and " " not in cell


def _is_bare_id(cell: str) -> bool:
    return cell.isdigit() or _is_tweet_id(cell)


def _is_tweet_id(cell: str) -> bool:
    return " " not in cell and bool(
        re.fullmatch(r"\d{15,19}(\.0)?|[\d.,]+[eE]\+1\d", read_id(cell))
    )


def _is_spelled_time(cell: str) -> bool:
    return not cell.isdigit() and len(cell) < 45 and parse_time(cell) is not None
