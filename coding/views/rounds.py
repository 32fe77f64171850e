"""A round's progress, and what an admin can change while it runs."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from coding.access import admin_page
from coding.models import Assignment, Coder, LeftRemark, Member, Round, Tweet
from coding.selectors import blindness as blind
from coding.selectors import decisions, progress
from coding.selectors import rounds as design
from coding.services import blindness, queues, rounds
from coding.views.forms import number_in


@admin_page
def index(request: HttpRequest, member: Member) -> HttpResponse:
    own = progress.of_rounds(member.project)
    return render(request, "rounds/index.html", {"rounds": own.order_by("-pk")})


@admin_page
def detail(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    people = progress.people(round)
    page = Paginator(people, 50).get_page(request.GET.get("page"))
    active = [each.coder_id for each in people if not each.dropped_out]
    machines = round.participants.filter(coder__kind=Coder.Kind.MACHINE)
    context = {
        "round": round,
        "page": page,
        "rows": progress.of(list(page)),
        "own": next((each for each in people if each.coder_id == member.coder_id), None),
        "is_blind": blind.blind_queues(member).filter(round=round).exists(),
        "is_untouched": not any(each.done for each in people),
        "machines": machines.select_related("coder"),
        "others": member.project.members.exclude(coder__in=active).select_related("coder"),
        "shortfall": len(design.shortfall(round)) if len(active) < len(people) else 0,
        "unknown": decisions.without_known_answer(round).count() if round.is_training else 0,
    }
    return render(request, "rounds/detail.html", context)


@admin_page
def notes(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    blindness.reveal(member, [round])  # a note often gives the answer away
    remarked = Assignment.objects.filter(progress.REMARKED, participant__round=round)
    remarked = remarked.select_related("tweet", "participant__coder").order_by("tweet", "pk")
    page = Paginator(remarked, 50).get_page(request.GET.get("page"))
    left = LeftRemark.objects.filter(participant__round=round).order_by("pk")
    remarks = [
        *page,
        *([] if page.has_next() else left.select_related("tweet", "participant__coder")),
    ]
    return render(request, "rounds/notes.html", {"round": round, "page": page, "remarks": remarks})


@admin_page
def shortfall(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    missing = design.shortfall(round)
    page = Paginator(list(missing), 50).get_page(request.GET.get("page"))
    # Which tweets they are would show a blind admin the shared subset.
    tweets = blind.without_own_tweets(Tweet.objects.all(), list(blind.blind_queues(member)))
    shown = tweets.in_bulk(page.object_list)
    rows = [(shown.get(tweet), missing[tweet]) for tweet in page]
    return render(request, "rounds/shortfall.html", {"round": round, "page": page, "rows": rows})


@admin_page
@require_POST
def set_open(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    rounds.set_open(round, is_open="open" in request.POST)
    return back_to(round)


@admin_page
@require_POST
def delete(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    rounds.delete(round)
    messages.success(request, f"“{round.name}” is deleted.")
    return redirect("rounds", member.project_id)


@admin_page
@require_POST
def add_coder(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    joining = get_object_or_404(member.project.members, pk=number_in(request.POST.get("member")))
    participant = queues.add_coder(round, joining.coder)
    messages.success(request, f"{joining.coder.name} has {participant.left:,} tweets to code.")
    return back_to(round)


@admin_page
@require_POST
def drop_out(request: HttpRequest, member: Member, round: Round, queue_id: int) -> HttpResponse:
    queues.drop_out(get_object_or_404(design.people(round), pk=queue_id))
    return back_to(round)


@admin_page
@require_POST
def give_up_blindness(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    blindness.give_up(member, round)
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted) if is_ours else back_to(round)


def back_to(round: Round) -> HttpResponse:
    return redirect("round", round.project_id, round.pk)
