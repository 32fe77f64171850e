"""The page of tweets that a figure of the report opens."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from analysis.selectors import evidence, report_parts
from analysis.views.reports import revealed_variable
from coding.access import admin_page
from coding.codebook.structure import Variable
from coding.models import Member, Round
from coding.views.forms import number_in


@admin_page
def tweets(request: HttpRequest, member: Member, round: Round, variable_id: int) -> HttpResponse:
    context = revealed_variable(member, round, variable_id)
    entry, variable = context["variable"], round.version.codebook.by_id[variable_id]
    if "coder" in request.GET:
        title, ids = _of_cell(request.GET, round, entry, variable)
    else:
        title, *span = _at(report_parts.of(entry, "lists"), request.GET.get("list", "0"))
        ids = report_parts.of(entry, "tweets").between(*span)
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    rows = evidence.with_answers(round, variable, list(page))
    context |= {"title": title, "page": page, "rows": rows}
    return render(request, "reports/evidence.html", context)


def _of_cell(
    query: QueryDict, round: Round, entry: dict[str, Any], variable: Variable
) -> tuple[str, Any]:
    """The address names coders and categories by their positions in the stored report."""
    said = [
        (_at(entry["coders"], coder), _at(entry["categories"], category))
        for coder, category in zip(query.getlist("coder")[:2], query.getlist("said"), strict=False)
    ]
    if not said:
        raise Http404
    title = " and ".join(f"{coder} said {value}" for coder, value in said)
    return f"where {title}", evidence.answered_with(round, variable, said)


def _at(options: Any, position: str | None) -> Any:
    index = number_in(position, len(options))
    if index >= len(options):
        raise Http404
    return options[index]
