"""Delimited text to rows of cells, without letting a stray quote swallow any."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from coding.errors import InputError
from coding.formats import limits
from coding.formats.decoding import has_undecoded_bytes, storable, undecoded_reason

if TYPE_CHECKING:
    from _csv import Reader

Row = tuple[int, list[str]]
OnBadRow = Callable[[int, str], None]
IsHeader = Callable[[list[str]], bool]

ONE_COLUMN = ""
WHOLE_LINES = "\n"  # one column, in which quotes mean nothing
_DELIMITERS = "\t;,|"  # in order of preference: a comma is the likeliest to be mere punctuation
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": WHOLE_LINES}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE)
_SAMPLE_LINES = 200
_STRAY_QUOTE = 'A quotation mark is not closed. Close it, or double it ("") if it is text.'

csv.field_size_limit(limits.LINE_CHARACTERS)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    width: int = 1  # how many cells most rows have
    escape: str | None = None
    padded: bool = False  # a space follows each delimiter

    def reader(self, lines: Iterable[str], *, strict: bool = True) -> "Reader":
        return csv.reader(
            lines,
            delimiter=self.delimiter.strip(WHOLE_LINES) or "\udfff",  # which no text holds
            quoting=csv.QUOTE_NONE if self.delimiter == WHOLE_LINES else csv.QUOTE_MINIMAL,
            escapechar=self.escape,
            skipinitialspace=self.padded,
            strict=strict,
        )


def read_delimited(
    blocks: Iterable[str],
    *,
    encoding: str,
    delimiter: str | None,
    is_header: IsHeader,
    on_bad_row: OnBadRow,
) -> tuple[str, Iterator[Row]]:
    """Return the delimiter and the rows, each with the number of its first line."""
    batches = _line_batches(blocks)
    first = [*chain.from_iterable(islice(batches, 2))]
    if first and (hint := _EXCEL_HINT.match(first[0])):
        first[0], delimiter = "\n", delimiter or hint[1]
    sample = [line for line in first if line.strip()][:_SAMPLE_LINES]
    if delimiter is None:
        delimiter = _guess_delimiter(sample, is_header)
    delimiter = _DELIMITER_NAMES.get(delimiter.lower(), delimiter)
    if len(delimiter) > 1 or delimiter in ('"', "\r", "\\"):
        raise InputError(f"“{delimiter}” cannot be a delimiter. Give one character, or “tab”.")
    dialect = _fit_dialect(sample, delimiter)
    return delimiter, _rows(chain([first], batches), dialect, encoding, on_bad_row)


def _line_batches(blocks: Iterable[str]) -> Iterator[list[str]]:
    rest, count = "", 0
    for block in blocks:
        lines = io.StringIO(rest + block.replace("\0", ""), newline="").readlines()
        if lines and len(lines[0]) > limits.LINE_CHARACTERS:
            raise InputError(
                f"Line {count + 1} is longer than the limit of {limits.LINE_CHARACTERS:,} "
                "characters. Check that the file is a table with one row to a line."
            )
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        count += len(lines)
        if lines:
            yield lines
    if rest:
        yield [rest]


def _sample_rows(sample: list[str], dialect: Dialect) -> list[list[str]]:
    try:
        return [row for row in dialect.reader(sample, strict=False) if "".join(row).strip()]
    except csv.Error:
        return []


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """Return the commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _guess_delimiter(sample: list[str], is_header: IsHeader) -> str:
    text = "".join(sample)
    scores = {}
    for delimiter in _DELIMITERS:
        rows = _sample_rows(sample, Dialect(delimiter))
        if not (regular := _usual_width(rows)[1]):
            continue
        share = regular / len(rows)
        is_punctuation = 2 * text.count(f"{delimiter} ") > text.count(delimiter)
        mostly_split = 2 * sum(len(row) > 1 for row in rows) >= len(rows)
        if any(len(row) > 1 and is_header(row) for row in rows[:10]):
            scores[delimiter] = 1 + share
        elif share >= 0.8 or (mostly_split and not is_punctuation):
            scores[delimiter] = share
    best = max(scores, key=scores.__getitem__, default=ONE_COLUMN)
    if sample and is_header([sample[0]]) and scores.get(best, 0) <= 1:
        return ONE_COLUMN
    return best


def _fit_dialect(sample: list[str], delimiter: str) -> Dialect:
    rows = _sample_rows(sample, Dialect(delimiter))
    width, _ = _usual_width(rows)
    full = next((row for row in rows if len(row) == width > 1), None)
    padded = full is not None and all(cell.startswith(" ") for cell in full[1:])
    doubled, escaped = (Dialect(delimiter, width, escape, padded) for escape in (None, "\\"))
    # Spark and MySQL write a quote inside a cell as \" and not as "".
    quoting = [line for line in sample if '\\"' in line and line.replace('\\"', "").count('"') == 2]
    if quoting and not _parses(quoting, doubled) and _parses(quoting, escaped):
        return escaped
    return doubled


def _parses(lines: list[str], dialect: Dialect) -> bool:
    try:
        return bool(list(dialect.reader(lines)))
    except csv.Error:
        return False


def _rows(
    batches: Iterator[list[str]], dialect: Dialect, encoding: str, on_bad_row: OnBadRow
) -> Iterator[Row]:
    lines: list[str] = []
    first_line = 1
    for batch in chain(batches, [[]]):
        lines += batch
        suspect = has_undecoded_bytes("".join(lines))
        done = 0
        while done < len(lines):
            start = done
            reader = dialect.reader(map(lines.__getitem__, range(start, len(lines))))
            try:
                for cells in reader:
                    end = start + reader.line_num
                    if end - done > 1:
                        if _swallows_rows(lines[done:end], dialect):
                            break
                        cells = [re.sub("\r+\n?", "\n", cell) for cell in cells]
                    if suspect and has_undecoded_bytes("".join(cells)):
                        on_bad_row(first_line + done, undecoded_reason(encoding))
                    else:
                        yield first_line + done, cells
                    done = end
                else:
                    break
            except csv.Error as error:
                if batch and "end of data" in str(error):
                    break  # the cell goes on in the next batch
            if literal := _literal_cells(lines[done], dialect):
                yield first_line + done, literal
            else:
                on_bad_row(first_line + done, _STRAY_QUOTE)
            done += 1
        first_line += done
        del lines[:done]


def _swallows_rows(lines: list[str], dialect: Dialect) -> bool:
    """Tell two stray quotes, with whole rows between them, from a text with line breaks."""
    if dialect.width == 1:
        return False
    rows = [line.split(dialect.delimiter) for line in lines if line.strip()]
    if len(rows) < 2 or any(len(row) < dialect.width for row in rows):
        return False
    # Prose has commas too, but not a number at the same place in each line.
    return dialect.delimiter == "\t" or any(
        all(re.fullmatch(r"\d[\d\s:./+TZ-]*", row[column]) for row in rows)
        for column in range(dialect.width)
    )


def _literal_cells(line: str, dialect: Dialect) -> list[str] | None:
    """Read a line whose quotes are part of its text, as in most tab-separated files."""
    line = storable(line.rstrip("\r\n"))
    cells = line.split(dialect.delimiter) if dialect.delimiter else [line]
    if len(cells) != dialect.width or (line.count('"') % 2 and dialect.delimiter != "\t"):
        return None
    return None if any(re.fullmatch('".*"', cell) for cell in cells) else cells
