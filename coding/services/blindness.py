"""The one gate through which an admin comes to see answers."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef

from coding.errors import InputError
from coding.models import Assignment, Exposure, Member, Participant, Round
from coding.selectors import blindness, columns


class StillBlind(InputError):
    def __init__(self, queues: list[Participant]) -> None:
        self.queues = queues
        left = ", ".join(f"{queue.left:,} in “{queue.round.name}”" for queue in queues)
        super().__init__(
            f"You still have tweets to code blind ({left}). Finish them, or give up blindness on "
            "the round's page."
        )


def reveal(member: Member, rounds: Iterable[Round]) -> None:
    """Call before showing anything of these rounds' answers. It makes the member's own final."""
    rounds = list(rounds)
    queues = {q.pk: q for round in rounds for q in blindness.in_the_way(member, round)}
    if queues:
        raise StillBlind(list(queues.values()))
    for round in rounds:
        _expose(member, round)


def reveal_tweets(member: Member) -> None:
    """Call before handing out all columns of all tweets."""
    reveal(member, [queue.round for queue in blindness.blind_queues(member)])


def reveal_columns(member: Member, keys_or_names: Iterable[str]) -> None:
    """Call before counting or drawing tweets by these columns, which may be final labels."""
    used = columns.with_answers(member.project, keys_or_names)
    reveal(member, member.project.rounds.filter(pk__in=[pk for c in used for pk in c.rounds]))


@transaction.atomic
def give_up(member: Member, round: Round) -> None:
    """Recorded for good: the round's report states it."""
    queue = blindness.blind_queues(member).filter(round=round).first()
    if queue and queue.left:
        Exposure.objects.get_or_create(
            round=round, coder_id=member.coder_id, defaults={"gave_up_blindness": True}
        )
        _expose(member, round)


def _expose(member: Member, round: Round) -> None:
    Exposure.objects.get_or_create(round=round, coder_id=member.coder_id)
    # Starting from the member's own queues: a join would walk the whole sample on every page.
    changeable = Assignment.objects.filter(
        Exists(round.sample.entries.filter(tweet=OuterRef("tweet"))),
        participant__in=Participant.objects.filter(coder=member.coder_id),
        done_at__isnull=False,
        fixed=False,
    )
    if changeable.exists():  # reading takes no lock
        changeable.update(fixed=True)
