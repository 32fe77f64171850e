"""The page and the files for the paper. A file of a stale report says so, or is refused."""

from base64 import b64decode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from analysis.selectors import report_bundle, report_methods, report_parts, report_tables
from analysis.selectors import reports as stored_reports
from analysis.selectors.reports import Stored
from analysis.services import report_charts
from analysis.views import layout
from analysis.views.reports import chosen_variable, revealed_variable
from coding import tasks
from coding.access import admin_page
from coding.downloads import download
from coding.errors import InputError
from coding.formats.export import FORMATS, workbook
from coding.models import Job, Member, Round
from coding.services import blindness

_STYLES = ("coding/base.css", "coding/pages.css", "analysis/report.css")
_MOST_TABLES_PRINTED = 3
_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "xlsx": FORMATS["xlsx"].media_type,
    "zip": "application/zip",
    "svg": "image/svg+xml",
    "png": "image/png",
}


@admin_page
def paper(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    blindness.reveal(member, [round])
    if (report := stored_reports.stored(round)) is None:
        return redirect("report", member.project_id, round.pk)
    entry, job = chosen_variable(request, report), None
    if entry and not report["stale"]:
        job = report_charts.job_for(round, report, entry["id"])
        if job is None or request.method == "POST":
            tasks.send(job := report_charts.request(round, report, entry["id"]))
    if request.method == "POST":
        return redirect(request.get_full_path())
    context = {
        "round": round,
        "report": report,
        "variable": entry,
        "job": job,
        "methods": report_methods.paragraph(round, report),
    }
    return render(request, "reports/paper.html", context)


@admin_page
def document(request: HttpRequest, member: Member, round: Round) -> HttpResponseBase:
    report = _revealed(member, round)
    context = {
        "standalone": True,
        "styles": "\n".join(Path(str(finders.find(name))).read_text("utf-8") for name in _STYLES),
        "round": round,
        "report": report,
        "methods": report_methods.paragraph(round, report),
    }
    context["sections"] = [
        render_to_string("reports/document_variable.html", context | _section(entry))
        for entry in report["variables"]
    ]
    page = render_to_string("reports/document.html", context)
    return _file([page.encode()], round, report, "report.html")


@admin_page
def tables(request: HttpRequest, member: Member, round: Round) -> HttpResponseBase:
    report = _revealed(member, round)
    return _file(workbook(report_tables.sheets(round, report)), round, report, "tables.xlsx")


@admin_page
def methods(request: HttpRequest, member: Member, round: Round) -> HttpResponseBase:
    report = _revealed(member, round)
    text = report_methods.paragraph(round, report) + "\n"
    return _file([text.encode()], round, report, "methods.txt")


@admin_page
def bundle(request: HttpRequest, member: Member, round: Round) -> HttpResponseBase:
    report = _revealed(member, round)
    return _file([report_bundle.archive(round, report)], round, report, "replication.zip")


@admin_page
def chart(
    request: HttpRequest, member: Member, round: Round, variable_id: int, name: str, ending: str
) -> HttpResponseBase:
    context = revealed_variable(member, round, variable_id)
    report = context["report"]
    if report["stale"]:
        raise InputError(f"{stored_reports.OUT_OF_DATE} Refresh it to get its charts.")
    job = report_charts.job_for(round, report, variable_id)
    drawn = job.result if job and job.state == Job.State.DONE else None
    for each in drawn or ():
        if each["name"] == name and ending in ("svg", "png"):
            content = b64decode(each["png"]) if ending == "png" else each["svg"].encode()
            return _file([content], round, report, f"{context['variable']['name']} {name}.{ending}")
    raise Http404


def _revealed(member: Member, round: Round) -> Stored:
    blindness.reveal(member, [round])
    if (report := stored_reports.stored(round)) is None:
        raise Http404("This round has no report yet.")
    return report


def _section(entry: Stored) -> dict[str, Any]:
    context = layout.page(entry) | layout.coders(entry, list(report_parts.of(entry, "coders")))
    printed = context["pairs"] if len(context["pairs"]) <= _MOST_TABLES_PRINTED else []
    return context | {"tables": [(pair, layout.contingency(entry, pair)) for pair in printed]}


def _file(content: Iterable[bytes], round: Round, report: Stored, name: str) -> HttpResponseBase:
    stem, _, ending = name.rpartition(".")
    stem = f"{round.name} {stem}{' out of date' * report['stale']}"
    return download(content, name=stem, ending=ending, media_type=_MEDIA_TYPES[ending])
