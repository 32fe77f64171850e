"""The files of real tools, through the real browser."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import press
from tests.expected_formats import assert_answer, cases


def test_every_format_gives_its_expected_answer(shared, installation, new_page, subtests):
    files = cases(shared)
    (link,) = installation.start()
    page = steps.join(new_page(), link, "ada", "Ada")
    installation.python(
        "from coding.models import User; from coding.services import projects\n"
        f"for n in range({len(files)}): projects.create(name=str(n), admins=[User.objects.get()])"
    )
    for project, (path, expected) in enumerate(files, 1):
        with subtests.test(path.name):
            page.goto(f"/projects/{project}/imports/")
            page.locator("[type=file]").set_input_files(path)
            press(page, "Upload and preview")
            expect(page.get_by_role("heading", name="Is this right?")).to_be_visible()
            if not expected["tweets"]:
                expect(page.get_by_role("alert")).to_contain_text("no tweets")
                expect(page.get_by_role("button", name="Import")).to_have_count(0)
                continue
            press(page, "Import")
            page.locator(".figures").wait_for()
            figures = page.locator(".figures dd").all_inner_texts()[:3]
            said = page.locator("main").inner_text()
            press(page, "See the tweets")
            download = page.get_by_role("link", name="JSON Lines").get_attribute("href")
            exported = page.request.get(download).body()
            assert_answer(expected, figures=figures, said=said, exported=exported)
