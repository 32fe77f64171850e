"""Refusals as `{"detail": message}`."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from coding.errors import InputError
from coding.services.blindness import StillBlind


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        if "text/html" in context["request"].headers.get("Accept", ""):
            return None  # a download button: the site's own error page takes over
        return Response({"detail": str(error)}, 403 if isinstance(error, StillBlind) else 400)
    return exception_handler(error, context)
