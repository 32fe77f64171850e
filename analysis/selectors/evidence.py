"""The tweets behind a figure of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from coding.codebook import votes
from coding.codebook.answers import in_words
from coding.codebook.structure import Variable
from coding.models import Coding, Round, Tweet
from coding.selectors import codings


@dataclass(frozen=True)
class Given:
    coder: str
    answer: str
    is_machine: bool
    differs: bool  # from what most people said


def sampled(round: Round) -> QuerySet[Tweet]:
    return Tweet.objects.filter(sampled__sample=round.sample_id).order_by("pk")


def answered_with(round: Round, variable: Variable, coder: str, value: Any) -> QuerySet[Coding]:
    """A subquery: the tweets to which a coder gave a category, by its label, or a number."""
    given = codings.answered(round, variable).filter(assignment__participant__coder__name=coder)
    if variable.level.is_number:
        given = given.filter(value=int(value) if value == int(value) else value)
    else:
        given = given.filter(category__in=[c.id for c in variable.categories if c.label == value])
    return given.values("assignment__tweet")  # type: ignore[return-value]


def with_answers(
    round: Round, variable: Variable, ids: Sequence[int]
) -> list[tuple[Tweet, list[Given]]]:
    by_tweet = codings.by_tweet(round, variable, ids)
    tweets = Tweet.objects.filter(pk__in=ids).order_by("pk")
    return [(tweet, _given(variable, by_tweet[tweet.pk])) for tweet in tweets]


def _given(variable: Variable, found: list[Coding]) -> list[Given]:
    rows = [(coding.assignment.participant.coder, coding.answer) for coding in found]
    majority = votes.count(variable, [said for who, said in rows if not who.is_machine]).answer
    return [
        Given(who.name, in_words(variable, said), who.is_machine, said != majority)
        for who, said in rows
    ]
