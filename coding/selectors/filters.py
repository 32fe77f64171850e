"""The one definition of a filter, for tables, samples, analyses, exports and the API."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from functools import partial
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qs, urlencode

from django.db.models import Case, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Lower
from django.db.models.lookups import (
    Exact,
    GreaterThanOrEqual,
    In,
    IRegex,
    LessThanOrEqual,
    Regex,
)

from coding import search
from coding.errors import InputError
from coding.formats.values import read_language
from coding.models import Project, Tweet, search_index
from coding.models.tweets import HAS_AUTHOR, Ending
from coding.selectors import columns, corpus

MAX_VALUES, MAX_LENGTH = 50, 2000
TESTS = {
    "is": "is",
    "is_not": "is not",
    "contains": "contains",
    "at_least": "is at least",
    "at_most": "is at most",
}
RETWEETS = {"": "With retweets", "without": "Without retweets", "only": "Only retweets"}
_NUMBER = r"^-?[0-9]{1,30}(\.[0-9]{1,30})?$"


class SearchNotReady(InputError):
    pass


class Condition(NamedTuple):
    column: str
    test: str
    value: str


@dataclass(frozen=True)
class TweetFilter:
    """Its stored form is that of a query string: each name with a list of values."""

    search: str = ""
    lang: list[str] = field(default_factory=list)
    author: list[str] = field(default_factory=list)
    since: date | None = None
    until: date | None = None
    retweets: str = ""
    box: list[float] = field(default_factory=list)  # west, south, east, north
    conditions: list[Condition] = field(default_factory=list)

    @classmethod
    def parse(cls, given: Mapping[str, Sequence[str]]) -> Self:
        for name, values in given.items():
            if len(values) > MAX_VALUES or any(len(v) > MAX_LENGTH or "\0" in v for v in values):
                raise InputError(
                    f"“{name}” takes at most {MAX_VALUES} values of {MAX_LENGTH:,} characters."
                )

        def one(name: str) -> str:
            return " ".join(given.get(name, [])).strip()

        def many(name: str) -> list[str]:
            return one(name).replace(",", " ").split()

        if one("retweets") not in RETWEETS:
            raise InputError("“retweets” is either “without” or “only”.")
        authors = ",".join(given.get("author", [])).split(",")
        return cls(
            search=one("search"),
            lang=many("lang"),
            author=[bare for name in authors if (bare := name.strip().removeprefix("@"))],
            since=_day(one("since")),
            until=_day(one("until")),
            retweets=one("retweets"),
            box=_box(many("box")),
            conditions=_conditions(given),
        )

    @classmethod
    def from_query_string(cls, query: str) -> Self:
        """Strictly: a misspelt name would otherwise select everything."""
        given = parse_qs(query, keep_blank_values=True)
        if unknown := set(given) - set(PARAMETERS):
            raise InputError(f"A filter has no “{min(unknown)}”. It has {', '.join(PARAMETERS)}.")
        return cls.parse(given)

    def as_parameters(self) -> dict[str, list[str]]:
        parameters = {
            name: [", ".join(map(str, value)) if isinstance(value, list) else str(value)]
            for name, value in vars(self).items()
            if value and name != "conditions"
        }
        if self.conditions:
            parts = map(list, zip(*self.conditions, strict=True))
            parameters |= dict(zip(Condition._fields, parts, strict=True))
        return parameters

    @property
    def query_string(self) -> str:
        return urlencode(self.as_parameters(), doseq=True)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def tweets(self, project: Project) -> QuerySet[Tweet]:
        """In import order."""
        found = corpus.tweets(project).filter(*(test for test, _ in self._parts(project)))
        # No index serves these. Without a bound, SQLite would read the table once per language.
        return found.filter(pk__gt=0) if self.conditions or self.box else found

    def current_tweets(self, project: Project) -> QuerySet[Tweet]:
        """For what is kept, such as a sample or a file: never by labels that are out of date."""
        columns.require_current(project, [condition.column for condition in self.conditions])
        return self.tweets(project)

    def describe(self, project: Project) -> list[str]:
        return [words for _, words in self._parts(project)]

    def _parts(self, project: Project) -> Iterator[tuple[Any, str]]:
        if self.search:
            query = searched(project, self.search)
            yield search_index.matching(query), f"the text matches {self.search}"
        if self.lang:
            languages = {*self.lang, *(read_language(name) or name for name in self.lang)}
            yield Q(lang__in=languages), f"the language is {' or '.join(self.lang)}"
        if self.author:
            yield _by_one_of(self.author), f"the author is {' or '.join(self.author)}"
        if self.since:
            start = datetime.combine(self.since, time.min, UTC)
            yield Q(created_at__gte=start), f"the day is {self.since} or later"
        if self.until:
            end = datetime.combine(self.until, time.max, UTC)
            yield Q(created_at__lte=end), f"the day is {self.until} or earlier"
        if self.retweets:
            only = self.retweets == "only"
            yield Q(is_retweet=only), "it is a retweet" if only else "it is no retweet"
        if self.box:
            west, south, east, north = self.box
            edges = Q(longitude__gte=west), Q(longitude__lte=east)
            across = edges[0] & edges[1] if west <= east else edges[0] | edges[1]  # the date line
            words = f"it lies between longitude {west} and {east}, latitude {south} and {north}"
            yield across & Q(latitude__range=(south, north)), words
        if self.conditions:
            yield from _column_parts(self.conditions, columns.of(project))


PARAMETERS = ("search", "lang", "author", "since", "until", "retweets", "box", *Condition._fields)


def searched(project: Project, text: str) -> search.Query:
    query = search.parse(text)
    if not corpus.is_searchable(project):
        raise SearchNotReady("Search will work as soon as the new tweets are indexed.")
    return query


def _by_one_of(authors: list[str]) -> Q:
    # SQLite lower-cases ASCII only, so other names are matched as typed.
    lowered = [name.lower() for name in authors]
    exactly = Q(In(Lower("author"), lowered)) | Q(author__in=authors)
    return _ending_like({*authors, *lowered}) & exactly


def _ending_like(authors: Iterable[str]) -> Q:
    """What the index of authors can narrow a search to."""
    return HAS_AUTHOR & Q(In(Ending("author"), [Ending(Value(name)) for name in authors]))


def _column_parts(
    conditions: list[Condition], known: dict[str, columns.TweetColumn]
) -> Iterator[tuple[Any, str]]:
    alternatives: dict[str, list[str]] = {}  # a column cannot be two things, so these mean "or"
    for key, test, value in conditions:
        column = columns.pick(known, key)
        if test == "is":
            alternatives.setdefault(column.key, []).append(value)
        else:
            passes = partial(_TESTS[test], value=value)
            words = f"{column.name} {TESTS[test]} {_quoted(value)}"
            yield column.where(passes, may_be_empty=_may_be_empty(test, value)), words
    for key, values in alternatives.items():
        words = f"{known[key].name} is {' or '.join(map(_quoted, values))}"
        is_one = known[key].where(partial(In, rhs=values), may_be_empty="" in values)
        is_indexed = key == "author" and all(values)
        yield (Q(is_one) & _ending_like(values) if is_indexed else is_one), words


def _as_number(text: Any) -> Case:
    return Case(When(Regex(text, _NUMBER), then=Cast(text, FloatField())))


_TESTS: dict[str, Callable[..., Any]] = {
    "is_not": lambda text, value: ~Q(Exact(text, value)),
    "contains": lambda text, value: IRegex(text, re.escape(value)),
    "at_least": lambda text, value: GreaterThanOrEqual(_as_number(text), _number(value)),
    "at_most": lambda text, value: LessThanOrEqual(_as_number(text), _number(value)),
}


def _may_be_empty(test: str, value: str) -> bool:
    return {"is_not": bool(value), "contains": not value, "at_least": False, "at_most": False}[test]


def _quoted(value: str) -> str:
    return f"“{value}”" if value else "empty"


def _conditions(given: Mapping[str, Sequence[str]]) -> list[Condition]:
    keys, values = given.get("column", []), given.get("value", [])
    tests = given.get("test", ["is"] * len(keys))
    if not len(keys) == len(tests) == len(values) or not set(tests) <= set(TESTS):
        raise InputError(f"Each “column” needs a “value” and a “test”: {', '.join(TESTS)}.")
    return [Condition(*row) for row in zip(keys, tests, values, strict=True) if row[0]]


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(f"“{text}” is no day. Write it as 2021-04-17.") from None


def _number(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise InputError(f"“{text}” is no number.")


def _box(parts: list[str]) -> list[float]:
    box = [_number(part) for part in parts]
    if box and not (
        len(box) == 4 and -90 <= box[1] <= box[3] <= 90 and max(map(abs, box[::2])) <= 180
    ):
        raise InputError("An area is west, south, east and north in degrees: 2.5, 49.5, 6.4, 51.5.")
    return box
