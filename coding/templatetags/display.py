"""Small helpers that every template has."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from coding.codebook import answers
from coding.codebook.structure import Variable
from coding.formats.export import FORMATS
from coding.formats.wording import counted

register = template.Library()


@register.simple_tag(takes_context=True)
def here(context: RequestContext, name: str, *ids: Any) -> str:
    """The address of a page of the current project."""
    match = context.request.resolver_match
    assert match
    return reverse(name, args=[match.kwargs["project_id"], *ids])


@register.inclusion_tag("partials/tab.html", takes_context=True)
def tab(
    context: RequestContext, title: str, *names: str, round: Any = None, exact: bool = False
) -> dict[str, Any]:
    """A link to the first of the named pages, marked as current on and below any of them."""
    urls = [here(context, name, *([round.pk] if round else [])) for name in names]
    path = context.request.path
    is_current = path == urls[0] if exact else path.startswith(tuple(urls))
    return {"title": title, "url": urls[0], "is_current": is_current}


@register.filter
def choices(variable: Variable) -> list[answers.Choice]:
    return answers.choices(variable)


@register.simple_tag
def number_pattern() -> str:
    return answers.NUMBER


@register.filter
def moment(time: datetime) -> str:
    """Django's `date` would take a tenth of the time of a page of tweets."""
    return f"{time.day} {time:%b %Y, %H:%M}"


@register.filter
def gigabytes(size: int) -> str:
    return f"{size / 1e9:g} GB"


@register.simple_tag
def export_formats() -> dict[str, str]:
    return {ending: format.title for ending, format in FORMATS.items()}


@register.filter
def get(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def percent(share: float | None, decimals: int = 0) -> str:
    """Never rounds to all or nothing what is not."""
    if share is None:
        return "–"
    text, step = f"{share:.{decimals}%}", 10.0**-decimals
    if 0 < share < 1 and float(text[:-1]) in (0, 100):
        return f"<{step:g}%" if share < 0.5 else f">{100 - step:g}%"
    return text


@register.filter
def share_of(part: float, whole: float) -> float | None:
    return part / whole if whole else None


register.filter(counted)
