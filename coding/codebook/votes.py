"""How several people's answers to one question become one. No Django."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from coding.codebook.answers import Answer, Status, is_asked
from coding.codebook.structure import Level, Variable


class Source(StrEnum):
    """Where an answer came from, or why there is none."""

    DECISION = "decision"
    UNANIMOUS = "unanimous"
    SINGLE = "single"
    MAJORITY = "majority"
    DAWID_SKENE = "dawid_skene"
    MEAN = "mean"
    CONDITION = "condition"
    NO_MAJORITY = "no_majority"
    NOBODY_ASKED = "nobody_asked"
    WAITING = "waiting"

    @property
    def description(self) -> str:
        return {
            Source.DECISION: "decided",
            Source.UNANIMOUS: "unanimous",
            Source.SINGLE: "one coder",
            Source.MAJORITY: "majority",
            Source.DAWID_SKENE: "Dawid-Skene",
            Source.MEAN: "mean of the coders",
            Source.CONDITION: "does not apply",
            Source.NO_MAJORITY: "no majority",
            Source.NOBODY_ASKED: "no coder was asked",
            Source.WAITING: "waits for an earlier question",
        }[self]


class Outcome(NamedTuple):
    answer: Answer | None  # None while it is open
    source: Source
    votes: tuple[Answer, ...] = ()

    @property
    def is_disputed(self) -> bool:
        return self.source in (Source.MAJORITY, Source.NO_MAJORITY, Source.NOBODY_ASKED)

    @property
    def support(self) -> int:
        return self.votes.count(self.answer)


NO_VOTES = Outcome(None, Source.NOBODY_ASKED)


def count(variable: Variable, given: Sequence[Answer]) -> Outcome:
    """A majority is more than half. “Cannot tell” is a vote; “not asked” is none."""
    votes = tuple(answer for answer in given if answer.status is not Status.NOT_ASKED)
    if not votes:
        return NO_VOTES
    if votes.count(votes[0]) == len(votes):
        return Outcome(votes[0], Source.UNANIMOUS if votes[1:] else Source.SINGLE, votes)
    winner = next((vote for vote in votes if votes.count(vote) * 2 > len(votes)), None)
    if winner is None and variable.level is Level.MULTILABEL:
        winner = _label_by_label(votes)
    return Outcome(winner, Source.MAJORITY if winner else Source.NO_MAJORITY, votes)


def settle(
    variable: Variable, voted: Outcome, decided: Answer | None, parent: Outcome | None
) -> Outcome:
    """`parent` is the settled question that a follow-up depends on. It overrules a decision."""
    if variable.ask_if and parent:
        if parent.answer is None:
            return Outcome(None, Source.WAITING, voted.votes)
        if not is_asked(variable, {variable.ask_if.variable.id: parent.answer}):
            return Outcome(Answer(Status.NOT_ASKED), Source.CONDITION, voted.votes)
    return Outcome(decided, Source.DECISION, voted.votes) if decided else voted


def lineage(variable: Variable) -> list[Variable]:
    """The questions that lead to a variable, and then itself."""
    return [*lineage(variable.ask_if.variable), variable] if variable.ask_if else [variable]


def disagreement(variable: Variable, votes: Sequence[Answer]) -> float:
    """The mean distance between two votes. “Cannot tell” contradicts no answer."""
    pairs = list(combinations(votes, 2))
    answered = (pair for pair in pairs if all(v.status is Status.ANSWERED for v in pair))
    return sum(_distance(variable, *pair) for pair in answered) / len(pairs) if pairs else 0


def _label_by_label(votes: Sequence[Answer]) -> Answer | None:
    """Each label needs a majority for or against it. That none is left is no one's answer."""
    half, answered = len(votes) / 2, sum(vote.status is Status.ANSWERED for vote in votes)
    chosen = Counter(category for vote in votes for category in vote.categories)
    if any(max(n, answered - n) <= half for n in chosen.values()):
        return None
    kept = sorted(category for category, n in chosen.items() if n > half)
    return Answer(Status.ANSWERED, value=kept) if kept else None


def _distance(variable: Variable, a: Answer, b: Answer) -> float:
    if variable.level.is_number:
        return float(abs(a.value - b.value))
    if variable.level is Level.ORDINAL:
        steps = list(variable.labels)
        return abs(steps.index(a.categories[0]) - steps.index(b.categories[0]))
    either = {*a.categories, *b.categories}
    return len(set(a.categories) ^ set(b.categories)) / len(either) if either else 0
