"""The values in a JSON file, one at a time and with their lines.

Lines, arrays, and indented objects one after another are all read by the same scanner. ijson
would stream too, but it knows no lines and cannot go on after a broken record.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from coding.errors import InputError
from coding.formats import limits
from coding.formats.cells import TOO_DEEP
from coding.formats.decoding import has_undecoded_bytes, undecoded_reason
from coding.formats.delimited import OnBadRow

# Twitter's personal archives are scripts that assign one array.
_ASSIGNMENT = r"(?:window\.YTD|Grailbird)\.[\w.]+\s*=\s*"
_START = re.compile(rf"""\s*(?:{_ASSIGNMENT}|"?\{{\s*\\?["'}}]|\[[\s\[]*(?:[{{"]|\]\s*$|$))""")
# Below a comment, or the rest of a record in whose middle a recording began.
_LATER_START = re.compile(r'(?:.*\n){1,5}?(?:\[\s*)?\{\s*"[^"\n]+": ?[\d"\[{tfn-]')
_SPACE = re.compile(r"(?:[\s,;\x1e]+|(?://|#|```).*\n)*+")
_NEXT_RECORD = re.compile(r"\n(?=\S)(?![\]}])")
_LIST_MEMBER = re.compile(r'"(statuses|results|tweets|posts|feed|items|records)"\s*:\s*\[')
# Half an emoji, which orjson refuses, is no obstacle to the standard library.
_DECODER = json.JSONDecoder(strict=False)


def looks_like_json(head: bytes) -> bool:
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    return bool(_START.match(text) or _LATER_START.match(text))


class _BrokenError(Exception):
    def __init__(self, line: int, detail: str, *, at_end: bool) -> None:
        self.line, self.detail, self.at_end = line, detail, at_end


class _TooLargeError(InputError):
    pass


class JsonScanner:
    def __init__(self, blocks: Iterator[str], encoding: str, on_bad_row: OnBadRow) -> None:
        self._blocks, self._encoding, self._on_bad_row = blocks, encoding, on_bad_row
        self._text, self._at, self._line = "", 0, 1
        self._has_bad_bytes = False
        self.in_array = False

    def values(self) -> Iterator[tuple[int, Any]]:
        """Give each top-level value, or its items if it is an array."""
        self._peek()
        if assignment := re.compile(_ASSIGNMENT).match(self._text, self._at):
            self._advance(assignment.end())
        while start := self._peek():
            line, self.in_array = self._line, start == "["
            try:
                if self.in_array:
                    yield from self._items()
                else:
                    yield from self._record()
            except _BrokenError as broken:
                if self.in_array and not broken.at_end and not self._rest_is_lines(line):
                    raise InputError(
                        f"The JSON is broken on line {broken.line} ({broken.detail}). "
                        "Mend it there, or save the file again."
                    ) from None
                cause = "The file ends in the middle of it" if broken.at_end else "It is not JSON"
                self._on_bad_row(self._line, f"{cause} ({broken.detail}).")
                self._skip_record()

    def _rest_is_lines(self, array_line: int) -> bool:
        """Tell a broken page among lines of pages from a file that is one broken array."""
        return array_line == self._line > 1

    def _record(self) -> Iterator[tuple[int, Any]]:
        try:
            yield from self._value(whole_line=True)
        except _TooLargeError:
            # One object around a huge list of tweets: go through the list and drop the rest.
            member = _LIST_MEMBER.search(self._text, self._at, self._at + 10_000)
            if member is None:
                raise
            self._advance(member.end() - 1)
            yield from self._items()
            while (start := self._peek()) not in ("}", ""):
                if start == ":":
                    self._advance(self._at + 1)
                else:
                    list(self._value())
            self._advance(self._at + 1)

    def _items(self) -> Iterator[tuple[int, Any]]:
        self._advance(self._at + 1)
        while self._peek() != "]":
            yield from self._value()
        self._advance(self._at + 1)

    def _value(self, *, whole_line: bool = False) -> Iterator[tuple[int, Any]]:
        line = self._line
        value, end = (whole_line and self._parse_line()) or self._parse()
        is_bad = self._has_bad_bytes and has_undecoded_bytes(self._text[self._at : end])
        self._advance(end)
        if isinstance(value, str) and value.startswith('{"'):
            with suppress(ValueError, RecursionError):  # a script encoded the record twice
                value = _DECODER.decode(value)
        if is_bad:
            self._on_bad_row(line, undecoded_reason(self._encoding))
        else:
            yield line, value

    def _parse_line(self) -> tuple[Any, int] | None:
        end = self._text.find("\n", self._at, self._at + limits.LINE_CHARACTERS // 10)
        try:
            return (orjson.loads(self._text[self._at : end]), end) if end > 0 else None
        except orjson.JSONDecodeError:
            return None

    def _parse(self) -> tuple[Any, int]:
        while True:
            try:
                return _DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise InputError(TOO_DEEP) from None
            except json.JSONDecodeError as error:
                rest = self._text[error.pos : error.pos + 20]
                is_cut = error.msg.startswith("Unterminated") or len(rest) < 20
                line = self._line + self._text.count("\n", self._at, error.pos)
                if is_cut and len(self._text) - self._at > limits.JSON_VALUE_CHARACTERS:
                    raise _TooLargeError(
                        f"The JSON record on line {self._line} is longer than the limit of "
                        f"{limits.JSON_VALUE_CHARACTERS:,} characters. Save it with one tweet "
                        "to a line, or as one array of tweets."
                    ) from None
                if not (is_cut and self._read_more()):
                    detail = re.sub(r"( starting)? at$", "", error.msg.lower())
                    at_end = is_cut and ("Unterminated" in error.msg or not set(rest) & set("]}"))
                    raise _BrokenError(line, detail, at_end=at_end) from None
            except ValueError:
                raise _BrokenError(self._line, "a number is too long", at_end=False) from None

    def _skip_record(self) -> None:
        while not (found := _NEXT_RECORD.search(self._text, self._at)):
            self._advance(max(self._at, len(self._text) - 1))
            if not self._read_more():
                self._advance(len(self._text))
                return
        self._advance(found.end())

    def _peek(self) -> str:
        """Pass over white space and commas, and return the next character, if any."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._advance(space.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        """Double what is pending, so that a long record is parsed only a few times over."""
        parts, size = [self._text[self._at :]], 0
        for block in self._blocks:
            block = block.replace("\0", "")
            parts.append(block if "\n" in block else re.sub("\r(?!$)", "\n", block))
            size += len(block)
            if size > min(len(parts[0]), limits.JSON_VALUE_CHARACTERS - len(parts[0])) and size:
                break
        if size:
            self._text, self._at = "".join(parts), 0
            self._has_bad_bytes = has_undecoded_bytes(self._text)
        return size > 0
