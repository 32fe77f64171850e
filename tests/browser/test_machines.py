"""Machine coders in the demo, with real workers and a stand-in for the language model."""

import os
import signal
import threading

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_usable, enter, import_tweets, press
from tests.installations import wait_until
from tests.stand_in import StandIn

ROUND = "Is Twitter's language label right?"


@pytest.fixture
def server():
    with StandIn() as running:
        yield running


@pytest.fixture
def admin(installation, new_page, server):
    installation.env |= {
        "INTERCODER_LLM_URL": f"{server.address}/v1",
        "INTERCODER_LLM_MODELS": "tiny",
        "INTERCODER_LLM_CONCURRENCY": "2",
    }
    page = enter(new_page(), installation.start("demo")[0])
    page.goto("/projects/1/rounds/")
    page.get_by_role("link", name=ROUND).click()
    expect(page.get_by_text("The language detector py3langid")).to_be_visible()
    press(page, "Add a machine coder")
    assert_usable(page)
    return page


def test_a_model_run_lets_an_import_pass_and_outlives_a_stop_and_a_killed_worker(
    installation, admin, server, tmp_path
):
    page, hurry = admin, threading.Event()
    page.get_by_role("link", name="A language model").click()
    press(page, "Show what will be sent")
    expect(page.get_by_text(f"100 tweets will be sent to {server.address}")).to_be_visible()
    assert_usable(page)
    press(page, "Send 100 tweets")
    press(page, "Read or download them")
    assert_usable(page)
    page.go_back()
    assert_usable(page)

    server.answer = lambda tweet: (hurry.wait(0.5), "FR")[1]  # the corpus would take 12 minutes
    press(page, "Apply to the corpus")
    assert_usable(page)
    press(page, "Send 2,900 tweets")
    applying = page.url
    wait_until(lambda: len(server.received) > 100)
    (tmp_path / "more.csv").write_text("id,text\n9001,One more tweet\n")
    import_tweets(page, tmp_path / "more.csv")

    page.goto(applying)
    press(page, "Stop")
    assert_usable(page)
    press(page, "Resume")
    so_far = len(server.received)
    wait_until(lambda: len(server.received) > so_far + 4)
    children = psutil.Process(installation.server.pid).children()
    (worker,) = (child for child in children if "--queue=long" in child.cmdline())
    os.killpg(worker.pid, signal.SIGKILL)
    hurry.set()
    expect(page.get_by_text("It covers 3,000 of the 3,001 tweets")).to_be_visible(timeout=120_000)
    assert 3000 <= len(server.received) <= 3000 + 2  # those that were open at the kill
    assert "One more tweet" not in server.tweets


def test_predictions_are_uploaded_and_accounted_for(admin, tmp_path):
    rows = [f"{number},nl" for number in range(1, 3001)] + ["1.36618E+18,nl"]
    (tmp_path / "mine.csv").write_text("\n".join(["tweet_id,label", *rows]))
    admin.get_by_role("link", name="Your own predictions").click()
    admin.get_by_label("Name in reports").fill("Mine")
    admin.get_by_label("File").set_input_files(tmp_path / "mine.csv")
    assert_usable(admin)
    press(admin, "Upload the predictions")
    expect(admin.get_by_role("row", name="rounded the id 1 3,002")).to_be_visible()
    assert_usable(admin)
    press(admin, "3,000")
    expect(admin.get_by_text("Mine is “NL”")).to_be_visible()
