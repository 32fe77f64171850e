"""The coding page. It is a plain form; its script saves through `queue` instead."""

import secrets
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from coding.access import own_queue, user_of
from coding.codebook import answers
from coding.errors import InputError
from coding.models import Assignment, Participant
from coding.selectors import progress, queue
from coding.services import codings
from coding.views import cards
from coding.views.forms import number_in

_LOADED_BEHIND = 10


@gzip_page  # it holds the next tweets, which may be long posts
@login_required
@ensure_csrf_cookie
def page(
    request: HttpRequest, project_id: int, round_id: int, assignment_id: int | None = None
) -> HttpResponse:
    participant = own_queue(user_of(request), project_id, round_id)
    round = participant.round
    chosen = get_object_or_404(participant.assignments, pk=assignment_id) if assignment_id else None
    error = ""
    if request.method == "POST" and chosen:
        try:
            codings.submit(participant, _submission(request, chosen))
            shows_feedback = round.is_training and "skip" not in request.POST
            return redirect("code", project_id, round_id, *[chosen.pk] * shows_feedback)
        except InputError as refusal:
            error = str(refusal)
    if not round.is_open:
        return render(request, "coding/closed.html", {"round": round, "error": error})
    context = _context(participant, chosen)
    if error:
        typed = {"fields": dict(request.POST.lists()), "note": request.POST.get("note", "")}
        context["card"] = context["card"] | typed
    return render(request, "coding/page.html", context | {"error": error})


@login_required
def review(request: HttpRequest, project_id: int, round_id: int) -> HttpResponse:
    participant = own_queue(user_of(request), project_id, round_id)
    own = queue.answered(participant)
    if "flagged" in request.GET:
        own = own.filter(progress.REMARKED)
    page = Paginator(own, 50).get_page(number_in(request.GET.get("page"), 1))
    variables = participant.round.version.codebook.variables
    rows = [
        (card, [(v.name, answers.in_words(v, card.answers[v.id])) for v in variables])
        for card in queue.cards(participant.round, list(page))
    ]
    context = {"round": participant.round, "page": page, "rows": rows}
    return render(request, "coding/review.html", context)


def _context(participant: Participant, chosen: Assignment | None) -> dict[str, Any]:
    round = participant.round
    upcoming = list(queue.upcoming(participant)[: queue.LOADED_AHEAD])
    answered = queue.answered(participant)
    if chosen and chosen.done_at:
        earlier = [chosen, *answered.filter(done_at__lt=chosen.done_at)[:_LOADED_BEHIND]]
        previous = earlier[1:]
    else:
        earlier = previous = list(answered[:_LOADED_BEHIND])
        upcoming = [chosen, *(each for each in upcoming if each != chosen)] if chosen else upcoming
    current = chosen or next(iter(upcoming), None)
    shown = {card["id"]: card for card in cards.for_page(round, earlier + upcoming)}
    return {
        "round": round,
        "participant": participant,
        "codebook": round.version.codebook,
        "card": current and shown[current.pk],
        "previous": next(iter(previous), None),
        "save_key": secrets.token_hex(12),
        "state": {
            "queue": participant.pk,
            "store": participant.browser_store,
            "isTraining": round.is_training,
            "done": participant.done,
            "total": participant.assigned,
            "current": current and current.pk,
            "earlier": [shown[each.pk] for each in reversed(earlier)],
            "upcoming": [shown[each.pk] for each in upcoming],
        },
    }


def _submission(request: HttpRequest, assignment: Assignment) -> codings.Submission:
    skip = "skip" in request.POST
    return codings.Submission(
        assignment=assignment.pk,
        key="".join(filter(str.isalnum, request.POST.get("key", "")))[:40] or secrets.token_hex(12),
        fields=None if skip else dict(request.POST.lists()),
        skip=skip,
        flagged="flagged" in request.POST,
        note=request.POST.get("note", ""),
    )
