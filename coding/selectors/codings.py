"""A round's current codings. Only for those who have passed `services.blindness.reveal`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from coding.codebook.answers import Status
from coding.codebook.structure import Variable
from coding.models import Coding, Round


def current(round: Round, variable: Variable) -> QuerySet[Coding]:
    return Coding.objects.filter(
        assignment__participant__round=round, variable=variable.id, replaced_at=None
    )


def answered(round: Round, variable: Variable) -> QuerySet[Coding]:
    """What enters a figure: neither “not asked” nor “cannot tell”."""
    return current(round, variable).filter(status=Status.ANSWERED)


def by_tweet(round: Round, variable: Variable, tweets: Iterable[int]) -> dict[int, list[Coding]]:
    found = defaultdict(list)
    codings = current(round, variable).filter(assignment__tweet__in=list(tweets))
    for coding in codings.select_related("assignment__participant__coder").order_by(
        "assignment__participant_id"
    ):
        found[coding.assignment.tweet_id].append(coding)
    return found
