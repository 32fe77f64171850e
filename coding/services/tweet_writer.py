"""Stores the rows of one import, leaving out tweets that the project has already."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import batched, chain, islice
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike, NDArray

from coding.formats.identity import MOST_LOOSE_COMPARISONS, same_text
from coding.formats.storing import FIELDS, Rows
from coding.models import Import, Tweet
from coding.models.bulk import insert_rows
from coding.selectors import corpus
from coding.services.columns import original_key

_COLUMNS = (*FIELDS, "imported_in_id")
_IDENTITY, _TEXT, _CELLS = map(FIELDS.index, ("identity", "text", "columns"))

# Where a text is kept: a row about to be inserted, the key of one of this import's tweets, or
# None for a tweet of an earlier import, which may have been coded and is never changed.
Home = list[Any] | int | None


@dataclass
class Prepared:
    rows: Rows = field(default_factory=list)
    fuller_texts: dict[int, str] = field(default_factory=dict)


class TweetWriter:
    """`prepare` does the slow part, so that `write` holds the database only briefly."""

    def __init__(self, pending: Import) -> None:
        self.added = self.duplicates = 0
        self._import, self._import_id = pending, pending.pk
        self._column_keys: dict[str, str] = {}
        self._written_keys: list[int] = []
        self._last_pk = 0
        self._known = _KnownTweets()
        stored = corpus.tweets(pending.project).values_list("identity", "pk").iterator(10_000)
        self._known.add(*np.fromiter(chain.from_iterable(stored), np.int64).reshape(-1, 2).T)

    def prepare(self, rows: Rows) -> Prepared:
        """Completes the new rows in place, to have all of `_COLUMNS`."""
        texts_by_key = self._stored_texts([row[_IDENTITY] for row in rows])
        prepared = Prepared()
        for row in rows:
            text, texts = row[_TEXT], texts_by_key[row[_IDENTITY]]
            twin = _twin(text, texts) if texts else None
            if twin is None:
                texts[text] = row
                row[_CELLS] = self._as_json(row[_CELLS]) if row[_CELLS] else "{}"
                row.append(self._import_id)
                prepared.rows.append(row)
                continue
            self.duplicates += 1
            if len(text) > len(twin) and (home := texts[twin]) is not None:
                texts[text] = texts.pop(twin)
                if isinstance(home, int):
                    prepared.fuller_texts[home] = text
                else:
                    home[_TEXT] = text
        return prepared

    def write(self, prepared: Prepared) -> None:
        insert_rows(Tweet._meta.db_table, _COLUMNS, prepared.rows)
        for pk, text in prepared.fuller_texts.items():
            Tweet.objects.filter(pk=pk).update(text=text)
        self.added += len(prepared.rows)
        self._written_keys = [row[_IDENTITY] for row in prepared.rows]

    def _stored_texts(self, keys: list[int]) -> defaultdict[int, dict[str, Home]]:
        if self._written_keys:
            written = self._import.tweets.filter(pk__gt=self._last_pk).order_by("pk")
            pks = list(written.values_list("pk", flat=True))
            self._known.add(self._written_keys, pks)
            self._last_pk = pks[-1]
            self._written_keys = []
        found: defaultdict[int, dict[str, Home]] = defaultdict(dict)
        for some in batched(self._known.find(keys), 10_000):
            stored = Tweet.objects.filter(pk__in=some).order_by("pk")
            for pk, key, text, home in stored.values_list("pk", "identity", "text", "imported_in"):
                found[key][text] = pk if home == self._import.pk else None
        return found

    def _as_json(self, cells: dict[str, str]) -> str:
        keys = self._column_keys
        by_key = {keys.get(name) or self._new_key(name): cell for name, cell in cells.items()}
        return orjson.dumps(by_key).decode()

    def _new_key(self, name: str) -> str:
        key = self._column_keys[name] = original_key(self._import.project, self._import, name)
        return key


def _twin(text: str, texts: dict[str, Home]) -> str | None:
    if text in texts:
        return text
    return next((t for t in islice(texts, MOST_LOOSE_COMPARISONS) if same_text(t, text)), None)


class _KnownTweets:
    """Identity to primary key in 16 bytes a tweet.

    A database index on these random keys would be rewritten almost whole by every batch.
    """

    def __init__(self) -> None:
        self._runs: list[NDArray[np.int64]] = []  # each a row of sorted keys over one of pks

    def add(self, keys: ArrayLike, pks: ArrayLike) -> None:
        run = np.array([keys, pks], np.int64)
        # Only runs of like size are merged, or each batch would copy all before it.
        while self._runs and self._runs[-1].shape[1] <= run.shape[1]:
            run = np.hstack([self._runs.pop(), run])
        self._runs.append(run.take(run[0].argsort(kind="stable"), axis=1))

    def find(self, keys: list[int]) -> list[int]:
        wanted, found = np.array(sorted(set(keys)), np.int64), []
        for known, pks in self._runs:
            starts, ends = known.searchsorted(wanted), known.searchsorted(wanted, "right")
            hit = starts < ends
            for start, end in zip(starts[hit].tolist(), ends[hit].tolist(), strict=True):
                found += pks[start:end].tolist()
        return found
