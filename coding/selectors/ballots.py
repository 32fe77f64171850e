"""People's answers as votes. Only for those who have passed `services.blindness.reveal`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from coding.codebook import votes
from coding.codebook.answers import Answer, Status
from coding.codebook.structure import Variable
from coding.models import Coding, Decision, Round
from coding.selectors import rounds as design

# As text, so that equal answers are parsed once and can be looked up.
_ANSWER = ("status", "category", Cast("value", TextField()))


@dataclass(frozen=True)
class Ballots:
    variable: Variable
    answers: list[Answer]  # the distinct ones
    cast: dict[int, dict[int, int]]  # by tweet and coder: a place in `answers`

    def outcomes(self) -> dict[int, votes.Outcome]:
        """By tweet. Tweets with the same votes share one outcome, which is counted once."""
        counted: dict[tuple[int, ...], votes.Outcome] = {}
        found = {}
        for tweet, given in self.cast.items():
            places = tuple(sorted(given.values()))
            if places not in counted:
                counted[places] = votes.count(self.variable, [self.answers[at] for at in places])
            found[tweet] = counted[places]
        return found


def read(rounds: Iterable[Round], variable: Variable, **where: Any) -> Ballots:
    """A coder has one vote on a tweet: that of the latest of the rounds."""
    places: dict[tuple[Any, ...], int] = {}
    cast: dict[int, dict[int, int]] = defaultdict(dict)
    for round in sorted(rounds, key=lambda round: round.pk):
        coders = dict(design.people(round).values_list("pk", "coder"))
        stored = Coding.objects.filter(
            assignment__participant__in=list(coders),
            variable=variable.id,
            replaced_at=None,
            **{f"assignment__{name}": value for name, value in where.items()},
        ).values_list("assignment__tweet", "assignment__participant", *_ANSWER)
        for row in stored.iterator(10_000):
            cast[row[0]][coders[row[1]]] = places.setdefault(row[2:], len(places))
    return Ballots(variable, [_answer(stored) for stored in places], dict(cast))


def decided(rounds: Iterable[Round], variable: Variable, **where: Any) -> dict[int, Answer]:
    """By tweet. Of decisions in several rounds, the one made last holds."""
    stored = Decision.objects.filter(
        round__in=list(rounds), variable=variable.id, replaced_at=None, **where
    )
    rows = {row[0]: row[1:] for row in stored.order_by("pk").values_list("tweet", *_ANSWER)}
    answers = {stored: _answer(stored) for stored in set(rows.values())}
    return {tweet: answers[stored] for tweet, stored in rows.items()}


def standing(rounds: Sequence[Round], variable: Variable, **where: Any) -> dict[int, votes.Outcome]:
    """By tweet: what holds, after decisions and the questions that lead to the variable."""
    found: dict[int, votes.Outcome] = {}
    for each in votes.lineage(variable):
        voted = read(rounds, each, **where).outcomes()
        found = settled(each, voted, decided(rounds, each, **where), found)
    return found


def settled(
    variable: Variable,
    voted: dict[int, votes.Outcome],
    decisions: dict[int, Answer],
    parents: dict[int, votes.Outcome],
) -> dict[int, votes.Outcome]:
    """`votes.settle` for every tweet that has a vote, a decision or a settled parent."""
    return {
        tweet: votes.settle(
            variable, voted.get(tweet, votes.NO_VOTES), decisions.get(tweet), parents.get(tweet)
        )
        for tweet in voted.keys() | decisions.keys() | parents.keys()
    }


def _answer(stored: tuple[Any, ...]) -> Answer:
    status, category, value = stored
    return Answer(Status(status), category, None if value is None else orjson.loads(value))
