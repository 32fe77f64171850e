from django.urls import path

from analysis.api import final_labels, reports

urlpatterns = [
    path(
        "projects/<int:project_id>/final.<slug:ending>",
        final_labels.FinalLabels.as_view(),
        name="api-final",
    ),
    path(
        "projects/<int:project_id>/rounds/<int:round_id>/report/",
        reports.Report.as_view(),
        name="api-report",
    ),
]
