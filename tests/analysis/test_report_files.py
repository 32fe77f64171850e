"""The files for the paper."""

import csv
import io
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from python_calamine import CalamineWorkbook

from coding.models import Assignment, Tweet
from coding.selectors import columns
from coding.services import machines
from tests.reports import (
    NAMES,
    SECRET,
    computed,
    content,
    entries,
    every_level,
    matrix,
    their_alpha,
)


@pytest.fixture
def round(empty_study):
    round = every_level(empty_study)
    variable = round.version.codebook.variables[0]
    trains, other, *_ = variable.labels
    machines.add_column_coder(
        round,
        name="Robot",
        column=columns.of(round.project)["lang"],
        variable=variable,
        mapping={"nl": trains},
        otherwise=other,
    )
    computed(round)
    return round


def get(study, name, *ids):
    return study.client(study.admin).get(study.url(name, *ids))


def sheets(response):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content(response)))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def unpacked(response):
    bundle = zipfile.ZipFile(io.BytesIO(content(response)))
    return {name: bundle.read(name).decode() for name in bundle.namelist()}


def recompute(files, folder):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    command = [sys.executable, "-I", "recompute.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_bundles_script_gives_the_stored_figures_at_every_level(empty_study, round, tmp_path):
    files = unpacked(get(empty_study, "report-bundle", round))
    assert not re.search(r"import (analysis|coding|intercoder|django)", files["recompute.py"])
    done = recompute(files, tmp_path)
    assert done.returncode == 0, done.stderr
    rows = list(csv.DictReader(io.StringIO(done.stdout)))

    def theirs(name, statistic):
        found = (r for r in rows if (r["variable"], r["statistic"]) == (name, statistic))
        return pytest.approx(sorted(float(row["recomputed"]) for row in found))

    stored = entries(round)
    for name, entry in stored.items():
        alphas = (each["statistics"]["alpha"]["value"] for each in (entry, *entry["machines"]))
        assert sorted(alphas) == theirs(name, "alpha")
    for name, key in (
        ("Topic", "cohen_kappa"),
        ("Count", "cohen_kappa"),
        ("Tone", "kappa_linear"),
        ("Tone", "kappa_quadratic"),
    ):
        kappas = sorted(pair["statistics"][key]["value"] for pair in stored[name]["pairs"])
        assert kappas == theirs(name, key)
    for name, key in (("Count", "fleiss_kappa"), ("Topic", "light_kappa")):
        assert [stored[name]["statistics"][key]["value"]] == theirs(name, key)

    files["codings.csv"] = files["codings.csv"].replace("answered,trains", "answered,unused", 1)
    assert "differ from the report" in recompute(files, tmp_path).stderr


def test_the_bundle_holds_no_name_note_or_text(empty_study, round):
    Assignment.objects.update(note="a private note", flagged=True)
    Tweet.objects.filter(source_id="1003").update(source_id="Invented tweet as its own id")
    files = unpacked(get(empty_study, "report-bundle", round))
    everything = "".join([*files, *files.values()])
    for private in (*NAMES, "Ada", "Robot", SECRET, "private", "Invented", "author_", round.name):
        assert private not in everything
    ids = [row["tweet_id"] for row in csv.DictReader(io.StringIO(files["tweets.csv"]))]
    assert ids == ["" if n == 1003 else str(n) for n in range(1000, 1040)]


def test_the_document_stands_alone(empty_study, round):
    page = content(get(empty_study, "report-document", round)).decode()
    assert not re.search(r"href=|src=|<script|<link|<form|url\(|<b>NA", page.replace("a:not([", ""))
    assert "Invented tweet" not in page
    for name, level in (("Topic", "nominal"), ("Tone", "ordinal"), ("Count", "ratio")):
        assert f"<dd>{their_alpha(matrix(name), level):.3f}</dd>" in page
    assert page.count("<details") == page.count(" open>") > 0


def test_the_tables_hold_unrounded_figures(empty_study, round):
    found = sheets(get(empty_study, "report-tables", round))
    header, topic, *_ = found["Summary"]
    assert topic[header.index("Alpha")] == pytest.approx(their_alpha(matrix("Topic")), abs=1e-12)
    without = {row[1]: row[3] for row in found["Coders"] if row[0] == "Score"}
    assert without["Dirk"] == pytest.approx(their_alpha(matrix("Score")[:2], "interval"))
    assert ["Topic", "-1"] in [row[:2] for row in found["Categories"]]
    assert len(found) == 11


def test_charts_are_drawn_for_the_paper_and_not_for_the_verdict(empty_study, round):
    study, entry = empty_study, entries(round)["Topic"]
    get(study, "report", round)
    assert get(study, "report-chart", round, entry["id"], "alpha", "svg").status_code == 404
    get(study, "report-paper", round)
    drawn = [each["name"] for each in get(study, "report-paper", round).context["job"].result]
    assert drawn == ["alpha", "categories", "column", "pairs", "use", "course"]
    svg = content(get(study, "report-chart", round, entry["id"], "alpha", "svg"))
    texts = set(ElementTree.fromstring(svg).itertext())
    assert {"Topic", f"{their_alpha(matrix('Topic')):.3f}"} <= texts
    png = content(get(study, "report-chart", round, entry["id"], "pairs", "png"))
    assert png.startswith(b"\x89PNG")


def test_no_file_hides_that_its_report_is_stale(study, tmp_path):
    round = study.round()
    study.code(round, study.bea, lambda tweet: "NL" if tweet.lang == "nl" else "EN")
    study.code(round, study.cas, lambda tweet: "NL" if tweet.lang == "nl" else "FR", limit=8)
    variable = computed(round)["variables"][0]["id"]
    readers = {
        "report-document": content,
        "report-methods": content,
        "report-tables": sheets,
        "report-bundle": unpacked,
    }

    def warnings():
        responses = {name: get(study, name, round) for name in readers}
        in_names = {"out-of-date" in r["Content-Disposition"] for r in responses.values()}
        return in_names | {"out of date" in str(readers[n](r)) for n, r in responses.items()}

    assert warnings() == {False}
    study.code(round, study.cas, "EN")
    assert warnings() == {True}
    assert recompute(unpacked(get(study, "report-bundle", round)), tmp_path).returncode == 0
    refused = get(study, "report-chart", round, variable, "alpha", "png")
    assert (refused.status_code, "out of date" in refused.text) == (400, True)


def test_every_level_has_charts(empty_study, round):
    client, url = empty_study.client(empty_study.admin), empty_study.url("report-paper", round)
    for entry in computed(round)["variables"][1:]:
        client.get(url, {"variable": entry["id"]})
        job = client.get(url, {"variable": entry["id"]}).context["job"]
        assert {"alpha", "pairs", "course"} <= {each["name"] for each in job.result}, job.error


@pytest.mark.parametrize("level", ["nominal", "interval", "text"])
@pytest.mark.parametrize("coded", [0, 12])
def test_a_round_without_an_alpha_still_gives_its_files(study, level, coded):
    variable = {"name": "X", "level": level, "categories": [{"label": "1"}, {"label": "2"}]}
    round = study.round(version=study.scheme({"variables": [variable]}))
    for member in (study.bea, study.cas):
        study.code(round, member, "1", limit=coded)
    for name in ("report", "report", "report-paper", "report-paper"):
        page = get(study, name, round)
        assert (page.status_code, "went wrong" in page.text) == (200, False)
    for name in ("report-document", "report-tables", "report-bundle"):
        assert content(get(study, name, round))
    methods = content(get(study, "report-methods", round)).decode()
    assert ("alpha could not be computed" in methods) == (level != "text")
