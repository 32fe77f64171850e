"""Every column of a project, whatever its kind, as an expression that gives text."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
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
from coding.models.by_sql import built_once
from coding.selectors import corpus, decisions

# Part of a column's name, so that every filter, sample and export that uses it says so.
_PARTIAL = " (some tweets)"

_DERIVED = (Column.Kind.RECODED, Column.Kind.MACHINE)


@dataclass(frozen=True)
class TweetColumn:
    key: str
    name: str
    text: F | Expression  # "" where a tweet has no value
    origin: str  # the key of the column that its values come from in the end
    kind: str = "field"
    rounds: tuple[int, ...] = ()  # whose answers it was computed from
    inputs: str = ""  # `decisions.project_fingerprint` at that time
    machine: int | None = None  # the machine's column that it is, or that it regroups
    is_partial: bool = False  # that machine has not been applied to every tweet
    stored_in: int | None = None  # its own id, if its values are kept in ColumnValue

    @property
    def given_name(self) -> str:
        return self.name.removesuffix(_PARTIAL) if self.is_partial else self.name

    @property
    def is_derived(self) -> bool:
        """Made here from the tweets, without people's answers."""
        return self.kind in _DERIVED

    @property
    def holds_answers(self) -> bool:
        return self.kind == Column.Kind.COMPUTED

    def where(self, passes: Callable[[Any], Any], *, may_be_empty: bool) -> Any:
        """A test for tweets. If only those with a stored value can pass, no other is looked at."""
        if may_be_empty or self.stored_in is None:
            return passes(self.text)
        values = ColumnValue.objects.filter(passes(F("value")), column=self.stored_in)
        return Q(pk__in=values.values("tweet"))


class _Cell(Func):
    """Django's own JSON look-up would read the text "1" as a number on SQLite."""

    template = "(%(expressions)s ->> '%(key)s')"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "json_extract(%(expressions)s, '$.%(key)s')"
        return self.as_sql(compiler, connection, template=template, **extra)


_EMPTY = Value("", output_field=TextField())


def _or_empty(text: Expression | Subquery) -> Coalesce:
    return Coalesce(text, Value(""), output_field=TextField())


def _time_to(characters: int) -> Coalesce:
    return _or_empty(Substr(Cast("created_at", TextField()), 1, characters))


DAY = TweetColumn("day", "Day (UTC)", _time_to(10), "time")
_FIELDS = [
    TweetColumn("lang", "Language", F("lang"), "lang"),
    TweetColumn("author", "Author", F("author"), "author"),
    TweetColumn("time", "Time (UTC)", _time_to(16), "time"),
    DAY,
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
    imports = cache(partial(corpus.import_ids, project))
    own = [
        Column(pk=pk, name=name, kind=kind, recipe=json.loads(recipe))
        for pk, name, kind, recipe in _visible(project.pk)
    ]
    # A machine's newest column is younger than those that regroup it.
    for column in sorted(own, key=lambda each: each.kind == Column.Kind.RECODED):
        key = origin = column.key
        text: Expression
        machine, is_partial, stored_in = None, False, None
        if column.kind == Column.Kind.MACHINE:
            machine, origin = column.pk, column.recipe.get("origin", key)
            is_partial = not set(imports()) <= set(column.recipe.get("covers", imports()))
        if column.kind == Column.Kind.ORIGINAL:
            text = _or_empty(_Cell("columns", key=key, output_field=TextField()))
        elif column.kind in (Column.Kind.COMPUTED, Column.Kind.MACHINE):
            text, stored_in = _stored_text(column.pk), column.pk
        elif source := found.get(column.recipe["source"]):
            text = _regrouped(source, column.recipe["mapping"], column.recipe["otherwise"])
            origin, machine, is_partial = source.origin, source.machine, source.is_partial
            if machine and is_partial:  # “everything else” is no label for what it never saw
                text = Case(When(Exists(own_value(machine)), then=text), default=_EMPTY)
        else:  # its source left with an import that was undone
            continue
        rounds, inputs = tuple(column.recipe.get("rounds", ())), column.recipe.get("inputs", "")
        name = column.name + _PARTIAL * is_partial
        found[key] = TweetColumn(
            key, name, text, origin, column.kind, rounds, inputs, machine, is_partial, stored_in
        )
    return found


@built_once
def _visible(project_id: int) -> QuerySet[Column, Any]:
    in_use = Exists(corpus.imports(project_id).filter(columns=OuterRef("pk")))
    whole = Column.objects.filter(project=project_id).exclude(kind=Column.Kind.DRAFT)
    visible = whole.filter(Q(in_use) | ~Q(kind=Column.Kind.ORIGINAL))
    return visible.values_list("pk", "name", "kind", Cast("recipe", TextField()))


def own_value(column_id: int) -> QuerySet[ColumnValue]:
    """A subquery of a query on tweets."""
    return ColumnValue.objects.filter(column=column_id, tweet=OuterRef("pk"))


@lru_cache(maxsize=1024)
def _stored_text(column_id: int) -> Coalesce:
    """Building one for each of fifty variables would be most of a page's time."""
    return _or_empty(Subquery(own_value(column_id).values("value")))


def free_name(project: Project, name: str) -> str:
    """A name that is taken gets a number."""
    taken = {spelling.casefold() for column in of(project).values() for spelling in _names(column)}
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)


def relying_on(project: Project, keys: Iterable[str]) -> str:
    """In words, a sample or a round whose design names one of these columns; else empty."""
    known = of(project)
    names = {name for key in keys if key in known for name in _names(known[key])}
    for sample in project.samples.all():
        if names & {*sample.filter.get("column", []), sample.options.get("stratify_by")}:
            return f"The sample “{sample.name}” was drawn by"
    showing = (round for round in project.rounds.all() if names & set(round.shown_columns))
    return next((f"The round “{round.name}” shows" for round in showing), "")


def _names(column: TweetColumn) -> tuple[str, ...]:
    """All by which a filter can name it, now or after an import."""
    marked = [column.given_name + _PARTIAL] if column.machine else []
    return column.key, column.given_name, *marked


def derived(project: Project) -> QuerySet[Column]:
    return project.columns.filter(kind__in=_DERIVED)


def without_answers(project: Project) -> dict[str, TweetColumn]:
    return {key: column for key, column in of(project).items() if not column.holds_answers}


def with_answers(project: Project, keys_or_names: Iterable[str]) -> list[TweetColumn]:
    used = set(keys_or_names)
    known = of(project).values() if any(used) else ()
    return [column for column in known if column.holds_answers and {column.key, column.name} & used]


def are_outdated(project: Project, computed: Sequence[TweetColumn]) -> bool:
    return bool(computed) and {c.inputs for c in computed} != {
        decisions.project_fingerprint(project)
    }


def require_current(project: Project, keys_or_names: Iterable[str]) -> None:
    if are_outdated(project, with_answers(project, keys_or_names)):
        raise InputError("The final labels are out of date. Compute them anew under Results first.")


def origins(project: Project, keys: Sequence[str]) -> set[str]:
    return {column.origin for key, column in of(project).items() if key in keys}


def pick(columns: dict[str, TweetColumn], key_or_name: str) -> TweetColumn:
    named = (column for column in columns.values() if key_or_name in _names(column))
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
