"""Category shares and means of stored final labels, overall and by group."""

from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet, Value

from analysis import estimation
from analysis.estimation import Cell, Estimate, Stratum
from analysis.models import FinalLabel, LabelSet
from analysis.selectors import labels
from analysis.selectors.populations import Population
from coding.codebook.answers import Answer, Status
from coding.codebook.structure import Variable
from coding.models import Tweet
from coding.selectors import columns

MOST_GROUPS = 40
UNITS = ("day", "week", "month", "year")
_TWEETS_A_PERIOD = 20  # fewer give intervals too wide to read

# Tweets by stratum and encoded answer.
_Tally = Counter[tuple[Hashable, str]]


class Counts(NamedTuple):
    label_set: LabelSet
    population: Population
    by_source: dict[str, _Tally]
    by_value: dict[str, _Tally]  # of the column that they were counted by


@dataclass(frozen=True)
class Group:
    key: str  # a column's value, or the first day of a period
    tweets: int  # with an answer, which is what shares are of
    counts: list[int]  # by heading
    estimates: list[Estimate]


@dataclass(frozen=True)
class Breakdown:
    groups: list[Group]
    left_out: int  # tweets of smaller groups, or without a time
    unit: str = ""


@dataclass(frozen=True)
class Summary:
    overall: Group | None
    sources: dict[str, int]
    statuses: dict[str, int]  # with "open"
    uncoded: int
    unrepresented: int  # tweets of the population in strata without any label
    is_weighted: bool
    is_too_skewed: bool


def headings(variable: Variable) -> list[str]:
    return ["Mean"] if variable.level.is_number else list(variable.labels.values())


def labelled(label_set: LabelSet, population: Population) -> QuerySet[FinalLabel]:
    """In the order of their index, so that a page of them needs no sorting."""
    return label_set.labels.filter(population.has("tweet")).order_by("tweet_id")


def count(
    label_set: LabelSet, population: Population, column: columns.TweetColumn = columns.DAY
) -> Counts:
    kept = None
    if column.key == columns.DAY.key and population.signature:
        kept = label_set.day_counts.filter(population=population.signature).first()
    rows = kept.rows if kept else counted_rows(label_set, population, column)
    counts = Counts(label_set, population, defaultdict(Counter), defaultdict(Counter))
    for source, value, name, answer, n in rows:
        counts.by_source[source][name, answer] += n
        counts.by_value[value][name, answer] += n
    return counts


def counted_rows(
    label_set: LabelSet, population: Population, column: columns.TweetColumn
) -> list[tuple[str, str, str | None, str, int]]:
    """By source, the column's value, stratum and answer. One pass, as a large sample takes long."""
    stratum = Value("") if list(population.sizes) == [""] else population.stratum
    tweets = Tweet.objects.filter(population.has("pk"), final_labels__label_set=label_set)
    rows = tweets.values_list("final_labels__source", column.text, stratum, "final_labels__answer")
    return list(rows.annotate(n=Count("*")))


def summary(counts: Counts) -> Summary:
    label_set, population, by_source, _ = counts
    whole = _sum(by_source)
    design = _design(population, whole)
    statuses = Counter[str]()
    for (_, text), n in whole.items():
        answer = labels.decode(text)
        statuses[answer.status.value if answer else "open"] += n
    numbers = _numbers(_with_answers(whole)) if label_set.variable.level.is_number else []
    return Summary(
        overall=_group(label_set.variable, population, design, "", whole),
        sources={source: tally.total() for source, tally in by_source.items()},
        statuses=dict(statuses),
        uncoded=population.sampled - whole.total(),
        unrepresented=population.size - sum(stratum.size for stratum in design.values()),
        is_weighted=len({stratum.weight for stratum in design.values()}) > 1,
        is_too_skewed=bool(numbers) and estimation.is_too_skewed(numbers),
    )


def by_column(counts: Counts) -> Breakdown:
    tallies = counts.by_value
    commonest = sorted(tallies, key=lambda value: (-_answered(tallies[value]), value))
    return _breakdown(counts, tallies, commonest[:MOST_GROUPS])


def over_time(by_day: Counts, unit: str = "") -> Breakdown:
    """Without a unit, by the shortest whose periods are few and full enough."""
    days = by_day.by_value
    dated = sum(_answered(tally) for day, tally in days.items() if day)
    most = min(MOST_GROUPS, max(dated // _TWEETS_A_PERIOD, 6))
    fitting = (u for u in UNITS if len({period(day, u)[0] for day in days if day}) <= most)
    unit = unit or next(fitting, UNITS[-1])
    periods: dict[str, _Tally] = defaultdict(Counter)
    for day, tally in days.items():
        periods[day and period(day, unit)[0].isoformat()].update(tally)
    return _breakdown(by_day, periods, sorted(filter(None, periods)), unit)


def period(day: str, unit: str) -> tuple[date, date]:
    """The first and last day. Weeks start on Monday."""
    first = last = date.fromisoformat(day)
    if unit == "week":
        first -= timedelta(first.weekday())
        last = first + min(timedelta(6), date.max - first)
    elif unit == "month":
        first, last = (
            first.replace(day=1),
            first.replace(day=monthrange(first.year, first.month)[1]),
        )
    elif unit == "year":
        first, last = date(first.year, 1, 1), date(first.year, 12, 31)
    return first, last


def _sum(tallies: dict[str, _Tally]) -> _Tally:
    whole: _Tally = Counter()
    for tally in tallies.values():
        whole.update(tally)
    return whole


def _design(population: Population, whole: _Tally) -> estimation.Design:
    """A stratum's labelled tweets also stand for those that are open or not yet coded."""
    observed = Counter[Hashable]()
    for (stratum, answer), n in whole.items():
        if answer:
            observed[stratum] += n
    return {stratum: Stratum(population.sizes[stratum], n) for stratum, n in observed.items()}


def _with_answers(tally: _Tally) -> list[tuple[Hashable, Answer, int]]:
    decoded = ((stratum, labels.decode(text), n) for (stratum, text), n in tally.items())
    return [
        (s, answer, n) for s, answer, n in decoded if answer and answer.status is Status.ANSWERED
    ]


def _numbers(given: list[tuple[Hashable, Answer, int]]) -> list[Cell]:
    return [Cell(stratum, answer.value, n) for stratum, answer, n in given]


def _answered(tally: _Tally) -> int:
    return sum(n for _, _, n in _with_answers(tally))


def _breakdown(
    counts: Counts, tallies: dict[str, _Tally], keys: list[str], unit: str = ""
) -> Breakdown:
    label_set, population, whole = counts.label_set, counts.population, _sum(tallies)
    design, variable = _design(population, whole), label_set.variable
    groups = [g for key in keys if (g := _group(variable, population, design, key, tallies[key]))]
    return Breakdown(groups, _answered(whole) - sum(group.tweets for group in groups), unit)


def _group(
    variable: Variable, population: Population, design: estimation.Design, key: str, tally: _Tally
) -> Group | None:
    given = _with_answers(tally)
    tweets = sum(n for _, _, n in given)
    if not tweets:
        return None
    if variable.level.is_number:
        counts = [tweets]
        estimates = [estimation.mean(design, _numbers(given))]
    else:
        by_category = [
            [Cell(stratum, category in answer.categories, n) for stratum, answer, n in given]
            for category in variable.labels
        ]
        counts = [sum(cell.units for cell in cells if cell.value) for cells in by_category]
        estimates = [estimation.share(design, cells) for cells in by_category]
    if not population.is_known:
        estimates = [each._replace(interval=None) for each in estimates]
    return Group(key, tweets, counts, estimates)
