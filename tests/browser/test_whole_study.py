"""The founding study, from upload to export, against the real server and workers."""

import csv
import json
import urllib.request

import krippendorff
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import assert_usable, press

LABELS = ("EN", "FR", "NL", "other/unknown")
# Published: Twitter's label (rows) against one coder (columns).
TABLE = ((14, 2, 1, 2), (3, 34, 0, 3), (1, 0, 24, 0), (5, 5, 1, 5))
CELLS = [
    (row, column) for row in range(4) for column in range(4) for _ in range(TABLE[row][column])
]
MARKUP = "a<b and c>d <script>alert(1)</script>"


def answer(coder, number):
    """Simulated: the first coder follows the table, and each other one strays on five tweets."""
    return (CELLS[number][1] + (coder > 0 and number % 20 == coder)) % 4


def write_tweets(path):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "lang"])
        for number, (row, _) in enumerate(CELLS):
            writer.writerow([number + 1, f"{number} {MARKUP}", ("en", "fr", "nl", "tl")[row]])
        writer.writerow([999, "", "en"])
    return path


def code(page, coder, count):
    for _ in range(count):
        expect(page.locator("#coding")).to_be_visible()
        number, text = steps.tweet_on(page).split(" ", 1)
        assert text == MARKUP
        page.keyboard.press(str(answer(coder, int(number)) + 1))
    steps.wait_until_saved(page)


def test_from_upload_to_export(installation, new_page, tmp_path):
    (link,) = installation.start()
    admin = steps.start_project(new_page(), link)
    assert_usable(admin)

    steps.upload(admin, write_tweets(tmp_path / "tweets.csv"))
    assert_usable(admin)
    press(admin, "Import")
    expect(admin.locator(".figures dd")).to_have_text(["100", "0", "1"])
    expect(admin.get_by_role("cell", name="102")).to_be_visible()
    press(admin, "Continue")

    press(admin, "Write a scheme")
    admin.get_by_role("link", name="From scratch").click()
    admin.get_by_label("Name of the scheme").fill("Language")
    admin.get_by_label("Variable", exact=True).fill("Language")
    press(admin, "Add a category")
    press(admin, "Add a category")
    for field, label in zip(admin.get_by_label("Label", exact=True).all(), LABELS, strict=True):
        field.fill(label)
    assert_usable(admin)
    press(admin, "Save scheme")
    press(admin, "Continue")

    press(admin, "Draw a sample")
    assert_usable(admin)
    press(admin, "Draw the sample")
    expect(admin.get_by_text("A simple random sample of 100 from 100 tweets")).to_be_visible()

    names = ("Bea", "Cas", "Dre")
    links = steps.invite(admin, *names)
    expect(admin.get_by_text("work only on this computer")).to_be_visible()
    press(admin, "Continue")

    press(admin, "Open a round")
    admin.get_by_label("Ada").check()
    assert_usable(admin)
    press(admin, "Open the round")
    press(admin, "Use a column as a coder")
    assert_usable(admin)
    press(admin, "Add as a coder")
    expect(
        admin.get_by_text("fr as FR, nl as NL, en as EN, everything else as other")
    ).to_be_visible()
    assert_usable(admin)

    for coder, (name, link) in enumerate(zip(names, links, strict=True)):
        page = steps.join(new_page(), link, name)
        press(page, "Start coding")
        assert_usable(page)
        code(page, coder, 100 if name != "Dre" else 90)

    press(admin, "Read the report")
    expect(admin.get_by_role("heading", name="You are still coding blind")).to_be_visible()
    press(admin, "Continue coding")
    code(admin, 3, 100)
    expect(admin.get_by_text("All your answers are saved.")).to_be_visible()
    admin.goto("/projects/1/rounds/1/report/")
    expect(admin.get_by_text("390 of its 400 assignments")).to_be_visible()

    code(page, 2, 10)
    press(admin, "Refresh the report")  # appears by itself
    by_coder = [[answer(coder, number) for number in range(100)] for coder in range(4)]
    twitter = [row for row, _ in CELLS]
    people, with_machine = (
        krippendorff.alpha(data, level_of_measurement="nominal")
        for data in (by_coder, [*by_coder, twitter])
    )
    matched = sum(row == column for n, (row, column) in enumerate(CELLS) if n % 20 not in (1, 2, 3))
    expect(admin.locator(".figures dd")).to_have_text(
        [f"{people:.3f}", "92%", "85 of 100", f"{with_machine:.3f}", f"{matched} of 85"]
    )
    expect(admin.get_by_text("Not fully blind")).to_have_count(0)
    assert_usable(admin)

    admin.locator(".matrix tr", has_text="Twitter machine").get_by_role("link").nth(1).click()
    expect(admin.get_by_role("heading", name="Twitter and Bea")).to_be_visible()
    for published in ("136.6476", "0.6749016", "0.77", "0.6766484", "0.5622102"):
        expect(admin.get_by_text(published, exact=True)).to_be_visible()
    for row, counts in zip(admin.locator(".contingency tbody tr").all(), TABLE, strict=False):
        expect(row.locator("td")).to_have_text([*map(str, counts), str(sum(counts))])
    assert_usable(admin)
    press(admin, "34")
    expect(admin.get_by_text("34 tweets where Twitter said FR and Bea said FR")).to_be_visible()
    assert_usable(admin)

    press(admin, "Export")
    assert_usable(admin)
    with admin.expect_download() as download:
        press(admin, "CSV")
    with download.value.path().open(newline="") as file:
        from_button = list(csv.DictReader(file))
    press(admin, "Make a token")
    request = urllib.request.Request(
        f"{installation.url}/api/v1/projects/1/codings.json",
        headers={"Authorization": f"Bearer {admin.get_by_label('Token').input_value()}"},
    )
    with urllib.request.urlopen(request) as reply:
        from_api = json.load(reply)
    given = dict(zip((*names, "Ada", "Twitter"), [*by_coder, twitter], strict=True))
    expected = sorted(
        (name, str(number + 1), LABELS[value])
        for name, values in given.items()
        for number, value in enumerate(values)
    )
    for rows in (from_button, from_api):
        assert sorted((row["coder"], row["tweet_id"], row["value"]) for row in rows) == expected
