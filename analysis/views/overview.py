"""The overview of the tweets, or of those that a filter finds."""

import math
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.text import get_text_list

from analysis.services import filter_jobs, overview
from coding import tasks
from coding.access import admin_page
from coding.errors import InputError
from coding.models import Member
from coding.selectors import blindness, corpus, filters
from coding.services import corpus as upkeep
from coding.views import filter_form

_LANGUAGES_UNFOLDED = 12
_SECTIONS = {
    "head": "language labels",
    "time": "times",
    "hashtags": "hashtags",
    "authors": "authors",
    "located": "coordinates",
}


@admin_page
def page(request: HttpRequest, member: Member) -> HttpResponse:
    context = filter_form.context(request, member)
    try:
        if context["size"]:
            context |= _overview(request, member)
    except InputError as error:
        context["error"] = str(error)
    if request.method == "POST":
        return redirect(request.get_full_path())
    return render(request, "overview/page.html", context)


def _overview(request: HttpRequest, member: Member) -> dict[str, Any]:
    project = member.project
    selection = filters.TweetFilter.parse(dict(request.GET.lists()))
    if not corpus.is_searchable(project):  # search counts the hashtags
        tasks.send(job := upkeep.upkeep_job(project, or_running=True))
        return {"filter": selection, "job": job}
    described = selection.describe(project)  # refuses a bad filter before a job is made
    blind = list(blindness.blind_queues(member))
    retry = request.method == "POST"
    job, is_new = filter_jobs.request(project, overview.KIND, selection, blind, retry=retry)
    if is_new:
        tasks.send(job)
    context = {"filter": selection, "described": described, "blind_queues": blind, "job": job}
    if result := job.result:
        context |= result | _language_bars(request, result["languages"]["ranked"])
        context["has_prefixes"] = any(tag["is_prefix"] for tag in result["hashtags"])
        lacking: list[Any] = [words for part, words in _SECTIONS.items() if not context[part]]
        context["lacking"] = get_text_list(lacking)
    return context


def _language_bars(request: HttpRequest, ranked: list[dict[str, Any]]) -> dict[str, Any]:
    chosen = " ".join(request.GET.getlist("highlight")).replace(",", " ").split()
    for row in ranked:
        row["is_chosen"] = row["code"] in chosen
        # From half a tweet, so that a single one has a bar.
        row["log"] = math.log(2 * row["count"], 2 * ranked[0]["count"])
    head, tail = ranked[:_LANGUAGES_UNFOLDED], ranked[_LANGUAGES_UNFOLDED:]
    is_log = request.GET.get("scale") == "log"
    shows_tail = is_log or any(row["is_chosen"] for row in tail)
    return {"head": head, "tail": tail, "is_log": is_log, "shows_tail": shows_tail}


urlpatterns = [path("", page, name="overview")]
