"""The tweets of a file as the database takes them, and as is quick to send between processes."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from coding.formats.ahead import ahead
from coding.formats.identity import identity
from coding.formats.records import Batch, ReadOptions, TweetRow

FIELDS = (
    *("identity", "source_id", "text", "created_at", "author", "lang", "is_retweet"),
    *("retweet_of", "reply_to", "quote_of", "place", "latitude", "longitude", "columns"),
)
_WORTH_A_PROCESS = 2_000_000  # bytes

Rows = list[list[Any]]  # each by FIELDS


def batches(
    path: Path, *, name: str, options: ReadOptions, file_hash: str
) -> Generator[tuple[Batch, Rows]]:
    """Each batch, with its tweets taken out. A large file is read while these are being stored."""
    read = partial(_read, path, name, options, file_hash)
    with closing(ahead(read) if path.stat().st_size > _WORTH_A_PROCESS else read()) as found:
        for batch, rows in found:
            yield batch, orjson.loads(rows)


def _read(
    path: Path, name: str, options: ReadOptions, file_hash: str
) -> Generator[tuple[Batch, bytes]]:
    """The rows as JSON, which takes a fifth of the time of pickling them."""
    from coding.formats import tweets

    for batch in tweets.read_tweets(path, name=name, options=options):
        yield (
            replace(batch, tweets=[]),
            orjson.dumps([_values(row, file_hash) for row in batch.tweets]),
        )


def _values(row: TweetRow, file_hash: str) -> list[Any]:
    time = row.created_at and row.created_at.isoformat(" ", "seconds")  # as exports have it
    return [
        identity(row, file_hash), row.source_id, row.text, time, row.author, row.lang,
        int(row.is_retweet), row.retweet_of, row.reply_to, row.quote_of, row.place,
        row.latitude, row.longitude, row.columns,
    ]  # fmt: skip
