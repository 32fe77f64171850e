"""The preview of uploaded codings: each layout, and each question that it asks."""

import pytest

from coding.formats.export import Table, workbook
from tests.uploads import Upload, answers, report


def labels(round):
    return list(round.version.codebook.variables[0].labels.values())


@pytest.mark.parametrize(
    ("sheets", "variable"),
    [
        (["id,text,Ann,Bo,notes/1,one,x,X ,hm/2,two,y,x,/3,three,,,"], "label"),
        (["tweet_id,text,coder,topic/1,one,Ann,x/1,one,Bo,x/2,two,ann,y/2,two,Bo,x"], "topic"),
        (["text,coder_1,label_1,coder_2,label_2/one,Ann,x,Bo,x/two,Bo,x,Ann,y"], "label"),
        (["id,text,topic/1,one,x/2,two,y", "id,text,Topic/2,two,x/1.0,one,x"], "topic"),
    ],
    ids=["wide", "long", "paired", "files"],
)
def test_every_layout_becomes_the_same_round(empty_study, sheets, variable):
    round = Upload(empty_study, *sheets).finish()
    given = [("one", "Ann", "x"), ("one", "Bo", "x"), ("two", "Ann", "y"), ("two", "Bo", "x")]
    assert answers(round) == [(tweet, who, variable, label) for tweet, who, label in given]
    assert round.sample.size == 2


def test_recal2_is_chosen_by_hand(empty_study):
    upload = Upload(empty_study, "1,1,0,1/2,1,1,1/1,2,0,0")
    assert len(upload.found["coders"]) == 4
    first, second = report(upload.send({"Layout": "recal2"}).finish())
    assert (first["unanimous"]["n"], second["unanimous"]["n"]) == (1, 2)


def test_a_workbooks_sheet_and_first_row_can_be_corrected(empty_study):
    tables = {"A": Table(["Ann", "Bo"], ["xy", "yy"]), "B": Table(["u", "v"], ["vv", "uu"])}
    upload = Upload(empty_study, b"".join(workbook(tables))).send({"Sheet": "B"})
    assert upload.send({"First row": "Holds codings"}).found["n_units"] == 3
    assert labels(upload.finish()) == ["u", "v"]


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [("No answer was given", ["x", "y"]), ("It is a label like the others", ["NA", "x", "y"])],
)
def test_na_is_asked_about(empty_study, meaning, expected):
    upload = Upload(empty_study, "id,A,B/1,x,NA/2,y,x")
    assert not upload.send(button="start").round
    round = upload.send({"What does “NA” mean?": meaning}).finish()
    assert (labels(round), len(answers(round))) == (expected, len(expected) + 1)


def test_an_ordinal_order_is_asked_for_and_takes_unused_steps(empty_study):
    upload = Upload(empty_study, "id,A,B/1,low,high/2,low,low").send({"Level of label": "ordinal"})
    assert "In which order" in upload.text
    upload.send({"Place of “low” in label": 1, "Place of “high” in label": 1})
    assert "In which order" in upload.text
    upload.send({"Place of “high” in label": 3, "Categories that nobody chose": "mid"})
    assert "In which order" in upload.text
    round = upload.send({"Place of “mid” in label": 2}).finish()
    assert labels(round) == ["low", "mid", "high"]


def test_ordinal_numbers_imply_their_scale_until_it_is_corrected(empty_study):
    upload = Upload(empty_study, "id,A,B/1,8,9.0/2,11,8").send({"Level of label": "ordinal"})
    assert upload.found["variables"][0]["unused"] == ["10"]
    round = upload.send({"Categories that nobody chose": "10\n12"}).finish()
    assert labels(round) == ["8", "9", "10", "11", "12"]


def test_a_word_among_numbers_is_asked_about(empty_study):
    upload = Upload(empty_study, "id,A,B/1,1,2/2,2,dunno/3,0.5,-99/4,1,1")
    assert "“dunno” is not a number" in upload.send({"Level of label": "ratio"}).text
    assert "below zero" in upload.send({"In label, “dunno” counts as": "No answer"}).text
    round = upload.send({"What means no answer": "-99"}).finish()
    assert [given for *_, given in answers(round)] == ["1", "2", "2", "0.5", "1", "1"]


def test_sets_of_labels(empty_study):
    upload = Upload(empty_study, "id,A,B/1,a|b,B | a/2,[],a").send({"Level of label": "multilabel"})
    assert [given for *_, given in answers(upload.finish())] == [
        "a, b",
        "a, b",
        "none of these",
        "a",
    ]


def test_spellings_are_merged_and_a_typo_only_when_told(empty_study):
    upload = Upload(
        empty_study, "id,A,B/1,positive,postive/2,negative,Positive/3,positive,negative"
    )
    assert "Read “positive”, “Positive” as “positive”" in upload.text
    assert "A typo for “positive”?" in upload.text
    swap = {
        "In label, “postive” counts as": "positive",
        "In label, “positive” counts as": "postive",
    }
    assert "counts as something else" in upload.send(swap).text
    round = upload.send({"In label, “positive” counts as": "Itself"}).finish()
    assert labels(round) == ["negative", "positive"]
    assert "Counted “postive” as “positive”" in upload.text


@pytest.mark.parametrize(
    ("choice", "kept"), [("The first", ["x"]), ("The last", ["z"]), ("Neither", [])]
)
def test_two_answers_by_one_coder_are_asked_about(empty_study, choice, kept):
    upload = Upload(empty_study, "id,coder,v/1,A,x/1,B,x/1,A,y/2,B,y/1,A,z")
    assert "Line 2 and line 4" in upload.text
    assert f"another: {3 - len(kept)}." in upload.send({"repeats": choice}).text
    assert [given for _, who, _, given in answers(upload.finish()) if who == "A"] == kept


@pytest.mark.parametrize(
    ("sheet", "steps"),
    [
        ("id,lang,A,B/1,en,x,x/2,fr,y,x", [{"Coders' columns": ["A", "B"]}]),
        ("id,h_A,h_B,s_A,s_B/1,0,0,1,1/2,1,1,0,0", [{"Coders' columns": ["h_A", "h_B"]}]),
        (
            "id,who,v/1,A,x/1,B,x/2,A,y/2,B,x",
            [{"Layout": "long"}, {"Column that names the coder": "who"}],
        ),
        ("id,who,v/1,A,x/1,B,x/2,A,y/2,B,x", [{"Column that names the coder": "who"}]),
        (
            "id,no,coder,v/1.5e+18,1,A,x/1.5e+18,1,B,x/1.5e+18,2,A,y/1.5e+18,2,B,x",
            [{"Column that names the tweet": "no"}],
        ),
    ],
)
def test_unclear_columns_are_asked_about(empty_study, sheet, steps):
    upload = Upload(empty_study, sheet)
    for step in steps:
        assert "Which columns hold what?" in upload.text
        upload.send(step)
    assert (upload.found["n_units"], len(answers(upload.finish()))) == (2, 4)


def test_a_variable_with_one_label_gets_another_or_is_left_out(empty_study):
    upload = Upload(empty_study, "id,coder,a,b,c/1,A,0,0,x/1,B,0,0,y")
    assert "needs two categories" in upload.text
    round = upload.send({"v0-unused": "1", "Level of b": "Leave this variable out"}).finish()
    assert [variable.name for variable in round.version.codebook.variables] == ["a", "c"]


def test_machines_stay_out_of_the_peoples_agreement(empty_study):
    upload = Upload(empty_study, "id,A,B,gpt,gold/1,x,x,y,x/2,y,y,y,y")
    (variable,) = report(upload.send({"Which are machines?": ["gpt", "gold"]}).finish())
    assert variable["statistics"]["alpha"]["value"] == 1
    matched = {each["coder"]: each["unanimous"]["matched"] for each in variable["machines"]}
    assert matched == {"gpt": 1, "gold": 2}


def test_a_machine_may_answer_some_variables_and_not_others(empty_study):
    upload = Upload(empty_study, "id,coder,a,b,c/1,A,x,x,x/1,B,x,y,y/1,Bot,x,y,/2,A,y,y,y")
    a, b, c = report(upload.send({"Which are machines?": ["Bot"]}).finish())
    assert [each["machines"][0]["unanimous"]["matched"] for each in (a, b)] == [1, 0]
    assert c["n_pairable_values"] == 2


def test_a_change_is_previewed_before_it_makes_a_round(empty_study):
    upload = Upload(empty_study, "id,A,B/1,1,2/2,2,2")
    assert not upload.send({"Level of label": "interval", "name": "Mine"}, "start").round
    assert upload.finish().name == "Mine"


@pytest.mark.parametrize("content", [b"%PDF-1.7", b"id,A,B\n", b'{"unit":'])
def test_a_file_without_codings_says_so(empty_study, content):
    assert "This cannot be read" in Upload(empty_study, content).text


def test_a_sheets_text_stays_text(empty_study):
    upload = Upload(empty_study, "id,<i>A,B/1,<i>x,y/2,y,<i>X", names=["<i>.csv"])
    assert b"<i>" not in upload.page.content
    upload.finish()
    assert b"<i>" not in upload.page.content
