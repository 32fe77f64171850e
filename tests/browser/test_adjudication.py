"""Deciding, known answers and results, by keyboard, on every kind of variable."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, assert_usable, press

STUDY = """
import sys
from pathlib import Path
sys.path.insert(0, {root!r})
from tests.adjudicated import coded_round, scheme, variable
from tests.studies import Study, invented_tweets

study = Study(Path({folder!r}))
user = study.admin.user
user.username = "ada"
user.set_password({password!r})
user.save()
study.add_tweets(invented_tweets(3))
document = scheme()
document["variables"] += [variable("Topics", "multilabel", "ab"), variable("Count", "ratio")]
on = dict(Relevant="yes", Stance="for", Topics=["a"], Count=1)
other = on | dict(Stance="against", Topics=["a", "b"], Count=4)
rows = [on, other], [on, on | dict(Relevant="no")], [on, on | dict(Stance="neutral")]
round = coded_round(study, *rows, version=study.scheme(document))
study.round(purpose="training", sample=round.sample, version=round.version)
"""


def keys(page, *pressed):
    """The last key leads to another page."""
    page.wait_for_selector("#deciding[data-ready]")
    with page.expect_navigation():
        for key in pressed:
            page.keyboard.press(key)


def test_an_admin_decides_prepares_training_and_reads_the_results(installation, new_page):
    root = str(Path(__file__).parents[2])
    installation.python(STUDY.format(root=root, folder=str(installation.folder), password=PASSWORD))
    installation.start()
    page = new_page()
    page.goto("/sign-in/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    tweet = page.locator("#card .tweet")

    page.goto("/projects/1/rounds/1/decide/")
    assert_usable(page)
    press(page, "Decide Relevant")
    assert_usable(page)
    keys(page, "1")
    press(page, "Decide Stance")
    keys(page, "ArrowRight")
    expect(tweet).to_have_text("Invented tweet number 2")
    keys(page, "ArrowLeft")
    keys(page, "!", *"Sharp", "Enter", "3")
    keys(page, "ArrowLeft")
    expect(page.get_by_text("Decided as against")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("Sharp")
    press(page, "Back to the round")
    press(page, "Decide Topics")
    assert_usable(page)
    keys(page, "1", "2", "Enter")
    press(page, "Decide Count")
    keys(page, "3", "Enter")

    page.goto("/projects/1/rounds/2/")
    press(page, "Prepare the known answers")
    press(page, "Take over answers")
    expect(page.get_by_text("Took over the answers to 1 tweet.")).to_be_visible()
    assert_usable(page)
    press(page, "Give known answers")
    assert_usable(page)
    keys(page, "2", "-", "0", "Enter", *"Spam", "Enter")
    keys(page, "1", "2", "1", "Enter", "5", "Enter", "Enter")
    expect(page.get_by_text("Spam")).to_be_visible()
    press(page, "Open to coders")
    expect(page.get_by_role("button", name="Close the round")).to_be_visible()

    press(page, "Results")
    press(page, "Stance")
    expect(page.get_by_text("is still open and left out")).to_be_visible()
    assert_usable(page)
    page.locator(".notice.warning a").click()
    assert_usable(page)
    press(page, "Decide")
    keys(page, "2")
    press(page, "Export")
    press(page, "Compute final labels")
    with page.expect_download() as download:
        page.locator("#final-labels").get_by_role("link", name="JSON Lines").last.click()
    written = download.value.path().read_text()
    rows = [json.loads(line) for line in written.splitlines()]
    assert [(row["Stance"], row["Topics"], row["Count"]) for row in rows] == [
        ("against", ["a", "b"], 3),
        ("for", ["a"], 1),
        ("neutral", ["a"], 1),
    ]
    installation.stop()
    assert (
        installation.run("export", "Study", "final", "--wide", "--format=jsonl").stdout == written
    )
