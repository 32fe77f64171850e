"""What a round's design asks for, and what it has."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, QuerySet

from coding.errors import InputError
from coding.models import Assignment, Coder, Participant, Project, Round
from coding.models.by_sql import built_once


def named(project: Project, wanted: Sequence[str]) -> list[Round]:
    """Rounds by id or name; all of them if none is named."""
    rounds = list(project.rounds.select_related("version__scheme"))
    known = {round.name: round for round in rounds} | {str(round.pk): round for round in rounds}
    for name in wanted:
        if name not in known:
            raise InputError(f"This project has no round “{name}”.")
    return list(dict.fromkeys(known[name] for name in wanted)) or rounds


def people(round: Round) -> QuerySet[Participant]:
    return round.participants.filter(coder__kind=Coder.Kind.PERSON).select_related("coder")


def tweet_ids(round: Round) -> list[int]:
    return list(round.sample.entries.order_by("tweet_id").values_list("tweet", flat=True))


def for_everyone(round: Round) -> set[int]:
    """The tweets that every coder gets."""
    from coding.overlap import shuffled

    if round.overlap == Round.Overlap.FIXED:
        return set()
    # Not the seed alone, which also orders the dealing of tweets.
    return set(shuffled(tweet_ids(round), seed=[round.seed, 0])[: round.overlap_size])


def wanted_coders(round: Round) -> dict[int, int]:
    each = round.overlap_size if round.overlap == Round.Overlap.FIXED else 1
    wanted = dict.fromkeys(tweet_ids(round), each or 1)
    return wanted | dict.fromkeys(for_everyone(round), round.team_size)


def teams(round: Round) -> dict[int, list[int]]:
    """The participants who have each tweet, coded or not."""
    found = defaultdict(list)
    for tweet, participant in _assignments(round).values_list("tweet", "participant"):
        found[tweet].append(participant)
    return found


def shortfall(round: Round) -> dict[int, int]:
    """The tweets that will get fewer coders than designed, each with how many are missing."""
    have = dict(_assignments(round).values_list("tweet").annotate(Count("pk")))
    missing = {tweet: n - have.get(tweet, 0) for tweet, n in wanted_coders(round).items()}
    return {tweet: n for tweet, n in missing.items() if n > 0}


def fingerprint(round: Round) -> str:
    """Changes whenever an answer, a coder or the length of a queue does."""
    return fingerprints([round.pk])[0]


def fingerprints(rounds: Sequence[int]) -> list[str]:
    rows = defaultdict(list)
    for row in _states(*rounds) if rounds else ():
        rows[row[0]].append(row[1:])
    return [hashlib.sha256(repr(rows[round]).encode()).hexdigest() for round in rounds]


@built_once
def _states(*rounds: int) -> QuerySet[Participant, Any]:
    taking_part = Participant.objects.filter(round__in=rounds)
    return taking_part.values_list("round", "pk", "saves", "assigned", "coder__name")


def _assignments(round: Round) -> QuerySet[Assignment]:
    return Assignment.objects.filter(participant__in=people(round))
