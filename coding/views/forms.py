"""What all forms share."""

import contextlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from coding.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to: None unless it was sent."""
    return request.POST if request.method == "POST" else None


@contextlib.contextmanager
def errors_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal above the form, keeping what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))


def valid_data(form: forms.Form) -> dict[str, Any]:
    """For small forms that have no page of their own to show errors on."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise InputError(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def number_in(text: str | None, default: int = 0) -> int:
    """An id or a page number from an address or a hidden field."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 18 else default


def next_name(stem: str, taken: list[str]) -> str:
    names = (f"{stem} {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(name for name in names if name not in taken)
