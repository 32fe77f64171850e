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
    planned = [each for each in report["variables"] if "planning" in each] if report else []
    return render(request, "samples/pilot_plan.html", {"pilot": pilot, "variables": planned})
