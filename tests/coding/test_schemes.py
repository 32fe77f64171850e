import contextlib
import copy
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from coding.codebook import answers, changes, documents
from coding.codebook.ready import READY
from coding.codebook.structure import Codebook
from coding.errors import InputError
from coding.selectors import exports
from coding.services import schemes


def variable(name="Tone", labels=("Kind", "Rude"), **more):
    return {"name": name, "categories": [{"label": label} for label in labels], **more}


def edited(version, change):
    document = copy.deepcopy(version.document)
    change(document["variables"][0])
    scheme = version.scheme
    return schemes.save(scheme.project, name=scheme.name, document=document, scheme=scheme)


def rename_first(variable):
    variable["categories"][0]["label"] = "English"


def test_a_draft_is_edited_in_place(study):
    assert edited(study.scheme(), rename_first).number == 1


def test_renaming_after_a_round_opened_makes_a_version_and_touches_no_answer(study):
    round = study.round()
    study.code(round, study.bea, "EN")
    second = edited(round.version, rename_first)
    round.version.refresh_from_db()
    assert second.number == 2
    assert second.codebook.variables[0].scale == round.version.codebook.variables[0].scale
    table = exports.codings([round])
    assert {row[table.header.index("value")] for row in table.rows} == {"EN"}
    assert changes.between(round.version.codebook, second.codebook) == [
        ("Language: category renamed", "EN", "English")
    ]


def test_saving_a_frozen_version_unchanged_makes_no_new_one(study):
    assert edited(study.round().version, lambda _: None).number == 1


def test_the_difference_names_what_was_added_removed_and_moved(study):
    def change(variable):
        en, fr, nl, _ = variable["categories"]
        variable["categories"] = [fr, en, nl, {"label": "DE"}]
        variable["cannot_tell"] = True

    first = study.round().version
    assert set(changes.between(first.codebook, edited(first, change).codebook)) == {
        ("Language: “cannot tell”", "not offered", "offered"),
        ("Language: category removed", "other/unknown", ""),
        ("Language: category added", "", "DE"),
        ("Language: category order", "EN, FR, NL", "FR, EN, NL"),
    }


def test_another_schemes_ids_are_not_taken_over(study):
    first = study.scheme()
    second = study.scheme(first.document)
    assert not set(first.codebook.variables[0].labels) & set(second.codebook.variables[0].labels)


@pytest.mark.parametrize("ready", READY)
def test_an_exported_scheme_imports_unchanged(study, ready):
    version, client = study.scheme(READY[ready]), study.client(study.admin)
    exported = json.loads(client.get(study.url("export-scheme", version.scheme)).getvalue())
    file = SimpleUploadedFile("a.json", json.dumps(exported | {"name": "Copy"}).encode("utf-8-sig"))
    client.post(study.url("upload-scheme"), {"file": file})
    again = study.project.schemes.get(name="Copy").versions.get()
    assert documents.without_ids(again.document) == documents.without_ids(version.document)


def test_keys_run_on_past_nine_and_leave_chosen_ones_alone():
    many = variable(labels=[f"Topic {n}" for n in range(12)])
    many["categories"][11]["key"] = "2"
    (cleaned,) = documents.clean({"variables": [many]})["variables"]
    assert "".join(category["key"] for category in cleaned["categories"]) == "134567890ab2"


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ([], "at least one variable"),
        ([variable(), variable("tone ")], "Two variables are called"),
        ([variable(labels=["Kind"])], "at least two categories"),
        ([variable(labels=["Kind", "kind"])], "two categories are called"),
        ([variable(labels=["Kind", ""])], "category 2 needs a name"),
        ([variable(labels=["a|b", "c"], level="multilabel")], "cannot be a label"),
        ([variable(level="likert")], "level must be one of"),
        ([variable(level="ratio", minimum=-1)], "below zero"),
        ([variable(ask_if={"variable": "Later", "categories": ["Kind"]})], "no earlier variable"),
        ([variable(), variable("B", ask_if={"variable": "Tone", "categories": []})], "after which"),
    ],
)
def test_a_faulty_scheme_is_refused_with_its_cause(variables, message):
    with pytest.raises(InputError, match=message):
        documents.clean({"variables": variables})


_KEYS = [
    "variables",
    "categories",
    "name",
    "label",
    "level",
    "ask_if",
    "variable",
    "key",
    "minimum",
]
_ANY = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["ratio", "Tone", "", "\0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS), inner),
)


@given(st.sampled_from(_KEYS), _ANY)
def test_any_json_gives_a_scheme_or_a_refusal(key, value):
    with contextlib.suppress(InputError):
        cleaned = documents.clean({"variables": [variable(), variable("B") | {key: value}]})
        assert documents.clean(cleaned) == cleaned


def codebook_of(*variables):
    document = documents.clean({"variables": list(variables)})
    for number, entry in enumerate(document["variables"], 1):
        entry["id"] = number
        for place, category in enumerate(entry["categories"]):
            category["id"] = number * 10 + place
    return Codebook.from_document(document)


EVERY_LEVEL = codebook_of(
    variable("Topics", level="multilabel", cannot_tell=True),
    variable(
        "Count", level="ratio", maximum=10, ask_if={"variable": "Topics", "categories": ["Rude"]}
    ),
    variable("Why", level="text"),
)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"v1": ["11", "10"], "v2": ["2,5"], "v3": ["=a<b"]}, ["Kind, Rude", "2.5", "=a<b"]),
        ({"v1": ["none"], "v2": ["3"]}, ["none of these", "not asked", ""]),
        ({"v1": ["cannot-tell"]}, ["cannot tell", "not asked", ""]),
        ({"v1": ["11"], "v2": ["0"]}, ["Rude", "0", ""]),
    ],
)
def test_answers_are_read_and_written_back(sent, words):
    read = answers.read(EVERY_LEVEL, sent)
    assert [answers.in_words(v, read[v.id]) for v in EVERY_LEVEL.variables] == words
    assert answers.read(EVERY_LEVEL, answers.as_fields(EVERY_LEVEL, read)) == read


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"v1": ["99"]},
        {"v1": ["10", "none"]},
        {"v1": ["10", "cannot-tell"]},
        *(
            {"v1": ["11"], "v2": [number]}
            for number in ("", "-1", "11", "nan", "1,000", "cannot-tell")
        ),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(sent):
    with pytest.raises(InputError):
        answers.read(EVERY_LEVEL, sent)


def test_saving_over_someone_elses_edit_asks_first(study):
    version, client = study.scheme(), study.client(study.admin)
    url = study.url("edit-scheme", version.scheme)
    page = client.get(url).context
    edited(version, rename_first)
    sent = {"document": json.dumps(page["document"]), "based_on": page["stamp"]}
    refused = client.post(url, sent)
    assert "while you were editing" in refused.text
    assert client.post(url, sent | {"based_on": refused.context["stamp"]}).status_code == 302
