import pytest

from coding.errors import InputError
from coding.formats.codings.options import SheetOptions
from coding.formats.codings.sheets import read_codings


@pytest.fixture
def read(tmp_path):
    def read(*sheets, **options):
        paths = [tmp_path / f"{name}.csv" for name in ("Ann", "Bo")[: len(sheets)]]
        for path, sheet in zip(paths, sheets, strict=True):
            path.write_text(sheet.replace("/", "\n"), encoding="utf-8")
        return read_codings(paths, SheetOptions(**options))

    return read


@pytest.mark.parametrize(
    "sheets",
    [
        ["id,text,Ann,Bo,notes/1,one,x,X ,hm/2,two,y,x,"],
        ["tweet_id,text,coder,topic/1,one,Ann,x/1,one,Bo,x/2,two,ann,y/2,two,Bo,x"],
        ["text,coder_1,label_1,coder_2,label_2/one,Ann,x,Bo,x/two,Bo,x,Ann,y"],
        ["id,text,topic/1,one,x/2,two,y", "id,text,Topic/2,two,x/1.0,one,x"],
    ],
    ids=["wide", "long", "paired", "files"],
)
def test_every_layout_gives_the_same_codings(read, sheets):
    codings = read(*sheets)
    (variable,) = codings.variables
    text = {unit.key: unit.text for unit in codings.units}
    found = sorted(
        zip(map(text.get, variable.units), variable.coders, variable.values, strict=True)
    )
    assert found == [
        ("one", "Ann", "x"),
        ("one", "Bo", "x"),
        ("two", "Ann", "y"),
        ("two", "Bo", "x"),
    ]


def test_a_stacked_export_keeps_variables_and_machines_apart(read):
    codings = read(
        "unit,tweet_id,coder,coder_kind,variable,value/1,9,Ann,person,tone,x/1,9,Ann,person,topic,y"
        "/1,9,Bot,machine,tone,z/2,9,Ann,person,tone,z"
    )
    found = {variable.name: variable.values for variable in codings.variables}
    assert found == {"tone": ["x", "z", "z"], "topic": ["y"]}
    assert codings.machines == ["Bot"]


@pytest.mark.parametrize(
    "header",
    [
        "unit,tweet_id,text,Ann,Bot [machine]",
        "unit,tweet_id,text,Ann,Bot..machine.,intercoder_scheme",
        "Unit,Tweet Id,Text,Ann,Bot [Machine],Intercoder Scheme",
    ],
)
def test_a_wide_export_that_was_edited_still_marks_its_machines(read, header):
    codings = read(f"{header}/1,9,one,'-1,x/2,8,two,[cannot tell],x")
    assert codings.machines == ["Bot"]
    assert codings.variables[0].values == ["-1", "x", "x"]
    assert codings.variables[0].unanswered == [("2", "Ann", "cannot_tell")]


def test_recal_sheets_have_no_header(read):
    sheet = "1,1,0,1/2,1,1,1/1,2,0,0"
    assert len(read(sheet).variables[0].values) == 12
    assert read(sheet, layout="recal2").variables[1].values == list("010110")


def test_na_is_missing_or_a_label_as_told(read):
    sheet = "id,A,B/1,x,NA/2,x,x"
    assert read(sheet, missing=["NA"]).variables[0].values == ["x"] * 3
    assert "NA" in read(sheet, categories={"": ["x", "NA"]}).variables[0].values


def test_an_ordinal_scale_keeps_its_unused_points(read):
    (variable,) = read("id,A,B/1,8,9.0/2,11,8", levels={"": "ordinal"}).variables
    assert variable.categories == ["8", "9", "10", "11"]


def test_spellings_of_one_label_are_merged_and_reported(read):
    codings = read("id,A,B/1,yes,YES/2,yes.,ｙｅｓ/3,yes,no")
    assert codings.variables[0].categories == ["no", "yes"]
    assert codings.notes[-1].fact == "Read “yes”, “yes.”, “YES”, “ｙｅｓ” as “yes”."


def test_sets_of_labels(read):
    (variable,) = read("id,A,B/1,a|b,B | a/2,[],", levels={"": "multilabel"}).variables
    assert variable.values == [{"a", "b"}, set(), {"a", "b"}]


def test_a_typo_is_pointed_out_and_can_be_merged(read):
    sheet = "id,A,B/1,positive,postive/2,negative,negative/3,positive,positive"
    assert "“positive” and “postive” look alike" in read(sheet).notes[-1].fact
    assert "“high” and “hihg” look alike" in read("id,A,B/1,high,hihg/2,low,low").notes[-1].fact
    merged = read(sheet, merges={"postive": "positive"})
    assert merged.variables[0].categories == ["negative", "positive"]


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        ("id,A,B/1,x,x/2,x,NA", {}, "Line 3.*--missing NA"),
        ("id,A,B/1,1,1/2,2,#VALUE!", {}, "a label or a missing answer"),
        ("id,A,B/1,low,high/2,low,low", {"levels": {"": "ordinal"}}, "need their order"),
        ("id,coder,v/1,A,x/1,B,x/1,A,y", {}, "Line 2 and line 4"),
        ("id,lang,A,B/1,en,x,x/2,fr,y,x", {}, "--coders"),
        ("id,hate_A,hate_B,spam_A,spam_B/1,0,0,1,1/2,1,1,0,0", {}, "several variables"),
        ("id,who,v/1,A,x/1,B,x/2,A,y/2,B,x", {}, "--unit and --coder"),
        ("id,coder,v/1.5e+18,A,x/1.5e+18,B,x", {}, "rounded the id"),
        ('id,A,B/1,"1,234",2/2,3,3', {"levels": {"": "ratio"}}, "decimals or thousands"),
        ("id,A,B/1,x,x", {"levels": {"tone": "ordinal"}}, "no variable “tone”"),
        ("id,A,B/1,x,x", {"coders": ["A", "C"]}, "no column “C”"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(read, sheet, options, message):
    with pytest.raises(InputError, match=message):
        read(sheet, **options)
