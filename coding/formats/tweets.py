"""Read the tweets of an upload in batches, or preview how it would be read."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from coding.errors import InputError
from coding.formats.archive import Archive, tweet_members
from coding.formats.readers import PLAIN_TEXT, FileReader
from coding.formats.records import Batch, Preview, ReadOptions, Rejection
from coding.formats.rows import build_tweets
from coding.formats.sources import Source, open_sources
from coding.formats.times import TimeReader

_PREVIEW_ROWS = 10
_PREVIEW_BATCHES = 20
_TABLE_ENDINGS = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".parquet"}
_DATA_ENDINGS = {*_TABLE_ENDINGS, ".json", ".jsonl", ".ndjson", ".txt", ".dat", ""}
_DOCUMENTATION = re.compile(r"(^|/)(read.?me|licen[cs]e|codebook|changelog|citation)[^/]*$", re.I)


def read_tweets(path: Path | str, *, name: str, options: ReadOptions) -> Iterator[Batch]:
    """Stream an upload's tweets. `name` is what the user calls the file.

    Raises InputError, perhaps after some batches, if the file cannot be read, is ambiguous or
    holds no tweets.
    """
    return _Upload(Path(path), name, options).batches()


def preview(path: Path | str, *, name: str, options: ReadOptions) -> Preview:
    """Read the start of an upload. What other options could mend becomes `problem`."""
    upload = _Upload(Path(path), name, options, batches_ahead=_PREVIEW_BATCHES)
    read = Batch(name)
    problem = ""
    try:
        with closing(upload.batches()) as batches:
            for batch in islice(batches, _PREVIEW_BATCHES):
                read.tweets += batch.tweets
                read.rejections += batch.rejections
                read.warnings += batch.warnings
                if batch.tweets:
                    break
    except InputError as error:
        if not (upload.reader and upload.reader.found.mappable):
            raise
        problem = str(error)
    found = upload.reader.found if upload.reader else Preview()
    found.tweets, found.rejections = read.tweets[:_PREVIEW_ROWS], read.rejections[:_PREVIEW_ROWS]
    found.warnings, found.problem = read.warnings, problem
    return found


class _Upload:
    def __init__(
        self, path: Path, name: str, options: ReadOptions, batches_ahead: int | None = None
    ) -> None:
        self._path, self._name, self._options = path, name, options
        self._batches_ahead = batches_ahead
        self._warned: set[str] = set()
        self._warnings: list[str] = []
        self._position = 0
        self.reader: FileReader | None = None

    def batches(self) -> Generator[Batch, None, None]:
        has_tweets, first_rejection = False, None
        with open_sources(self._path, self._name) as sources:
            members = tweet_members(sources)
            archive = Archive.of(sources) if members else None
            members = members or self._data_files(sources)
            total, done = sum(source.size for source in members) or 1, 0
            for source in members:
                for batch in self._member_batches(source, archive, len(members) > 1):
                    has_tweets = has_tweets or bool(batch.tweets)
                    first_rejection = first_rejection or next(iter(batch.rejections), None)
                    batch.progress = (done + batch.progress * source.size) / total
                    batch.warnings, self._warnings = self._warnings, []
                    yield batch
                done += source.size
        if not has_tweets:
            raise InputError(_no_tweets(first_rejection))

    def _warn(self, subject: str, message: str) -> None:
        if subject not in self._warned:
            self._warned.add(subject)
            member = self.reader.source.member if self.reader else ""
            self._warnings.append(f"{member}: {message}" if member else message)

    def _data_files(self, sources: list[Source]) -> list[Source]:
        if len(sources) == 1:
            return sources
        is_data = [
            (source.ending in _DATA_ENDINGS or source.ending[1:].isdigit())
            and not _DOCUMENTATION.search(source.member)
            for source in sources
        ]
        others = [source.member for source, used in zip(sources, is_data, strict=True) if not used]
        if others:
            more = f" and {len(others) - 5:,} more" if len(others) > 5 else ""
            self._warn("members", f"Passed over in the zip: {', '.join(others[:5])}{more}.")
        chosen = [source for source, used in zip(sources, is_data, strict=True) if used]
        # Tables and JSON go first, to show whether loose text beside them is mere notes.
        return sorted(chosen, key=lambda source: source.ending in (".txt", ""))

    def _member_batches(
        self, source: Source, archive: Archive | None, among_others: bool
    ) -> Iterator[Batch]:
        previous = self.reader
        reader = self.reader = FileReader(source, self._options, self._warn, archive)
        times = TimeReader(self._options, lambda: self._time_cells(source), self._warn)
        try:
            with closing(reader.chunks()) as chunks:
                for chunk in () if among_others and not source.head.strip() else chunks:
                    if previous and previous.found.format != PLAIN_TEXT == reader.found.format:
                        self._warn(source.name, "It was passed over, as it seems to be notes.")
                        self.reader = previous
                        break
                    tweets, rejections = build_tweets(chunk, self._position, times, self._warn)
                    self._position += len(chunk.lines)
                    rejections = sorted(rejections + reader.rejections)
                    yield Batch(
                        source.name, tweets, rejections, reader.progress, [], reader.notices
                    )
                    reader.rejections, reader.notices = [], 0
        except InputError as error:
            if source.member:
                raise InputError(f"{source.member}: {error}") from error
            raise
        if not reader.found.format and previous:
            self.reader = previous
        yield Batch(source.name, [], reader.rejections, 1.0, [], reader.notices)

    def _time_cells(self, source: Source) -> Iterator[tuple[int, str]]:
        reader = FileReader(source, self._options, lambda subject, message: None)
        with closing(reader.chunks()) as chunks:
            for chunk in islice(chunks, self._batches_ahead):
                reader.rejections.clear()
                yield from zip(chunk.lines, chunk.of("created_at"), strict=True)


def _no_tweets(rejection: Rejection | None) -> str:
    if rejection:
        return f"The file holds no tweets. Line {rejection.line}, for one: {rejection.reason}"
    return "The file holds no tweets. Check that it is the right file, and whole."
