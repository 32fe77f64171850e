"""The answers that a training round shows its coders after each tweet."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from coding.codebook import answers
from coding.codebook.structure import Variable
from coding.codebook.votes import Source
from coding.errors import InputError
from coding.models import Coder, Decision, Member, Round
from coding.selectors import ballots, decisions
from coding.selectors.blindness import blind_queues
from coding.services import blindness
from coding.services.decisions import MAJORITY_REASON, Reasoned, add_missing, lock, replace


def reveal(member: Member, rounds: Sequence[Round]) -> None:
    """The blindness gate, except that being a trainee keeps no admin from preparing a training."""
    try:
        blindness.reveal(member, rounds)
    except blindness.StillBlind:
        at_stake = blind_queues(member).exclude(round__purpose=Round.Purpose.TRAINING)
        samples = [round.sample_id for round in rounds]
        if at_stake.filter(assignments__tweet__sampled__sample__in=samples).exists():
            raise


@transaction.atomic
def give(round: Round, tweet: int, fields: answers.Fields, *, by: Coder, reason: str) -> None:
    """The reason is kept with the first answer, so that a coder reads it once."""
    read = answers.read(round.version.codebook, fields)
    given = {variable: (answer, "") for variable, answer in read.items() if answer.value != ""}
    if not given:
        raise InputError("Write the known answer first.")
    first = next(iter(given))
    given[first] = (read[first], answers.checked_text(reason))
    lock(round)
    emptied = decisions.current(round).filter(tweet=tweet).exclude(variable__in=list(given))
    emptied.update(replaced_at=timezone.now())
    replace(round, tweet, given, by=by)


def sources(round: Round) -> QuerySet[Round]:
    """The other rounds that have any of the round's tweets, by the same scheme."""
    sharing = Round.objects.filter(sample__entries__tweet__sampled__sample=round.sample_id)
    others = round.project.rounds.filter(version__scheme=round.version.scheme_id, pk__in=sharing)
    return others.exclude(pk=round.pk).select_related("version")


def take_over(round: Round, earlier: Sequence[Round], *, by: Coder) -> int:
    """Fill in the tweets that have a decided or unanimous answer to every question asked."""
    variables = round.version.codebook.measured
    known = {variable.id: _known(round, earlier, variable) for variable in variables}
    complete = {}
    with transaction.atomic():
        lock(round)
        for tweet in decisions.without_known_answer(round).values_list("tweet", flat=True):
            given: dict[int, Reasoned] = {}
            for variable in variables:
                if not answers.is_asked(variable, {key: each[0] for key, each in given.items()}):
                    given[variable.id] = (answers.Answer(answers.Status.NOT_ASKED), "")
                elif tweet in known[variable.id]:
                    given[variable.id] = known[variable.id][tweet]
                else:
                    break
            if given and len(given) == len(variables):
                complete[tweet] = given
        add_missing(round, complete, by=by)
    return len(complete)


def _known(round: Round, earlier: Sequence[Round], variable: Variable) -> dict[int, Reasoned]:
    alike = [
        each
        for each in earlier
        if (same := each.version.codebook.by_id.get(variable.id)) and same.scale == variable.scale
    ]
    shared = {"tweet__sampled__sample": round.sample_id}
    voted = ballots.read([each for each in alike if not each.is_training], variable, **shared)
    found = {
        tweet: (outcome.answer, "")
        for tweet, outcome in voted.outcomes().items()
        if outcome.answer and outcome.source is Source.UNANIMOUS
    }
    made = Decision.objects.filter(round__in=alike, variable=variable.id, replaced_at=None)
    for each in made.filter(**shared).order_by("pk"):
        found[each.tweet_id] = (each.answer, "" if each.reason == MAJORITY_REASON else each.reason)
    return {tweet: each for tweet, each in found.items() if _can_be_given(variable, each[0])}


def _can_be_given(variable: Variable, answer: answers.Answer) -> bool:
    """This version may have narrower bounds, or no “cannot tell”."""
    try:
        return answers.read_one(variable, answers.field_values(answer)) == answer
    except InputError:
        return False
