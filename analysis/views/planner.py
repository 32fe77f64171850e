"""The part of the sample-size planner that rests on a pilot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analysis.selectors import reports
from coding.access import admin_page
from coding.models import Member, Round


@admin_page
def from_pilot(request: HttpRequest, member: Member) -> HttpResponse:
    """Only a pilot whose results the member has seen: drawing a sample must unblind no one."""
    pilots = member.project.rounds.filter(
        purpose=Round.Purpose.PILOT, exposures__coder=member.coder
    )
    pilot = pilots.last()
    report = reports.stored(pilot) if pilot else None
    entries = report["variables"] if report else []
    planned = [each for each in entries if any(width for _, width in each.get("planning", ()))]
    return render(request, "samples/pilot_plan.html", {"pilot": pilot, "variables": planned})
