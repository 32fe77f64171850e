import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import assert_usable, press


def test_the_overview_of_a_new_import(installation, new_page, tmp_path):
    (link,) = installation.start()
    page = steps.start_project(new_page(color_scheme="dark", reduced_motion="reduce"), link)
    rows = [f"Tweet {n} #ov,nl,2021-04-{n % 9 + 10}T10:00Z,51.{n},4.{n}" for n in range(50)]
    file = tmp_path / "tweets.csv"
    file.write_text("\n".join(["text,lang,created_at,lat,lon", *rows, "Salut,fr,,,"]))
    steps.import_tweets(page, file)
    press(page, "See the tweets")
    press(page, "Overview")
    expect(page.locator(".chart svg:visible")).to_have_count(2)
    bar = page.locator("#time [data-chart-fill=accent]").first
    expect(bar).to_have_css("fill", "rgb(98, 207, 195)")
    assert_usable(page)

    def rare_over_common():
        common, rare = (bar.bounding_box() for bar in page.locator("#languages .length").all())
        return rare["width"] / common["width"]

    assert rare_over_common() == pytest.approx(1 / 50, abs=0.002)
    page.get_by_label("Log scale").check()
    page.get_by_label("Highlight French").check()
    expect(page).to_have_url(re.compile("scale=log&highlight=fr"))
    page.reload()
    assert rare_over_common() == pytest.approx(math.log(2, 100), abs=0.002)
    expect(page.locator("#languages .length").first).to_have_css("opacity", "0.55")
    page.locator("#hashtags").get_by_role("link", name="50").click()
    expect(page.get_by_text("50 tweets where the text matches #ov")).to_be_visible()
