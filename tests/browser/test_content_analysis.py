"""Three variables through training, a pilot, a revised scheme, a drop-out and adjudication."""

import csv
import io

import krippendorff
import numpy as np
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import assert_usable, press, tweet_on

NAMES = ("Bea", "Cas", "Dre")


def truth(number):
    """The keys for relevance, for stance if it is asked, and for tone."""
    tone = str(number % 2 + 1)
    return ["2", tone] if number % 4 == 0 else ["1", str(number % 3 + 1), tone]


def simulated(name, number):
    """Cas hears every fifth tweet in the other tone."""
    *rest, tone = truth(number)
    return [*rest, "21"[int(tone) - 1] if name == "Cas" and number % 5 == 0 else tone]


def answer(page, keys_for):
    number = int(tweet_on(page).split()[-1])
    for key in keys_for(number):
        page.keyboard.press(key)
    return number


def code(page, name, round_id, limit=None):
    page.goto(f"/projects/1/rounds/{round_id}/code/")
    steps.wait_until_saved(page)
    done, total = map(int, page.locator("#count").text_content().split(" of "))
    for _ in range(limit or total - done):
        expect(page.locator("#coding")).to_be_visible()
        answer(page, lambda number: simulated(name, number))
    steps.wait_until_saved(page)


def draw(admin, name, size):
    admin.goto("/projects/1/samples/new/")
    admin.get_by_label("Name").fill(name)
    admin.get_by_label("Number of tweets").fill(str(size))
    admin.get_by_label("Seed").fill("3")
    for earlier in admin.locator("[name=without_samples]").all():
        earlier.check()
    press(admin, "Draw the sample")
    press(admin, "Open a round with it")


def open_round(admin, purpose):
    admin.get_by_label("Name").fill(purpose)
    admin.get_by_label("Purpose").select_option(purpose)
    press(admin, "Open the round")
    expect(admin.get_by_role("heading", level=1)).to_contain_text(purpose)


def write_scheme(admin):
    admin.goto("/projects/1/schemes/new/?from=stance")
    press(admin, "Add a variable")
    tone = admin.locator(".variable").last
    tone.get_by_label("Variable", exact=True).fill("Tone")
    tone.get_by_label("Answer").select_option("ordinal")
    for field, label in zip(tone.get_by_placeholder("Label").all(), ("Calm", "Hot"), strict=True):
        field.fill(label)
    press(admin, "Save scheme")
    expect(admin.get_by_text("Asked only if Relevance is Relevant")).to_be_visible()


def train(admin, coder):
    draw(admin, "Training", 2)
    open_round(admin, "training")
    admin.goto("/projects/1/rounds/1/decide/")
    press(admin, "Give known answers")
    for left in (2, 1):
        expect(admin.locator("#count")).to_have_text(f"{left} to go")
        admin.get_by_label("Reason").fill("As the codebook says")
        admin.keyboard.press("Escape")
        admin.locator(".question").first.focus()
        answer(admin, truth)
        press(admin, "Save and continue")
    press(admin, "Open to coders")

    coder.goto("/projects/1/rounds/1/code/")
    steps.wait_until_saved(coder)
    assert "As the codebook says" not in coder.content()
    answer(coder, lambda number: [*truth(number)[:-1], "21"[number % 2]])
    expect(coder.get_by_text("Tone: the known answer is")).to_be_visible()
    expect(coder.get_by_text("As the codebook says").first).to_be_visible()
    expect(coder.get_by_text("Your answer to this tweet is final.")).to_be_visible()
    assert_usable(coder)
    coder.keyboard.press("Enter")
    answer(coder, truth)
    expect(coder.get_by_text("Tone: yes")).to_be_visible()


def test_a_whole_content_analysis(installation, new_page, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(f"{n},Tweet {n}\n" for n in range(1, 41)))
    admin = steps.start_project(new_page(), *installation.start())
    steps.import_tweets(admin, tmp_path / "a.csv")
    write_scheme(admin)
    links = steps.invite(admin, *NAMES)
    coders = {n: steps.join(new_page(), link, n) for n, link in zip(NAMES, links, strict=True)}
    train(admin, coders["Bea"])

    draw(admin, "Pilot", 8)
    open_round(admin, "pilot")
    for name, page in coders.items():
        code(page, name, 2)
    press(admin, "Read the report")
    expect(admin.locator(".verdict")).to_be_visible()

    admin.goto("/projects/1/schemes/1/edit/")
    admin.get_by_placeholder("Label").first.fill("On topic")
    press(admin, "Save scheme")
    expect(admin.get_by_role("heading", name="Stance, version 2")).to_be_visible()
    expect(admin.get_by_text("Asked only if Relevance is On topic")).to_be_visible()
    expect(admin.get_by_role("row", name="category renamed Relevant On topic")).to_be_visible()
    assert_usable(admin)

    draw(admin, "Reliability", 30)
    admin.get_by_label("Who codes what").select_option("fixed")
    open_round(admin, "reliability")
    code(coders["Dre"], "Dre", 3, limit=6)
    admin.reload()
    dre = admin.get_by_role("listitem").filter(has_text="Dre")
    dre.get_by_role("button", name="Hand on").first.click()
    dre.locator(".danger").click()
    expect(admin.get_by_text("dropped out")).to_be_visible()
    assert_usable(admin)
    for name in ("Bea", "Cas"):
        code(coders[name], name, 3)

    api = "/api/v1/projects/1/"
    tones = {}
    for row in admin.request.get(f"{api}codings.json?round=3").json():
        if row["variable"] == "Tone":
            tones.setdefault(int(row["tweet_id"]), {})[row["coder"]] = row["value"] == "Hot"
    assert [len(given) for given in tones.values()] == [2] * 30
    disputed = [number for number, given in tones.items() if len(set(given.values())) > 1]
    assert disputed == [n for n, given in tones.items() if n % 5 == 0 and "Cas" in given] != []

    admin.goto("/projects/1/rounds/3/decide/")
    press(admin, "Decide Tone")
    for left in range(len(disputed), 0, -1):
        expect(admin.locator("#count")).to_have_text(f"{left} to go")
        admin.wait_for_load_state()
        answer(admin, lambda number: truth(number)[-1:])
    expect(admin.get_by_text("“Tone” is decided.")).to_be_visible()

    admin.goto("/projects/1/rounds/3/report/")
    expect(admin.locator(".verdict")).to_be_visible()
    relevance, stance, tone = admin.request.get(f"{api}rounds/3/report/").json()["variables"]
    matrix = [[float(given.get(name, np.nan)) for given in tones.values()] for name in NAMES]
    alpha = krippendorff.alpha(matrix, level_of_measurement="ordinal")
    assert np.isclose(tone["statistics"]["alpha"]["value"], alpha)
    assert relevance["n_pairable_units"] == 30
    assert stance["n_pairable_units"] == sum(number % 4 > 0 for number in tones)

    final = csv.DictReader(io.StringIO(installation.run("export", "Study", "final").stdout))
    assert {
        int(row["tweet_id"]): (row["value"], row["source"])
        for row in final
        if row["variable"] == "Tone"
    } == {n: (("Calm", "Hot")[n % 2], "decision" if n in disputed else "unanimous") for n in tones}
