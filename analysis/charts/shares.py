"""Shares or means over time: a panel for each category, with its interval as a band."""

import math
from collections.abc import Sequence

import altair as alt

from analysis.estimation import Estimate

_LABEL_WIDTH = 70


def timeline(
    periods: Sequence[tuple[str, Sequence[Estimate]]],
    names: Sequence[str],
    is_mean: bool,
    width: int,
) -> alt.FacetChart:
    """A period is its first day, with an estimate for each name."""
    rows = [
        {"day": day, "name": name, "at": at, "value": each.value, "low": low, "high": high}
        for day, estimates in periods
        for at, (name, each) in enumerate(zip(names, estimates, strict=True))
        for low, high in [each.interval or (each.value, each.value)]
    ]
    columns = min(len(names), 1 if width < 500 else 2 if len(names) == 4 else 3)
    scale = alt.Scale(zero=False) if is_mean else alt.Scale(domain=[0, 1])
    axis = alt.Axis(format=",~f" if is_mean else "%", tickCount=3)
    starts = [day for day, _ in periods]
    shown = starts[:: math.ceil(len(starts) * columns * _LABEL_WIDTH / width)]
    form = "%b %Y" if all(day.endswith("-01") for day in starts) else "%-d %b"
    ticks = alt.Axis(values=shown, format=form, labelOverlap=True)
    days = alt.X("day:T", title=None, scale=alt.Scale(type="utc"), axis=ticks)
    base = alt.Chart().encode(x=days)
    band = base.mark_area(opacity=0.18).encode(alt.Y("low:Q", title=None), y2="high:Q")
    line = base.mark_line(point=True).encode(alt.Y("value:Q", title=None, scale=scale, axis=axis))
    panel = alt.layer(band, line, data={"values": rows})
    panel = panel.properties(width=(width + 20) // columns - 20, height=130)
    by_name = alt.Facet("name:N", title=None, sort=alt.EncodingSortField("at", op="min"))
    chart: alt.FacetChart = panel.facet(by_name, columns=columns).resolve_axis(x="independent")
    return chart
