"""Adjudicated and known answers."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from coding.models import Decision, Round, SampledTweet


def current(round: Round) -> QuerySet[Decision]:
    return round.decisions.filter(replaced_at=None)


def by_tweet(round: Round, tweets: Iterable[int]) -> dict[int, dict[int, Decision]]:
    found: dict[int, dict[int, Decision]] = defaultdict(dict)
    for decision in current(round).filter(tweet__in=list(tweets)):
        found[decision.tweet_id][decision.variable_id] = decision
    return found


def without_known_answer(round: Round) -> QuerySet[SampledTweet]:
    return round.sample.entries.exclude(tweet__in=current(round).values("tweet"))
