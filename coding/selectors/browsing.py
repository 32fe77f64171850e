"""The tweets that a table pages through, by the quickest way that is right."""

from itertools import pairwise
from typing import Any

from django.db import connection
from django.db.models import Count, Max, Min, OuterRef, QuerySet, Subquery

from coding import search
from coding.models import ColumnValue, Import, Participant, Project, Tweet, search_index
from coding.models.by_sql import built_once
from coding.selectors import blindness, corpus
from coding.selectors.columns import TweetColumn
from coding.selectors.filters import TweetFilter, searched

_FEW = 1000


def keys(project: Project, tweet_filter: TweetFilter, blind_queues: list[Participant]) -> Any:
    """Something to count and slice. With keys alone, the database skips rows inside an index."""
    is_plain = tweet_filter == TweetFilter(search=tweet_filter.search) and not blind_queues
    span = _own_span(project) if is_plain else None
    if is_plain and not tweet_filter.search:
        size = corpus.size(project)
        return span if span and len(span) == size else _Many(corpus.tweets(project), size)
    if span and not (query := searched(project, tweet_filter.search)).excluded:
        # Ten times faster for a common word, as no hit has to be looked up among the tweets.
        return _Hits(query, span)
    return _keys_of(blindness.without_own_tweets(tweet_filter.tweets(project), blind_queues))


def _keys_of(tweets: QuerySet[Tweet]) -> Any:
    # Asked for in order, a few tweets would be sought among all, whatever index the filter has.
    some = list(tweets.order_by().values_list(*corpus.IMPORT_ORDER)[: _FEW + 1])
    if len(some) <= _FEW:
        return [pk for _, pk in sorted(some)]
    found = tweets.aggregate(n=Count("*"), first=Min("pk", default=0), last=Max("pk", default=0))
    return _Many(tweets.filter(pk__range=(found["first"], found["last"])), found["n"])


def with_cells(keys: list[int], shown: list[TweetColumn]) -> list[tuple[Tweet, dict[str, str]]]:
    """Each tweet with its cells by key: those of these columns, and those from its file."""
    # One look-up for all that are stored, as fifty subqueries take long to put together.
    stored = {column.stored_in: column.key for column in shown if column.stored_in}
    cells = {pk: dict.fromkeys((column.key for column in shown), "") for pk in keys}
    if stored:
        values = ColumnValue.objects.filter(column__in=stored, tweet__in=keys)
        for tweet, column, value in values.values_list("tweet", "column", "value"):
            cells[tweet][stored[column]] = value
    others = {column.key: column.text for column in shown if not column.stored_in}
    tweets = Tweet.objects.filter(pk__in=keys).order_by(*corpus.IMPORT_ORDER).annotate(**others)
    return [
        (tweet, cells[tweet.pk] | {key: getattr(tweet, key) for key in others} | tweet.columns)
        for tweet in tweets
    ]


class _Many:
    """A page is sought from the nearer end."""

    def __init__(self, tweets: QuerySet[Tweet], count: int) -> None:
        self._keys, self._count = tweets.values_list("pk", flat=True), count

    def count(self) -> int:
        return self._count

    def __getitem__(self, part: slice) -> list[int]:
        if part.start <= self._count // 2:
            return list(self._keys[part])
        return list(self._keys.reverse()[self._count - part.stop : self._count - part.start])[::-1]


class _Hits:
    def __init__(self, query: search.Query, span: range) -> None:
        found = search_index.hits(query.required)
        self._sql = f"{found.sql} AND rowid BETWEEN %s AND %s"
        self._parameters = [*found.params, span[0], span[-1]]

    def count(self) -> int:
        return self._fetch(f"SELECT count(*) FROM ({self._sql}) AS hits")[0]

    def __getitem__(self, part: slice) -> list[int]:
        limits = part.stop - part.start, part.start
        return self._fetch(f"{self._sql} ORDER BY rowid LIMIT %s OFFSET %s", *limits)

    def _fetch(self, sql: str, *more: int) -> list[int]:
        with connection.cursor() as cursor:
            cursor.execute(sql, [*self._parameters, *more])
            return [value for (value,) in cursor]


@built_once
def _ends_of_imports() -> QuerySet[Import, Any]:
    in_import = Tweet.objects.filter(imported_in=OuterRef("pk")).values("pk")
    ends = (Subquery(in_import.order_by(order)[:1]) for order in ("pk", "-pk"))
    return Import.objects.values_list("pk", *ends)


def _own_span(project: Project) -> range | None:
    """The keys of the project's tweets, if they are in import order with no others between."""
    spans = {pk: (low, high) for pk, low, high in _ends_of_imports() if low}
    own = [spans.pop(pk) for pk in corpus.import_ids(project) if pk in spans]
    if not own or any(one[1] > other[0] for one, other in pairwise(own)):
        return None
    first, last = own[0][0], own[-1][1]
    if any(low < last and high > first for low, high in spans.values()):
        return None
    return range(first, last + 1)
