"""The look of every chart. Use these colours only: charts.css gives each its dark counterpart."""

from typing import Any

COLOURS = {
    "surface": "#ffffff",
    "ink": "#1b2426",
    "muted": "#576366",
    "line": "#dfe2df",
    "edge": "#848f90",
    "accent": "#0d6b64",
    "orange": "#c4590c",
    "blue": "#3a76c9",
    "purple": "#8a4fa8",
    "gold": "#a8841a",
    "pink": "#c2477f",
}
SURFACE, INK, MUTED, LINE, EDGE, ACCENT, ORANGE, BLUE, PURPLE, GOLD, PINK = COLOURS.values()
CATEGORIES = [ACCENT, ORANGE, BLUE, PURPLE, GOLD, PINK, EDGE]

# The widths of a plot, without its axes, that fill a card on a desk and on a phone.
WIDE, NARROW = 900, 250

_LABELS = {
    "labelColor": MUTED,
    "labelFontSize": 12,
    "titleColor": MUTED,
    "titleFontSize": 12,
    "titleFontWeight": "normal",
}

CONFIG: dict[str, Any] = {
    "background": SURFACE,
    "font": "Arial, Helvetica, sans-serif",  # vl-convert measures text in a font of these widths
    "view": {"stroke": None},
    "mark": {"color": ACCENT},
    "text": {"color": INK, "fontSize": 12},
    "rule": {"color": EDGE},
    "range": {"category": CATEGORIES},
    "title": {"color": INK, "subtitleColor": MUTED, "fontSize": 14, "anchor": "start"},
    "axis": _LABELS | {"domainColor": EDGE, "tickColor": EDGE, "gridColor": LINE},
    "axisQuantitative": {"domain": False, "ticks": False, "labelPadding": 6, "tickCount": 5},
    "axisTemporal": {"grid": False},
    "legend": _LABELS | {"orient": "top", "symbolBaseStrokeColor": EDGE},
    "header": _LABELS | {"labelColor": INK, "labelFontSize": 13, "labelFontWeight": "bold"},
}
