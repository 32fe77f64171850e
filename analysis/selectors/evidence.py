"""The tweets behind a figure of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from coding.codebook import votes
from coding.codebook.answers import in_words
from coding.codebook.structure import Variable
from coding.models import Coding, Participant, Round, Tweet
from coding.selectors import codings


@dataclass(frozen=True)
class Given:
    coder: str
    answer: str
    is_machine: bool
    differs: bool  # from what most people said


def answered_with(round: Round, variable: Variable, said: list[tuple[str, Any]]) -> list[int]:
    """The tweets to which each of these coders gave a category, by its label, or a number."""
    queues = round.participants.filter(coder__name__in=[coder for coder, _ in said])
    by_name = {queue.coder.name: queue for queue in queues.select_related("coder")}
    if any(coder not in by_name for coder, _ in said):  # renamed since the report was made
        return []
    # From the shortest queue, as a machine's holds the whole sample.
    first, *others = (
        _given_by(by_name[coder], variable, value)
        for coder, value in sorted(said, key=lambda each: by_name[each[0]].assigned)
    )
    for other in others:
        first = first.filter(Exists(other.filter(assignment__tweet=OuterRef("assignment__tweet"))))
    return sorted(first.values_list("assignment__tweet", flat=True))


def _given_by(queue: Participant, variable: Variable, value: Any) -> QuerySet[Coding]:
    given = codings.answered(queue.round, variable).filter(assignment__participant=queue)
    if variable.level.is_number:
        return given.filter(value=int(value) if value == int(value) else value)
    return given.filter(category__in=[c.id for c in variable.categories if c.label == value])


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
