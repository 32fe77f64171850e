"""Every address of the site."""

from django.urls import include, path

from intercoder.celery import app

app.loader.import_default_modules()  # pages send tasks by name

urlpatterns = [
    path("", include("coding.views.urls")),
    path("", include("analysis.views.urls")),
    path("api/v1/", include("coding.api.urls")),
    path("api/v1/", include("analysis.api.urls")),
]
