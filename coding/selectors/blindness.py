"""What an admin who also codes must not see yet."""

from django.db.models import F, Q, QuerySet

from coding.models import Assignment, Exposure, Member, Participant, Round, Tweet


def blind_queues(member: Member) -> QuerySet[Participant]:
    """The member's queues whose answers can still change and whose results they have not seen."""
    seen = Exposure.objects.filter(coder=member.coder_id).values("round")
    return (
        Participant.objects.filter(coder=member.coder_id)
        .exclude(round__in=seen)
        .filter(Q(done__lt=F("assigned")) | Q(round__is_open=True, dropped_out=False))
        .select_related("round")
    )


def in_the_way(member: Member, round: Round) -> list[Participant]:
    """Unfinished queues that the round's answers would spoil: its own, or any with its tweets."""
    return [
        queue
        for queue in blind_queues(member)
        if queue.left
        and (
            queue.round_id == round.pk
            or queue.assignments.filter(
                done_at=None, tweet__sampled__sample=round.sample_id
            ).exists()
        )
    ]


def without_own_tweets(tweets: QuerySet[Tweet], queues: list[Participant]) -> QuerySet[Tweet]:
    """A tweet's other columns are as off limits as its answers: one may be a machine coder."""
    if not queues:
        return tweets
    own = Assignment.objects.filter(participant__in=queues, fixed=False)
    return tweets.exclude(pk__in=own.values("tweet"))


def breaches(round: Round) -> list[str]:
    """Who could see answers to a tweet before coding it, as sentences for a report."""
    participants = {each.coder_id: each for each in round.participants.all()}
    exposures = Exposure.objects.filter(coder__in=participants).select_related("coder", "round")
    sentences = []
    for exposure in exposures.filter(round__version__scheme=round.version.scheme_id).order_by("pk"):
        since = participants[exposure.coder_id].assignments.filter(
            done_at__gt=exposure.at, tweet__sampled__sample=exposure.round.sample_id
        )
        who, day, count = exposure.coder.name, f"{exposure.at:%Y-%m-%d}", since.count()
        coded = f"has coded {count:,} of these tweets since"
        if exposure.round_id == round.pk and exposure.gave_up_blindness:
            sentences.append(f"{who} gave up blindness on {day}, and {coded}.")
        elif count:
            sentences.append(f"{who} saw the results of “{exposure.round}” on {day}, and {coded}.")
    return sentences
