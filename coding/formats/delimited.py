"""Delimited text to rows of cells, without letting a stray quote swallow any."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

from coding.errors import InputError
from coding.formats import limits
from coding.formats.decoding import has_undecoded_bytes, undecoded_reason
from coding.formats.dialects import Dialect, IsHeader, find_dialect

Row = tuple[int, list[str]]
OnBadRow = Callable[[int, str], None]

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\r?$', re.IGNORECASE)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")
_SAMPLE_LINES = 1000
_STRAY_QUOTE = 'A quotation mark is not closed. Close it, or double it ("") if it is text.'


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
    if len(_CONTROL.findall(text := "".join(sample))) > 10 + len(text) / 25:
        raise InputError(
            f"The file is not text in {encoding}. If it is a table, choose its encoding or save "
            "it again as CSV or xlsx."
        )
    dialect = find_dialect(sample, delimiter, is_header)
    return dialect.delimiter, _rows(chain([first], batches), dialect, encoding, on_bad_row)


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
                    if end - done > 1 and not dialect.is_exact:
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
    return dialect.delimiter == "\t" or any(map(_runs_on, zip(*rows, strict=False)))


def _runs_on(cells: tuple[str, ...]) -> bool:
    """Prose has commas too, but no ids, times or row numbers at the same place in each line."""
    if not all(re.fullmatch(r"[0-9][0-9 :./+TZ-]{0,40}", cell) for cell in cells):
        return False
    if all(len(cell) == len(cells[0]) > 4 for cell in cells):
        return True
    return all(map(str.isdigit, cells)) and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


def _literal_cells(line: str, dialect: Dialect) -> list[str] | None:
    """Read a line whose quotes are part of its text, as in most tab-separated files."""
    line = line.rstrip("\r\n")
    if len(line) > limits.LINE_CHARACTERS or has_undecoded_bytes(line):
        return None
    cells = line.split(dialect.delimiter) if dialect.delimiter else [line]
    if len(cells) != dialect.width or (line.count('"') % 2 and dialect.delimiter != "\t"):
        return None
    return None if any(re.fullmatch('".*"', cell) for cell in cells) else cells
