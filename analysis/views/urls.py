from django.urls import include, path

from analysis.views import evidence, reports

_report = [
    path("", reports.report, name="report"),
    path("status/", reports.status, name="report-status"),
    path("<int:variable_id>/pair/<int:first>/<int:second>/", reports.pair, name="pair"),
    path("<int:variable_id>/tweets/", evidence.tweets, name="evidence"),
]

urlpatterns = [
    path("projects/<int:project_id>/rounds/<int:round_id>/report/", include(_report)),
]
