"""The one gate through which an admin comes to see answers."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef

from coding.errors import InputError
from coding.models import Assignment, Exposure, Member, Participant, Round, Sample, SampledTweet
from coding.selectors import blindness, columns
from coding.selectors.filters import TweetFilter


class StillBlind(InputError):
    def __init__(self, queues: list[Participant]) -> None:
        self.queues = queues
        left = ", ".join(f"{queue.left:,} in “{queue.round.name}”" for queue in queues)
        super().__init__(
            f"You still have tweets to code blind ({left}). Finish them, or give up blindness on "
            "the round's page."
        )


class OnlyReading(InputError):
    def __init__(self) -> None:
        super().__init__(
            "Seeing this would make your own answers final, which a read-only token cannot do. "
            "Look at the results once in the browser, or with another token."
        )


def reveal(member: Member, rounds: Iterable[Round]) -> None:
    """Call before showing anything of these rounds' answers. It makes the member's own final."""
    rounds = list(rounds)
    if not rounds:
        return
    if queues := blindness.in_the_way(member, rounds):
        raise StillBlind(queues)
    _expose(member, rounds)


def reveal_where_possible(member: Member, rounds: list[Round]) -> list[Round]:
    """As `reveal`, for those of the rounds that no unfinished queue is in the way of."""
    if blindness.in_the_way(member, rounds):
        rounds = [round for round in rounds if not blindness.in_the_way(member, [round])]
    reveal(member, rounds)
    return rounds


def reveal_tweets(member: Member) -> None:
    """Call before handing out all columns of all tweets."""
    reveal(member, [queue.round for queue in blindness.blind_queues(member)])


def reveal_columns(member: Member, keys_or_names: Iterable[str]) -> None:
    """Call before counting or drawing tweets by these columns, which may be final labels."""
    if used := columns.with_answers(member.project, keys_or_names):
        reveal(member, member.project.rounds.filter(pk__in=[pk for c in used for pk in c.rounds]))


def check_draw(
    member: Member, chosen: TweetFilter, without_samples: list[int], stratify_by: str
) -> None:
    """Call before drawing: the sizes of a narrow selection or its strata tell what columns hold."""
    strata = columns.of(member.project).get(stratify_by)
    # A machine may have seen the member's tweets alone, and a day or a language may have just one.
    telling = strata and (strata.machine or chosen.since or chosen.until or chosen.lang)
    left_out = SampledTweet.objects.filter(sample__in=without_samples).values("tweet")
    for queue in (
        blindness.blind_queues(member) if telling or blindness.can_single_out(chosen) else ()
    ):
        if queue.assignments.filter(done_at=None).exclude(tweet__in=left_out).exists():
            raise InputError(
                f"This sample could tell you about tweets that you have yet to code blind in "
                f"“{queue.round.name}”. Leave out the tweets of “{queue.round.sample.name}”, or "
                "finish them first."
            )


def reveal_sample(member: Member, sample: Sample) -> None:
    """Call before showing its population or its strata."""
    used = [*sample.filter.get("column", []), sample.options.get("stratify_by", "")]
    reveal_columns(member, used)


def reveal_as(member: Member, other: Member) -> None:
    """Call before handing out a link with which the member could sign in as the other."""
    answered = Participant.objects.filter(done__gt=0)
    if not other.is_admin:
        answered = answered.filter(coder=other.coder_id)
    reveal(member, member.project.rounds.filter(pk__in=answered.values("round")))


@transaction.atomic
def give_up(member: Member, round: Round) -> None:
    """Recorded for good: the round's report states it."""
    queue = blindness.blind_queues(member).filter(round=round).first()
    if queue and queue.left:
        Exposure.objects.get_or_create(
            round=round, coder_id=member.coder_id, defaults={"gave_up_blindness": True}
        )
        _expose(member, [round])


def _expose(member: Member, rounds: list[Round]) -> None:
    sampled = SampledTweet.objects.filter(sample__in={round.sample_id for round in rounds})
    # Starting from the member's own queues: a join would walk the whole sample on every page.
    own = Participant.objects.filter(coder=member.coder_id)
    changeable = Assignment.objects.filter(
        Exists(sampled.filter(tweet=OuterRef("tweet"))),
        participant__in=own,
        done_at__isnull=False,
        fixed=False,
    )
    fixes_answers = changeable.exists()  # reading takes no lock
    if fixes_answers and member.user and member.user.only_reads:
        raise OnlyReading
    seen = set(Exposure.objects.filter(coder=member.coder_id).values_list("round", flat=True))
    new = [Exposure(round=each, coder_id=member.coder_id) for each in rounds if each.pk not in seen]
    Exposure.objects.bulk_create(new, ignore_conflicts=True)
    if fixes_answers:
        with transaction.atomic():
            list(own.select_for_update(no_key=True))  # a save that is under way ends first
            changeable.update(fixed=True)
