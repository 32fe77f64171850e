import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

_OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, Django refuses queries from this thread."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE.split())


@pytest.fixture
def new_page(browser, installation):
    """Makes pages that share no cookies. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def make(**options):
        contexts.append(browser.new_context(base_url=installation.url, **options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []
    assert "Traceback" not in installation.log.read_text()
