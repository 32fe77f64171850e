"""Every column of a project, whatever its kind, as an expression that gives text."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import (
    Case,
    Count,
    Exists,
    Expression,
    F,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Substr
from django.db.models.lookups import In

from coding.errors import InputError
from coding.models import Column, ColumnValue, Project, Tweet
from coding.selectors import corpus


@dataclass(frozen=True)
class TweetColumn:
    key: str
    name: str
    text: F | Expression  # "" where a tweet has no value
    origin: str  # the key of the column that its values come from in the end
    kind: str = "field"
    holds_answers: bool = False  # of coders, so that no coder may be shown it


class _Cell(Func):
    """Django's own JSON look-up would read the text "1" as a number on SQLite."""

    template = "(%(expressions)s ->> '%(key)s')"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "json_extract(%(expressions)s, '$.%(key)s')"
        return self.as_sql(compiler, connection, template=template, **extra)


def _or_empty(text: Expression | Subquery) -> Coalesce:
    return Coalesce(text, Value(""), output_field=TextField())


def _time_to(characters: int) -> Coalesce:
    return _or_empty(Substr(Cast("created_at", TextField()), 1, characters))


_FIELDS = [
    TweetColumn("lang", "Language", F("lang"), "lang"),
    TweetColumn("author", "Author", F("author"), "author"),
    TweetColumn("time", "Time (UTC)", _time_to(16), "time"),
    TweetColumn("day", "Day (UTC)", _time_to(10), "time"),
    TweetColumn("place", "Place", F("place"), "place"),
    TweetColumn(
        "is_retweet",
        "Retweet",
        Case(When(is_retweet=True, then=Value("yes")), default=Value("no")),
        "is_retweet",
    ),
    TweetColumn("id", "Tweet id", F("source_id"), "id"),
]


def of(project: Project) -> dict[str, TweetColumn]:
    """By key: the fields of every tweet, then the project's own columns."""
    found = {column.key: column for column in _FIELDS}
    in_use = Exists(corpus.imports(project).filter(columns=OuterRef("pk")))
    for column in project.columns.filter(Q(in_use) | ~Q(kind=Column.Kind.ORIGINAL)):
        key = origin = column.key
        holds_answers = column.kind == Column.Kind.COMPUTED
        text: Expression
        if column.kind == Column.Kind.ORIGINAL:
            text = _or_empty(_Cell("columns", key=key, output_field=TextField()))
        elif column.kind == Column.Kind.COMPUTED:
            values = ColumnValue.objects.filter(column=column, tweet=OuterRef("pk"))
            text = _or_empty(Subquery(values.values("value")))
        elif source := found.get(column.recipe["source"]):
            text = _regrouped(source, column.recipe["mapping"], column.recipe["otherwise"])
            origin, holds_answers = source.origin, source.holds_answers
        else:  # its source left with an import that was undone
            continue
        found[key] = TweetColumn(key, column.name, text, origin, column.kind, holds_answers)
    return found


def pick(columns: dict[str, TweetColumn], key_or_name: str) -> TweetColumn:
    named = (column for column in columns.values() if column.name == key_or_name)
    if column := columns.get(key_or_name) or next(named, None):
        return column
    raise InputError(f"This project has no column “{key_or_name}”.")


def value_counts(tweets: QuerySet[Tweet], column: TweetColumn, *, most: int) -> dict[str, int]:
    """The commonest values first."""
    counted = tweets.values_list(column.text).annotate(n=Count("*")).order_by("-n")
    return dict(sorted(counted[:most], key=lambda row: (-row[1], row[0])))


def _regrouped(source: TweetColumn, mapping: dict[str, str], otherwise: str | None) -> Case:
    groups = defaultdict(list)
    for old, new in mapping.items():
        groups[new].append(old)
    return Case(
        *(When(In(source.text, olds), then=Value(new)) for new, olds in groups.items()),
        default=source.text if otherwise is None else Value(otherwise),
        output_field=TextField(),
    )
