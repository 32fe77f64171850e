"""What people do in the browser, step by step."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PASSWORD = "frietjes met mayo"


def press(page, name):
    """Click the button or link of that name."""
    by_name = {"name": name, "exact": True}
    page.get_by_role("button", **by_name).or_(page.get_by_role("link", **by_name)).first.click()


def join(page, link, username, name=None):
    page.goto(link)
    if name:
        page.get_by_label("Your name").fill(name)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create account")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def enter(page, link):
    """By a sign-in link."""
    page.goto(link)
    press(page, "Sign in")
    return page


def start_project(page, link, name="Study"):
    join(page, link, "ada", "Ada")
    page.get_by_label("Name of the study").fill(name)
    press(page, "Create project")
    return page


def upload(page, *files):
    page.goto("/projects/1/imports/")
    page.locator("[type=file]").set_input_files(files)
    press(page, "Upload and preview")
    expect(page.get_by_role("heading", name="Is this right?")).to_be_visible()


def import_tweets(page, file):
    upload(page, file)
    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()


def invite(page, *names):
    page.goto("/projects/1/people/")
    page.get_by_label("Names").fill("\n".join(names))
    press(page, "Make invitation links")
    return [page.get_by_label(f"Link for {name}").input_value() for name in names]


def tweet_on(page):
    return page.locator("#card .tweet").text_content()


def wait_until_saved(page):
    expect(page.locator("#save-state")).to_have_text("✓ Saved")


def assert_usable(page):
    """Nothing serious for a screen reader, and no sideways scrolling on a phone."""
    expect(page.locator(".job")).to_have_count(0)  # a page that waits for a job loads again
    page.wait_for_load_state()
    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious] == [], page.url
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    page.set_viewport_size(size)
