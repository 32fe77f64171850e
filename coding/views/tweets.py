"""The table of tweets, with search and filters."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from coding import tasks
from coding.access import admin_page
from coding.errors import InputError
from coding.models import Member
from coding.selectors import blindness, browsing, columns, filters
from coding.services import corpus as upkeep
from coding.views import filter_form

_PAGE = 40


@admin_page
def table(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    context = filter_form.context(request, member)
    try:
        context |= _found(request, member, context["columns"])
    except filters.SearchNotReady as waiting:
        context |= {"error": str(waiting), "job": upkeep.upkeep_job(project, or_running=True)}
        tasks.send(context["job"])
    except InputError as error:
        context["error"] = str(error)
    return render(request, "tweets/table.html", context)


def _found(
    request: HttpRequest, member: Member, known: dict[str, columns.TweetColumn]
) -> dict[str, Any]:
    tweet_filter = filters.TweetFilter.parse(dict(request.GET.lists()))
    blind_queues = list(blindness.blind_queues(member))
    pages = Paginator(browsing.keys(member.project, tweet_filter, blind_queues), _PAGE)
    page = pages.get_page(request.GET.get("page"))
    derived = [column for column in known.values() if column.is_derived]
    derived += _labels_to_show(member, known)
    shown = browsing.with_cells(list(page), derived)
    rows = [
        (tweet, [(known[key].name, cell) for key, cell in cells.items() if cell and key in known])
        for tweet, cells in shown
    ]
    return {
        "filter": tweet_filter,
        "described": tweet_filter.describe(member.project),
        "blind_queues": blind_queues,
        "page": page,
        "rows": rows,
    }


def _labels_to_show(
    member: Member, known: dict[str, columns.TweetColumn]
) -> list[columns.TweetColumn]:
    """Only current ones, and of results that the member has seen: browsing unblinds no one."""
    if not (labels := [column for column in known.values() if column.holds_answers]):
        return []
    seen = set(member.coder.exposures.values_list("round", flat=True))
    labels = [column for column in labels if set(column.rounds) <= seen]
    return [] if columns.are_outdated(member.project, labels) else labels
