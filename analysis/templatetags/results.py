"""Estimates in templates."""

import math
from collections.abc import Iterator
from datetime import date
from typing import Any

from django import template

from analysis.estimation import Estimate
from analysis.selectors.shares import Group
from coding.codebook.structure import Variable
from coding.templatetags.display import percent

register = template.Library()


@register.filter
def figures(group: Group, variable: Variable) -> Iterator[dict[str, Any]]:
    """For each category, or for the mean: its estimate as text and as a bar, and its tweets."""
    is_mean = variable.level.is_number
    names = [(None, "Mean")] if is_mean else list(variable.labels.items())
    for (category, name), count, each in zip(names, group.counts, group.estimates, strict=True):
        numbers = (each.value, *(each.interval or ()))
        texts = [f"{n:,.{_decimals(each)}f}" if is_mean else percent(n, 1) for n in numbers]
        yield {
            "name": name,
            "count": count,
            "query": "status=answered" if is_mean else f"category={category}",
            "value": texts[0],
            "interval": " to ".join(texts[1:]),
            "bar": None if is_mean else [f"{n:.2%}" for n in numbers],
        }


@register.filter
def period_name(first_day: str, unit: str) -> str:
    day = date.fromisoformat(first_day)
    written = f"{day.day} {day:%b %Y}"
    return {"week": f"Week of {written}", "month": f"{day:%B %Y}", "year": f"{day:%Y}"}.get(
        unit, written
    )


def _decimals(estimate: Estimate) -> int:
    """Enough to show two digits of the standard error, or without one, three of the mean."""
    scale = estimate.se if estimate.interval else abs(estimate.value) / 10
    return min(max(1 - math.floor(math.log10(scale)), 0), 8) if scale else 0
