"""Correcting a preview, several files at once, and undoing, on invented files."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import assert_usable, press


def choose(page, field, label):
    with page.expect_navigation():
        page.locator(f"select[name={field}]").select_option(label=label)


def test_a_preview_is_corrected_and_an_import_undone(installation, new_page, tmp_path):
    (link,) = installation.start()
    page = steps.start_project(new_page(), link)
    odd = tmp_path / "odd.csv"
    rows = ["text;words;who;date", "a note;Café crème;ann;01/02/2021 12:00"]
    odd.write_bytes("\r\n".join(rows).encode("mac-roman"))
    steps.upload(page, odd)
    expect(page.get_by_role("alert")).to_contain_text("Choose the day/month order")
    assert_usable(page)
    choose(page, "day_first", "1 February")
    choose(page, "encoding", "mac-roman")
    choose(page, "text", "words")
    choose(page, "author", "who")
    page.get_by_label("Time zone").fill("Europe/Brussels")
    press(page, "Update preview")
    tweets = page.locator(".tweets > li")
    expect(tweets).to_contain_text(["1 Feb 2021, 11:00 UTC"])
    press(page, "Import")
    press(page, "See the tweets")
    for shown in ("Café crème", "@ann", "1 Feb 2021, 11:00 UTC"):
        expect(tweets).to_contain_text([shown])

    table, lines = tmp_path / "a.csv", tmp_path / "b.jsonl"
    table.write_text("id,text\n1,First\n2,Second\n")
    lines.write_text('{"id": "2", "text": "Second"}\n{"id": "3", "text": "Third"}\n')
    steps.upload(page, table, lines)
    press(page, "b.jsonl")
    expect(tweets.locator(".text")).to_have_text(["Second", "Third"])
    press(page, "Import all 2 files")
    expect(page.locator(".figures dd")).to_have_text(["3", "1", "0"])

    press(page, "Undo the import")
    page.locator(".confirm").get_by_role("button", name="Undo the import").click()
    expect(page.get_by_role("status")).to_contain_text("Nothing of a.csv and 1 more")
    press(page, "Table")
    expect(tweets.locator(".text")).to_have_text(["Café crème"])
