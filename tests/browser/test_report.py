"""From the demo's verdict to its diagnosis and the files for the paper."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import assert_usable, press


def test_a_report_leads_to_its_tweets_and_its_files(installation, new_page):
    page = steps.enter(new_page(), installation.start("demo")[0])
    page.goto(report := "/projects/1/rounds/2/report/")
    alpha = page.locator(".figures dd").first.inner_text()
    confusion = page.locator(".findings li", has_text="Coders split between")
    counted = confusion.inner_text().split(" on ")[1].split()[0]
    confusion.get_by_role("link").click()
    expect(page.locator(".tweets > li")).to_have_count(int(counted))

    page.goto(report)
    page.get_by_text("Alpha by Language").click()
    page.get_by_label("Column").select_option(label="Retweet")
    press(page, "Compare")
    expect(page.locator("#column").get_by_role("link", name="no", exact=True)).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert_usable(page)
    press(page, "Compare alpha across rounds and scheme versions")
    expect(page.get_by_role("row", name="this round")).to_contain_text(alpha)
    assert_usable(page)

    page.goto(report)
    press(page, "Get the files")
    assert f"alpha was {alpha}" in page.get_by_label("Methods paragraph").input_value()
    expect(page.get_by_role("img", name="Alpha of each variable")).to_contain_text(alpha)
    assert_usable(page)
    with page.expect_download() as download:
        press(page, "HTML")
    download.value.save_as(saved := installation.folder / "report.html")
    offline = new_page(offline=True)
    offline.goto(saved.as_uri())
    expect(offline.locator(".figures dd").first).to_have_text(alpha)
    assert_usable(offline)
