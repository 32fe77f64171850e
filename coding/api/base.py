"""What all API views share."""

from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from coding import access
from coding.errors import InputError
from coding.models import Member


class _ByAddress(DefaultContentNegotiation):
    """The ending of the address names the format, whatever the Accept header says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[Any], format_suffix: str | None = None
    ) -> tuple[Any, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class ProjectView(APIView):
    """For the admins of the project in the address."""

    content_negotiation_class = _ByAddress
    parameters: tuple[str, ...] = ()
    member: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = access.member_of(access.user_of(request), kwargs["project_id"], admin=True)
        # A misspelt filter would otherwise return everything.
        if unknown := set(request.query_params) - set(self.parameters):
            known = ", ".join(self.parameters) or "none"
            raise InputError(f"There is no parameter “{min(unknown)}” here. There are: {known}.")
