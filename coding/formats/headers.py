"""Where a table begins, and whether its first row names the columns."""

import re
from collections import Counter

from coding.formats.delimited import Row
from coding.formats.dialects import IsHeader

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?(e\+?\d+)?", re.IGNORECASE)
_PLAINLY_DATA = re.compile(r"\d{10}|\d[.,]\d+[eE]\+|\d+[-/.]\d+[-/.]\d+|https?://|.* \d\d:\d\d:")
_MISSING = {"", "NA", "N/A", "NaN", "nan", ".", "-"}
_MOST_TITLE_ROWS = 20


def first_table_row(sample: list[Row], is_header: IsHeader) -> int:
    """Return the index of the header or first row of data, past any titles and notes."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in sample]
    top = range(min(len(sample), _MOST_TITLE_ROWS if max(filled) > 1 else 3))
    if named := [index for index in top if is_header(sample[index][1])]:
        # A note such as "Content: tweets" may name a column too, but the header is wider.
        return next((index for index in named if 2 * filled[index] > max(filled)), named[0])
    for index in top[:-1]:
        line, cells = sample[index]
        fullest_below = max(filled[index + 1 :])
        is_narrow = 2 * filled[index] <= fullest_below
        stands_apart = sample[index + 1][0] > line + 1 or cells[0].startswith("# ")
        has_index_column = len(cells) == 2 and not cells[0]
        is_title = is_narrow or (stands_apart and filled[index] < filled[index + 1])
        if not is_title or has_index_column or _NUMBER.fullmatch(cells[0]):
            return index
    return top[-1] if top else 0


def looks_like_header(first: list[str], below: list[list[str]]) -> bool:
    """Take the first row for a header unless it is plainly one more row of data."""
    if len(set(first)) == len(first) > 1:
        below = [row for row in below if row != first]  # joined files repeat their header
    first = [cell.strip() for cell in first]
    if any(_PLAINLY_DATA.match(cell) for cell in first):
        return False
    if len(first) > 1 and first == [str(number) for number in range(len(first))]:
        return True  # what pandas calls unnamed columns
    columns = [
        {row[index].strip() for row in below if index < len(row)} - _MISSING
        for index in range(len(first))
    ]
    numeric = [bool(values) and all(map(_NUMBER.fullmatch, values)) for values in columns]
    names = [cell not in _MISSING and not _NUMBER.fullmatch(cell) for cell in first]
    if any(map(all, zip(numeric, names, strict=True))) or (not first[0] and columns[0]):
        return True
    if numeric[0] and _NUMBER.fullmatch(first[0]):
        return False
    recurring = [cell for cell, values in zip(first, columns, strict=True) if cell in values]
    return len(recurring) < len(first) and len(set(recurring)) == len(recurring)


def column_names(cells: list[str]) -> list[str]:
    """Give every column a name of its own."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for number, cell in enumerate(cells, 1):
        name = stem = " ".join(cell.split()) or f"Column {number}"
        while name in names:
            uses[stem] += 1
            name = f"{stem} ({uses[stem] + 1})"
        names[name] = None
    return list(names)
