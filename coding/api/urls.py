from django.urls import path

from coding.api import exports, projects

PROJECT = "projects/<int:project_id>/"

urlpatterns = [
    path("projects/", projects.Projects.as_view(), name="api-projects"),
    path(f"{PROJECT}rounds/", projects.Rounds.as_view(), name="api-rounds"),
    path(f"{PROJECT}codings.<slug:ending>", exports.Codings.as_view(), name="api-codings"),
    path(f"{PROJECT}tweets.<slug:ending>", exports.Tweets.as_view(), name="api-tweets"),
]
