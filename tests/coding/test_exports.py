import csv
import io
import json

import pytest
from python_calamine import CalamineWorkbook

from coding.codebook.ready import READY
from coding.errors import InputError
from coding.formats.export import FORMATS, Table
from coding.services import codings
from tests.studies import Study, fields

AWKWARD = ["=SUM(A1:A9)", "{=1+1}", "@jan hi", "'quoted", "-1", "NA", 'a, b\n"c"', "&amp;lt; 😍"]


def fetch(study, name, ending, **query):
    reply = study.client(study.admin).get(study.url(name, ending), query)
    assert reply.status_code == 200, reply.text
    return reply.getvalue()


@pytest.fixture
def awkward(empty_study):
    empty_study.add_tweets(
        {
            "id": str(1383295893238711509 + n),
            "text": text,
            "created_at": "2021-04-17T05:46:56Z",
            "latitude": -17.5,
            "longitude": 4.25,
            "=topic": text,
        }
        for n, text in enumerate(AWKWARD)
    )
    return empty_study


@pytest.mark.parametrize("ending", FORMATS)
def test_exported_tweets_import_again_unchanged(awkward, tmp_path, ending):
    path = tmp_path / f"tweets.{ending}"
    path.write_bytes(fetch(awkward, "api-tweets", ending))
    other = Study(tmp_path, "Other")
    other.add_file(path)
    assert fetch(other, "api-tweets", "jsonl") == fetch(awkward, "api-tweets", "jsonl")


def test_no_cell_of_a_csv_runs_as_a_formula(awkward):
    header, *rows = csv.reader(io.StringIO(fetch(awkward, "api-tweets", "csv").decode()))
    assert "'=topic" in header
    assert [row[1] for row in rows[:5]] == ["'=SUM(A1:A9)", "{=1+1}", "'@jan hi", "''quoted", "'-1"]
    assert rows[0][header.index("latitude")] == "-17.5"


def test_a_workbook_keeps_ids_and_formulas_as_text(awkward):
    book = CalamineWorkbook.from_filelike(io.BytesIO(fetch(awkward, "api-tweets", "xlsx")))
    _, first, second, *_ = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [*first[:2], second[1]] == ["1383295893238711509", "=SUM(A1:A9)", "{=1+1}"]


def test_a_workbook_refuses_what_it_would_cut():
    with pytest.raises(InputError, match="does not fit"):
        FORMATS["xlsx"].write(Table(["text"], [["x" * 40_000]]))


def test_codings_hold_the_current_answer_with_its_coder_round_and_status(study):
    round = study.round(sample=study.sample(1), version=study.scheme(READY["stance"]))
    study.code(round, study.bea, {"Relevance": "Relevant", "Stance": "Against"})
    queue = study.queue(round, study.bea)
    correction = fields(round, "Not relevant")
    codings.submit(
        queue, codings.Submission(queue.assignments.get().pk, "b.1", correction, note="Spam")
    )
    rows = json.loads(fetch(study, "api-codings", "json"))
    assert [(r["coder"], r["variable"], r["status"], r["value"]) for r in rows] == [
        ("Bea", "Relevance", "answered", "Not relevant"),
        ("Bea", "Stance", "not_asked", None),
    ]
    assert {(r["round"], r["scheme_version"], r["note"]) for r in rows} == {(round.name, 1, "Spam")}


def test_the_wide_layout_has_a_column_for_each_coder(study):
    round = study.round()
    study.code(round, study.bea, "EN")
    study.code(round, study.cas, "FR", limit=5)
    rows = json.loads(fetch(study, "api-codings", "json", round=round.pk, layout="wide"))
    assert (
        sorted((row["Bea"], row["Cas"] or "") for row in rows)
        == [("EN", "")] * 7 + [("EN", "FR")] * 5
    )


def test_nothing_to_export_is_still_a_file(study):
    assert json.loads(fetch(study, "api-codings", "json")) == []


@pytest.mark.parametrize("query", [{"rnd": 1}, {"round": 999_999}, {"layout": "tall"}])
def test_a_misspelt_request_is_refused_rather_than_answered_in_full(study, query):
    assert study.client(study.admin).get(study.url("api-codings", "csv"), query).status_code == 400


def test_a_projects_name_stays_text_in_the_header(empty_study):
    empty_study.project.name = 'Zoé"; x=\\1'
    empty_study.project.save()
    reply = empty_study.client(empty_study.admin).get(empty_study.url("api-codings", "csv"))
    assert reply["Content-Disposition"] == "attachment; filename*=utf-8''zo%C3%A9-x1-codings.csv"
