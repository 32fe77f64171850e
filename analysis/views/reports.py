"""The report page and the page of a pair of coders."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from analysis.selectors import evidence
from analysis.selectors import reports as stored_reports
from analysis.services import reports
from analysis.views import layout
from coding import tasks
from coding.access import admin_page
from coding.codebook.structure import Variable
from coding.models import Member, Round
from coding.services import blindness

_MISSES_SHOWN = 5


@admin_page
def report(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    blindness.reveal(member, [round])
    job = stored_reports.newest_job(round)
    if request.method == "POST" or job is None:
        tasks.send(job := reports.request(round))
    if request.method == "POST":
        return redirect(request.get_full_path())
    stored = stored_reports.stored(round)
    entries = stored["variables"] if stored else []
    wanted = request.GET.get("variable")
    chosen = next((v for v in entries if str(v["id"]) == wanted), entries[0] if entries else None)
    context = {"round": round, "job": job, "report": stored, "variable": chosen}
    if chosen:
        context |= _arranged(round, chosen, request.GET.get("by", ""))
    return render(request, "reports/report.html", context)


@admin_page
def status(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    """Asked for by an open report page, until newer codings make it stale."""
    if not stored_reports.is_stale(round):
        return HttpResponse(status=204)
    return render(request, "reports/stale.html", {"round": round})


@admin_page
def pair(
    request: HttpRequest, member: Member, round: Round, variable_id: int, first: int, second: int
) -> HttpResponse:
    stored, entry, _ = revealed_variable(member, round, variable_id)
    found = next((p for p in layout.pairs(entry) if set(p["at"]) == {first, second}), None)
    if found is None:
        raise Http404
    table = layout.contingency(entry, found) if found["table"] else None
    context = {"round": round, "report": stored, "variable": entry, "pair": found, "table": table}
    return render(request, "reports/pair.html", context)


def revealed_variable(
    member: Member, round: Round, variable_id: int
) -> tuple[dict[str, Any], dict[str, Any], Variable]:
    """The stored report, its entry for a variable, and the scheme's."""
    blindness.reveal(member, [round])
    if stored := stored_reports.stored(round):
        for entry in stored["variables"]:
            if entry["id"] == variable_id:
                return stored, entry, round.version.codebook.by_id[variable_id]
    raise Http404


def _arranged(round: Round, entry: dict[str, Any], by: str) -> dict[str, Any]:
    variable = round.version.codebook.by_id[entry["id"]]
    machines = []
    for machine in entry["machines"]:
        missed = evidence.sampled(round).filter(
            pk__in=machine["unanimous"]["missed"][:_MISSES_SHOWN]
        )
        misses = evidence.with_answers(round, variable, list(missed))
        machines.append(
            {**machine, "at": entry["coders"].index(machine["coder"]), "misses": misses}
        )
    offered = layout.offered(entry, layout.MATRIX_STATISTICS)
    by = by if by in offered else next(iter(offered), "")
    fits = entry["pairs"] and len(entry["coders"]) <= layout.MOST_IN_MATRIX
    return {
        "machines": machines,
        "people": len(entry["coders"]) - len(machines),
        "offered": offered,
        "by": by,
        "matrix": layout.matrix(entry, by) if fits else None,
        "pairs": layout.pairs(entry) if fits else None,
        "pair_statistics": layout.offered(entry, layout.PAIR_STATISTICS),
    }
