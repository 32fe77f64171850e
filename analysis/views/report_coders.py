"""A report's pages about coders: all of them, one, and a pair."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from analysis.agreement import highlights
from analysis.selectors import report_parts
from analysis.selectors import reports as stored_reports
from analysis.views import layout
from analysis.views.reports import revealed_variable
from coding.access import admin_page
from coding.models import Member, Round

_PAGE = 50


@admin_page
def coders(request: HttpRequest, member: Member, round: Round, variable_id: int) -> HttpResponse:
    context = revealed_variable(member, round, variable_id)
    everyone: Any = report_parts.of(context["variable"], "coders")
    page = Paginator(everyone, _PAGE).get_page(request.GET.get("page"))
    context |= {"page": page, **layout.coders(context["variable"], list(page))}
    return render(request, "reports/coders.html", context)


@admin_page
def coder(
    request: HttpRequest, member: Member, round: Round, variable_id: int, at: int
) -> HttpResponse:
    context = revealed_variable(member, round, variable_id)
    entry = context["variable"]
    if at >= len(entry["coders"]):
        raise Http404
    if at in entry["coder_order"]:  # neither a machine nor someone without overlap
        found = report_parts.of(entry, "coders")[entry["coder_order"].index(at)]
        context |= {"coder": found, "use": layout.use(entry, found)}
    partners = [
        {"at": other, "name": entry["coders"][other], "n": n, "agreement": share, "value": value}
        for other, _, n, share, value in report_parts.of(entry, "partners")[at]
    ]
    partners.sort(key=lambda partner: (-partner["n"], partner["at"]))
    context |= {
        "at": at,
        "name": entry["coders"][at],
        "by": highlights.pair_statistic(entry["level"]),
        "page": Paginator(partners, _PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/coder.html", context)


@admin_page
def pair(
    request: HttpRequest, member: Member, round: Round, variable_id: int, first: int, second: int
) -> HttpResponse:
    context = revealed_variable(member, round, variable_id)
    entry = context["variable"]
    if not (found := stored_reports.pair(entry, first, second)):
        raise Http404
    found = layout.placed(entry, found)
    context |= {"pair": found, "table": layout.contingency(entry, found)}
    return render(request, "reports/pair.html", context)
