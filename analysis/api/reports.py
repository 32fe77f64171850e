"""A round's reliability report."""

from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.selectors import reports as stored_reports
from analysis.services import reports
from coding import access, tasks
from coding.api.base import ProjectView
from coding.models import Round
from coding.services import blindness


class Report(ProjectView):
    def get(self, request: Request, project_id: int, round_id: int) -> Response:
        report = stored_reports.stored(self._round(round_id))
        if report is None:
            raise Http404("This round has no report yet. POST here to have it computed.")
        return Response(stored_reports.whole(report))

    def post(self, request: Request, project_id: int, round_id: int) -> Response:
        tasks.send(reports.request(self._round(round_id)))
        return Response({"detail": "The report is being computed."}, 202)

    def _round(self, round_id: int) -> Round:
        round = access.round_of(self.member, round_id)
        blindness.reveal(self.member, [round])
        return round
