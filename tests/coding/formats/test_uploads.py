"""Whole uploads: zips, previews, duplicates and limits."""

import gzip
import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from coding.errors import InputError
from coding.formats import limits
from coding.formats.identity import identity, same_text
from coding.formats.records import ReadOptions
from coding.formats.tweets import preview

WHOLE = "The plan moved traffic to the ring road and the centre got quieter."


@pytest.fixture
def look(save):
    return lambda content, **chosen: preview(
        save(content), name="a.csv", options=ReadOptions(**chosen)
    )


def test_a_zip_is_read_without_its_notes_and_pictures(read, zipped):
    members = {
        "about.txt": "We collected these in April",
        "users.csv": "name,bio\nann,I like long walks\n",
        "a.csv": "text\none\n",
        "empty.jsonl": "",
        "day/b.jsonl.gz": gzip.compress(b'{"text": "two"}'),
        "photo.png": b"\x89PNG",
    }
    found = read(zipped(members), name="all.zip")
    files = [batch.file for batch in found.batches if batch.tweets]
    assert (found.texts, files) == (["one", "two"], ["all.zip/a.csv", "all.zip/day/b.jsonl.gz"])
    assert "about.txt, users.csv, empty.jsonl, photo.png" in found.warnings


def test_a_zip_of_plain_text_is_read(read, zipped):
    members = {"README.txt": "Our tweets", "a.txt": "first one", "b.txt": "second one"}
    assert read(zipped(members)).texts == ["first one", "second one"]


def test_an_unreadable_member_is_named(read, zipped):
    with pytest.raises(InputError, match=r"b\.csv\.gz: .*damaged"):
        read(zipped({"a.csv": "text\none\n", "b.csv.gz": b"\x1f\x8b broken"}))


def test_progress_rises_to_one_in_batches_of_bounded_size(read):
    batches = read("id,text\n" + "".join(f"{n},{WHOLE}\n" for n in range(20_000))).batches
    progress = [batch.progress for batch in batches]
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[4] < progress[-1] == 1
    assert max(len(batch.tweets) for batch in batches) <= 5000


def test_the_preview_shows_guesses_and_first_rows(look):
    seen = look("Tweet ID;Tekst;topic\n1;;x\n" + "2;hoi;x\n" * 30)
    assert (seen.format, seen.encoding, seen.delimiter, seen.has_header) == (
        "CSV",
        "utf-8",
        ";",
        True,
    )
    assert (seen.mappable, seen.available_columns) == (True, ["Tweet ID", "Tekst", "topic"])
    assert seen.columns == {"id": "Tweet ID", "text": "Tekst"}
    assert (len(seen.tweets), seen.rejections, seen.problem) == (10, [(2, "It has no text.")], "")


def test_the_preview_reads_the_start_only(look):
    assert (
        look("id,text\n" + f"1,{WHOLE}\n" * 20_000 + "x" * 2 * limits.LINE_CHARACTERS).problem == ""
    )


@pytest.mark.parametrize(
    ("content", "problem"),
    [("a,b\nx,y\n", "Choose the text column"), ("text,date\nhi,01/02/2021\n", "day/month order")],
)
def test_the_preview_leaves_a_choice_to_the_user(look, content, problem):
    seen = look(content)
    assert problem in seen.problem
    assert seen.available_columns == content.split()[0].split(",")


def test_api_files_have_no_columns_to_choose(look):
    seen = look([{"id_str": "1", "text": "hi", "user": {"screen_name": "ann"}}])
    assert (seen.format, seen.mappable) == ("Twitter API v1.1", False)


def test_options_survive_json():
    options = ReadOptions(day_first=False, columns={"text": "body"})
    assert ReadOptions(**json.loads(json.dumps(asdict(options)))) == options


def test_previewing_a_csv_loads_no_heavy_library(save):
    script = """if True:
        import sys
        from coding.formats.tweets import ReadOptions, preview
        assert preview(sys.argv[1], name="a.csv", options=ReadOptions()).tweets
        print(*{"django", "pandas", "pyarrow", "python_calamine", "langcodes"} & set(sys.modules))
    """
    command = [sys.executable, "-c", script, save("text,lang\nhi,en\n")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "\n"


@pytest.mark.parametrize(
    ("other", "same"),
    [
        (" " + WHOLE.replace(" ", "\n  "), True),
        (f"RT @ann: {WHOLE}", True),
        ("RT @ann: The plan moved tr…", True),
        ("The plan moved… https://t.co/abc", True),
        (WHOLE[:50], True),
        ("The plan moved", False),
        (WHOLE.replace("quieter", "louder"), False),
        ("Something else", False),
    ],
)
def test_rows_with_one_id_are_one_tweet_only_if_they_say_the_same(read, other, same):
    a, b = read([{"id": "1", "text": WHOLE}, {"id": "1", "text": other}]).tweets
    assert (identity(a, "one") == identity(b, "another") and same_text(a.text, b.text)) is same
    assert same_text(b.text, a.text) is same


def test_rows_without_a_whole_id_are_known_by_file_and_position(read, zipped):
    line = json.dumps([{"text": "hi"}, {"text": "hi"}, {"id": 1.3833e18, "text": "hi"}] * 2)
    upload = zipped({"a.json": line, "b.json": line})
    keys, again, elsewhere = (
        {identity(tweet, file_hash) for tweet in read(upload).tweets} for file_hash in "aab"
    )
    assert len(keys) == 12
    assert keys == again
    assert keys.isdisjoint(elsewhere)


def test_the_recipe_for_stored_keys_does_not_change(read):
    # printf '7 Theplanmov' | b2sum -l 64
    key = identity(read(f"id,text\n7,{WHOLE}\n").tweets[0], "")
    assert key.to_bytes(8, signed=True).hex() == "7fc6c12e70609359"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1," + "x" * 2 * limits.LINE_CHARACTERS, "Line 2 is longer than the limit"),
        ("a," * (limits.COLUMNS + 1), "columns; the limit"),
        ('{"a":' * 150 + "1" + "}" * 150, "nested more than"),
        ("[" * 100_000, "nested more than"),
        ('{"text": "' + "x" * 3 * 10**6, "record on line 1 is longer than the limit"),
        ('{"text": "a"}\n' + "7\n" * 200, "lines close together"),
    ],
    ids=range(6),
)
def test_files_past_a_limit_are_refused(read, monkeypatch, content, message):
    monkeypatch.setattr(limits, "JSON_VALUE_CHARACTERS", 10**6)
    monkeypatch.setattr(limits, "BAD_LINES_IN_A_STRETCH", 100)
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_that_swells_out_of_proportion_is_refused(read, zipped, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES_AT_ANY_RATIO", 10**6)
    content = b"text\n" + b"the same again\n" * 10**6
    for packed in (gzip.compress(content), zipped({"a.csv": content})):
        with pytest.raises(InputError, match="unpacks to more than"):
            read(packed)


def test_a_sheet_with_a_far_stray_cell_is_refused(read, workbook):
    with pytest.raises(InputError, match="cells in a sheet"):
        read(workbook(Sheet=[["text"], *[[]] * 5000, [None] * 16_000 + ["stray"]]))
