"""Downloads, for scripts with a token and for the buttons of the pages alike."""

from django.http import HttpResponseBase
from rest_framework.request import Request

from coding.api.base import ProjectView
from coding.downloads import table_download
from coding.selectors import exports, filters, rounds
from coding.services import blindness


class Codings(ProjectView):
    parameters = ("round", "layout")

    def get(self, request: Request, project_id: int, ending: str) -> HttpResponseBase:
        chosen = rounds.named(self.member.project, request.query_params.getlist("round"))
        table = exports.codings(chosen, layout=request.query_params.get("layout", "long"))
        blindness.reveal(self.member, chosen)
        return table_download(table, name=f"{self.member.project.name} codings", ending=ending)


class Tweets(ProjectView):
    parameters = filters.PARAMETERS

    def get(self, request: Request, project_id: int, ending: str) -> HttpResponseBase:
        project = self.member.project
        blindness.reveal_columns(self.member, request.query_params.getlist("column"))
        chosen = filters.TweetFilter.parse(dict(request.query_params.lists())).current_tweets(
            project
        )
        blindness.reveal_tweets(self.member)
        table = exports.tweets(project, chosen)
        return table_download(table, name=f"{project.name} tweets", ending=ending)
