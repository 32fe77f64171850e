"""The page of tweets that a figure of the report opens."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from analysis.selectors import evidence
from analysis.views.reports import revealed_variable
from coding.access import admin_page
from coding.codebook.structure import Variable
from coding.models import Member, Round, Tweet
from coding.views.forms import number_in


@admin_page
def tweets(request: HttpRequest, member: Member, round: Round, variable_id: int) -> HttpResponse:
    stored, entry, variable = revealed_variable(member, round, variable_id)
    title, chosen = _choose(request.GET, round, entry, variable)
    page = Paginator(chosen, 50).get_page(request.GET.get("page"))
    context = {
        "round": round,
        "report": stored,
        "variable": entry,
        "title": title,
        "page": page,
        "rows": evidence.with_answers(round, variable, list(page)),
    }
    return render(request, "reports/evidence.html", context)


def _choose(
    query: QueryDict, round: Round, entry: dict[str, Any], variable: Variable
) -> tuple[str, QuerySet[Tweet]]:
    """The address names coders and categories by their positions in the stored report."""
    found = evidence.sampled(round)
    if "missed_by" in query:
        name = _at(entry["coders"], query.get("missed_by"))
        missed = [m["unanimous"]["missed"] for m in entry["machines"] if m["coder"] == name]
        return f"all people agree and {name} does not", found.filter(pk__in=_at(missed, "0"))
    if "coder" in query:
        said = [
            (_at(entry["coders"], coder), _at(entry["categories"], category))
            for coder, category in zip(
                query.getlist("coder")[:2], query.getlist("said"), strict=False
            )
        ]
        for coder, value in said:
            found = found.filter(pk__in=evidence.answered_with(round, variable, coder, value))
        return " and ".join(f"{coder} said {value}" for coder, value in said), found
    agree = query.get("people") == "agree"
    title = "all people agree" if agree else "people disagree"
    return title, evidence.where_people(round, variable, agree=agree)


def _at(options: Sequence[Any], position: str | None) -> Any:
    index = number_in(position, len(options))
    if index >= len(options):
        raise Http404
    return options[index]
