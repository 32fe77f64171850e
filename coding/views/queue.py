"""What the coding page's script talks to: GET for the next tweets, POST to save one.

The status of a refusal tells the script what to do with the answer that it holds: 401 keep it
until the coder signs in, 409 keep it until the round opens, 422 report it and let it go.
"""

import re
from datetime import timedelta
from typing import Any

import orjson
from django.http import HttpRequest, JsonResponse
from django.views.decorators.gzip import gzip_page

from coding.access import own_queue, user_of
from coding.errors import InputError
from coding.models import Participant
from coding.selectors import queue
from coding.services import codings
from coding.views import cards
from coding.views.forms import number_in

_KEY = re.compile(r"[a-z0-9]{1,20}\.[0-9]{1,19}")


@gzip_page
def exchange(request: HttpRequest, project_id: int, round_id: int) -> JsonResponse:
    if not request.user.is_authenticated:
        return JsonResponse({"detail": "You are signed out."}, status=401)
    participant = own_queue(user_of(request), project_id, round_id)
    if participant.pk != number_in(request.GET.get("queue")):
        return JsonResponse({"detail": "Someone else has signed in in this browser."}, status=401)
    try:
        reply = _save(participant, request.body) if request.method == "POST" else _next(participant)
    except InputError as error:
        status = 409 if isinstance(error, codings.RoundClosed) else 422
        return JsonResponse({"detail": str(error)}, status=status)
    return JsonResponse({"done": participant.done, "total": participant.assigned, **reply})


def _next(participant: Participant) -> dict[str, Any]:
    if not participant.round.is_open:
        raise codings.RoundClosed("This round is closed.")
    upcoming = list(queue.upcoming(participant)[: queue.LOADED_AHEAD])
    return {"upcoming": cards.for_page(participant.round, upcoming)}


def _save(participant: Participant, body: bytes) -> dict[str, Any]:
    assignment = codings.submit(participant, _submission(body))
    if participant.round.is_training:
        return {"card": cards.for_page(participant.round, [assignment])[0]}
    return {}


def _submission(body: bytes) -> codings.Submission:
    try:
        sent = orjson.loads(body)
        fields, seconds = sent.get("fields"), sent.get("seconds")
        if not _KEY.fullmatch(sent["key"]):
            raise ValueError
        return codings.Submission(
            assignment=int(sent["assignment"]),
            key=sent["key"],
            fields=None if fields is None else {k: list(map(str, v)) for k, v in fields.items()},
            skip=bool(sent.get("skip")),
            flagged=bool(sent["flagged"]) if "flagged" in sent else None,
            note=str(sent["note"]) if "note" in sent else None,
            tweet=int(sent.get("tweet", 0)),
            seconds=None if seconds is None else _duration(seconds),
            age=timedelta(seconds=_duration(sent.get("age", 0))),
        )
    except AttributeError, KeyError, TypeError, ValueError:
        raise InputError("The server could not read that answer.") from None


def _duration(seconds: Any) -> float:
    return min(max(0.0, float(seconds)), codings.MAX_SECONDS)
