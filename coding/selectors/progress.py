"""How each coder of a round is getting on. Nothing here tells what anyone answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Avg, Count, Max, Q, QuerySet, Sum

from coding.models import Assignment, Coder, Participant, Project, Round
from coding.selectors import rounds

# A tweet that was on screen for longer was left there during a break.
_LONGEST_SECONDS = 300
REMARKED = Q(flagged=True) | ~Q(note="")


@dataclass(frozen=True)
class Progress:
    participant: Participant
    seconds: float | None = None  # for a tweet
    last: datetime | None = None
    remarks: int = 0

    @property
    def minutes_left(self) -> int | None:
        return None if self.seconds is None else round(self.participant.left * self.seconds / 60)


def of_rounds(project: Project) -> QuerySet[Round]:
    """Each with how many tweets its people have been `assigned` and have `done`."""
    people = Q(participants__coder__kind=Coder.Kind.PERSON)
    return project.rounds.select_related("sample", "version__scheme").annotate(
        done=Sum("participants__done", filter=people, default=0),
        assigned=Sum("participants__assigned", filter=people, default=0),
    )


def people(round: Round) -> list[Participant]:
    return list(rounds.people(round).select_related("coder__member"))


def of(people: Sequence[Participant]) -> list[Progress]:
    figures = (
        Assignment.objects.filter(participant__in=people)
        .values_list("participant")
        .annotate(
            pace=Avg("seconds", filter=Q(seconds__lte=_LONGEST_SECONDS)),
            last=Max("done_at"),
            remarks=Count("pk", filter=REMARKED),
        )
    )
    by_participant = {participant: rest for participant, *rest in figures}
    return [Progress(each, *by_participant.get(each.pk, ())) for each in people]
