import re
import struct
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import altair as alt
import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from analysis.charts import drawing, theme


def bars(*labels, width=200, **mark):
    values = [{"label": label, "n": n} for n, label in enumerate(labels, 1)]
    chart = alt.Chart({"values": values}, width=width).mark_bar(**mark)
    return chart.encode(x="n:Q", y=alt.Y("label:N").axis(labelLimit=999), color="label:N")


def texts(svg):
    return {element.text for element in ElementTree.fromstring(svg).iter()}


@pytest.mark.parametrize("label", ["<script>a</script>", 'a & "b" fill="#0d6b64"', "😀 عربي"])
def test_a_label_stays_text(label):
    svg = drawing.svg(bars(label))
    assert label in texts(svg)
    assert "<script" not in svg


def test_characters_that_xml_forbids_are_replaced():
    assert {"a\ufffdb", "half \ufffd"} <= texts(drawing.svg(bars("a\x01b", "half \ud83d")))


def test_every_colour_has_a_dark_counterpart():
    css = Path(finders.find("analysis/charts.css")).read_text()
    for element in ElementTree.fromstring(drawing.svg(bars(*"abcdefg"))).iter():
        for paint in ("fill", "stroke"):
            if element.get(paint, "none") not in ("none", "transparent"):
                name = element.get(f"data-chart-{paint}")
                assert f'[data-chart-{paint}="{name}"]' in css


def test_two_charts_share_no_id():
    drawn = drawing.wide_and_narrow(lambda width: bars("a", width=width, clip=True))
    wide, narrow = (set(re.findall(r' id="(.+?)"', svg)) for svg in drawn.values())
    assert wide
    assert not wide & narrow
    assert set(re.findall(r"url\(#(.+?)\)", drawn["wide"])) == wide


def test_a_png_is_three_times_the_svg():
    svg = drawing.svg(bars("a", width=theme.NARROW))
    png = drawing.png(svg)
    assert png == drawing.png(bars("a", width=theme.NARROW))
    assert struct.unpack(">I", png[16:20])[0] == 3 * int(ElementTree.fromstring(svg).get("width"))


def test_the_partial_names_the_chart_and_takes_one_size_or_two():
    one = render_to_string("partials/chart.html", {"chart": "<svg/>", "label": '"Ann" <3'})
    assert 'role="img" aria-label="&quot;Ann&quot; &lt;3"' in one
    assert one.count("<svg/>") == 1
    both = {"wide": "<svg/>", "narrow": "<svg/>"}
    assert render_to_string("partials/chart.html", {"chart": both}).count("<svg/>") == 2


def test_importing_costs_no_memory_until_a_chart_is_drawn():
    script = "import sys, analysis.charts.drawing; print({'altair', 'vl_convert'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
