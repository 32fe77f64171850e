"""Codings made elsewhere, from the Rounds page to their figures."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_usable, press, start_project
from tests.installations import wait_until


@pytest.fixture
def page(installation, new_page):
    return start_project(new_page(), installation.start()[0])


def upload(page, file, heading="Is this right?"):
    page.goto("/projects/1/rounds/")
    press(page, "Upload codings made elsewhere")
    page.locator("[type=file]").set_input_files(file)
    press(page, "Upload and preview")
    expect(page.get_by_role("heading", name=heading)).to_be_visible()


def alphas(page, name):
    page.get_by_label("Name of the round").fill(name)
    press(page, "Make the round")
    link = page.get_by_role("link", name="Read the report")
    expect(link).to_be_visible()
    number = link.get_attribute("href").split("/")[4]
    link.click()
    address = f"/api/v1/projects/1/rounds/{number}/report/"
    wait_until(lambda: page.request.get(address).ok)
    expect(page.locator(".job")).to_have_count(0)
    variables = page.request.get(address).json()["variables"]
    return [variable["statistics"]["alpha"]["value"] for variable in variables]


def test_published_data_sets_give_their_answers(shared, page):
    for name, expected in {
        "rottger_g1": [0.197827],
        "tidycomm_fbposts": [1, 0.879728, 0.339101, 0.287003, 0.565656],
        "snow_rte": [0.241479],
        "afrisenti_por": [0.281684],
    }.items():
        upload(page, shared / f"data/codings/{name}.csv")
        assert alphas(page, name) == pytest.approx(expected, abs=1e-6)
    upload(page, shared / "data/codings/afrisenti_por.csv")
    expect(page.get_by_text("A typo for")).to_be_visible()
    page.get_by_label("“inderminate” counts as").select_option(label="INDETERMINATE")
    press(page, "Update preview")
    expect(page.get_by_text("A typo for")).to_be_hidden()
    assert alphas(page, "Merged") == pytest.approx([0.281580], abs=1e-6)


def test_questions_are_answered_on_the_page_and_the_upload_is_deleted(page, tmp_path):
    """Krippendorff's (2011) example, with words for its values 1 to 5: ordinal alpha is .815."""
    words = dict(zip("12345.", ["none", "few", "some", "many", "all", "NA"], strict=True))
    coders = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
    rows = (",".join(map(words.get, unit)) for unit in zip(*coders, strict=True))
    (tmp_path / "sheet.csv").write_text("\n".join(["A,B,C,D", *rows]))
    upload(page, tmp_path / "sheet.csv", "A question first")
    page.get_by_label("No answer was given").check()
    page.get_by_label("Level of label").select_option("ordinal")
    press(page, "Continue")
    for place, word in list(words.items())[:5]:
        page.get_by_label(f"Place of “{word}”").fill(place)
    assert_usable(page)
    press(page, "Continue")
    expect(page.get_by_role("heading", name="Is this right?")).to_be_visible()
    assert_usable(page)
    assert alphas(page, "Example") == pytest.approx([0.815], abs=5e-4)
    page.goto("/projects/1/rounds/upload/")
    assert_usable(page)
    press(page, "sheet.csv")
    assert_usable(page)
    press(page, "Delete the upload")
    page.locator(".confirm .danger").click()
    expect(page.get_by_text("A round gives a sample and a scheme to coders")).to_be_visible()
