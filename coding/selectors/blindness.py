"""What an admin who also codes must not see yet."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Exists, Model, OuterRef, QuerySet

from coding.models import Assignment, Exposure, Member, Participant, Round, SampledTweet
from coding.models.by_sql import built_once
from coding.selectors.filters import TweetFilter


def blind_queues(member: Member) -> QuerySet[Participant]:
    """The member's queues whose results they have not seen. A closed round can open again."""
    if not (blind := [pk for (pk,) in _blind_queues(member.coder_id)]):
        return Participant.objects.none()
    return Participant.objects.filter(pk__in=blind).select_related("round")


@built_once
def _blind_queues(coder_id: int) -> QuerySet[Participant, Any]:
    seen = Exposure.objects.filter(coder=coder_id).values("round")
    return (
        Participant.objects.filter(coder=coder_id)
        .exclude(round__in=seen)
        .filter(Exists(Assignment.objects.filter(participant=OuterRef("pk"), fixed=False)))
        .values_list("pk")
    )


def in_the_way(member: Member, rounds: list[Round]) -> list[Participant]:
    """Unfinished queues that the rounds' answers would spoil: their own, or with their tweets."""
    ids, samples = {round.pk for round in rounds}, {round.sample_id for round in rounds}
    return [
        queue
        for queue in blind_queues(member)
        if queue.left
        and (
            queue.round_id in ids
            or queue.assignments.filter(done_at=None, tweet__sampled__sample__in=samples).exists()
        )
    ]


def can_single_out(chosen: TweetFilter) -> bool:
    return bool(chosen.search or chosen.author or chosen.box or chosen.conditions)


def without_own_tweets[Row: Model](
    rows: QuerySet[Row], queues: list[Participant], tweet: str = "pk"
) -> QuerySet[Row]:
    """A tweet's other columns are as off limits as its answers: one may be a machine coder."""
    if not queues:
        return rows
    own = Assignment.objects.filter(participant__in=queues, fixed=False)
    return rows.exclude(**{f"{tweet}__in": own.values("tweet")})


def with_possible_breaches(rounds: Sequence[Round]) -> set[int]:
    """Those of which a coder has seen results, or known answers, anywhere."""
    trained = Participant.objects.filter(round__purpose=Round.Purpose.TRAINING)
    has_seen = Exists(Exposure.objects.filter(coder=OuterRef("coder")))
    was_trained = Exists(trained.filter(coder=OuterRef("coder")))
    coders = Participant.objects.filter(has_seen | was_trained, round__in=rounds)
    return set(coders.values_list("round", flat=True))


def breaches(round: Round) -> list[str]:
    """Who could see answers to a tweet before coding it, as sentences for a report."""
    participants = {each.coder_id: each for each in round.participants.all()}
    exposures = Exposure.objects.filter(coder__in=participants).select_related("coder", "round")
    sentences = []
    for exposure in exposures.order_by("pk"):
        since = participants[exposure.coder_id].assignments.filter(
            done_at__gt=exposure.at, tweet__sampled__sample=exposure.round.sample_id
        )
        who, day, count = exposure.coder.name, f"{exposure.at:%Y-%m-%d}", since.count()
        coded = f"has coded {count:,} of these tweets since"
        if exposure.round_id == round.pk and exposure.gave_up_blindness:
            sentences.append(f"{who} gave up blindness on {day}, and {coded}.")
        elif count:
            sentences.append(f"{who} saw the results of “{exposure.round}” on {day}, and {coded}.")
    return sentences + _trained_on_the_same_tweets(round)


def _trained_on_the_same_tweets(round: Round) -> list[str]:
    training = round.project.rounds.filter(purpose=Round.Purpose.TRAINING)
    if round.is_uploaded or not training.exists():
        return []
    before = Assignment.objects.filter(
        participant__round__in=training,
        participant__coder=OuterRef("participant__coder"),
        tweet=OuterRef("tweet"),
        done_at__lt=OuterRef("done_at"),
    )
    trained = SampledTweet.objects.filter(sample__rounds__in=training).values("tweet")
    known = Assignment.objects.filter(Exists(before), participant__round=round, tweet__in=trained)
    counts = known.values_list("participant__coder__name").annotate(Count("pk"))
    return [
        f"{who} had seen the known answers to {count:,} of these tweets in training."
        for who, count in sorted(counts)
    ]
