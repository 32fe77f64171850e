from django.urls import path

from analysis.api import reports

urlpatterns = [
    path(
        "projects/<int:project_id>/rounds/<int:round_id>/report/",
        reports.Report.as_view(),
        name="api-report",
    ),
]
