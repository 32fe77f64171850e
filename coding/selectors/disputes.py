"""A round's disagreements, worst first. Only for those who have passed `blindness.reveal`."""

import time
from dataclasses import dataclass
from functools import lru_cache

from coding.codebook import votes
from coding.codebook.structure import Variable
from coding.models import Assignment, Round
from coding.selectors import ballots, decisions
from coding.selectors import rounds as design

# While people code a large round, counting it anew for each decision would take seconds.
_LARGE, _SECONDS_KEPT = 5000, 120


@dataclass(frozen=True)
class _Count:
    fingerprint: str
    at: float
    outcomes: dict[int, votes.Outcome]
    ranks: dict[int, int]  # of the disputed tweets, in order
    unfinished: set[int]  # tweets that someone has yet to code


@dataclass(frozen=True)
class Queue:
    variable: Variable
    open: list[int]  # tweets, worst first
    decided: int
    waiting: int  # for a decision on an earlier question
    _count: _Count

    def outcome(self, tweet: int) -> votes.Outcome:
        return self._count.outcomes.get(tweet, votes.NO_VOTES)

    @property
    def with_majority(self) -> list[int]:
        """Only where all votes are in, as later ones could overturn it."""
        finished = (tweet for tweet in self.open if tweet not in self._count.unfinished)
        return [tweet for tweet in finished if self.outcome(tweet).answer]

    def after(self, tweet: int) -> int | None:
        """The next open tweet, whether or not this one is still open."""
        ranks = self._count.ranks
        here = (ranks.get(tweet, -1), tweet)
        return next((other for other in self.open if (ranks.get(other, -1), other) > here), None)


def queue(round: Round, variable: Variable, *, may_lag: bool = False) -> Queue:
    """With `may_lag`, a large round's codings of the last two minutes may be missing."""
    count = _counted(round, variable, may_lag)
    made = decisions.current(round).filter(variable=variable.id)
    decided = set(made.values_list("tweet", flat=True))
    candidates = [tweet for tweet in count.ranks if tweet not in decided]
    if not variable.ask_if:
        return Queue(variable, candidates, len(decided), 0, count)
    earlier = [
        (each, _counted(round, each, may_lag).outcomes, ballots.decided([round], each))
        for each in votes.lineage(variable)[:-1]
    ]
    # A decision on the parent can call for an answer that no coder was asked for. Those go first.
    unasked = sorted(
        tweet
        for tweet in earlier[-1][2].keys() - decided
        if not count.outcomes.get(tweet, votes.NO_VOTES).votes
    )
    still_open, waiting = [], 0
    for tweet in unasked + candidates:
        parent = None
        for each, voted, answers in earlier:
            parent = votes.settle(
                each, voted.get(tweet, votes.NO_VOTES), answers.get(tweet), parent
            )
        outcome = votes.settle(variable, votes.NO_VOTES, None, parent)
        waiting += outcome.source is votes.Source.WAITING
        if outcome.is_disputed:
            still_open.append(tweet)
    return Queue(variable, still_open, len(decided), waiting, count)


def _counted(round: Round, variable: Variable, may_lag: bool) -> _Count:
    kept = _kept(round.pk, round.created_at, variable.id)
    fingerprint = design.fingerprint(round)
    for count in kept:
        is_recent = len(count.outcomes) > _LARGE and time.monotonic() - count.at < _SECONDS_KEPT
        if count.fingerprint == fingerprint or (may_lag and is_recent):
            return count
    pending = Assignment.objects.filter(participant__round=round, done_at=None)
    unfinished = set(pending.values_list("tweet", flat=True))
    outcomes = ballots.read([round], variable).outcomes()
    disputed = {t: each for t, each in outcomes.items() if each.votes and each.is_disputed}
    distinct = {id(each): each.votes for each in disputed.values()}
    badness = {
        key: (-votes.disagreement(variable, given), -len(given)) for key, given in distinct.items()
    }
    order = sorted(disputed, key=lambda tweet: (badness[id(disputed[tweet])], tweet))
    count = _Count(
        fingerprint, time.monotonic(), outcomes, {t: at for at, t in enumerate(order)}, unfinished
    )
    kept[:] = [count]
    return count


@lru_cache(maxsize=32)
def _kept(*_: object) -> list[_Count]:
    """A place for a variable's last count. Django's cache would unpickle it for each page."""
    return []
