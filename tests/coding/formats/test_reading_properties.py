"""Whatever is in a file, reading it gives sound tweets or an InputError."""

import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from coding.errors import InputError
from coding.formats.identity import identity
from coding.formats.platforms import PLATFORMS
from coding.formats.records import EXPORT_MARKER, FIELDS

AWKWARD = st.sampled_from(
    [
        *('"', ",", ";", "\t", "\n", "\r", "\\", "'", " ", "=", "-", "{", "[", "]", "}", ":", "😍"),
        *("NA", "&amp;", "&#0;", "RT @a: ", "1", "²", "1e+99", "1383295893238711509", "inf", "en"),
        *("01/02/2021", "2021-04-17", " 25:61", " 10:00+99", "b'\\x00'", "<U+D83D>", "<U+0000>"),
    ]
)
CELLS = st.lists(
    AWKWARD | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=3), max_size=4
).map("".join)
PATHS = sorted(
    {
        path
        for platform in PLATFORMS
        for paths in (platform.marks, platform.original, *platform.fields.values())
        for path in paths.split()
    }
    | {*FIELDS, "data", "data.id", "includes.users", "statuses", "columns", "referenced_tweets"}
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELLS | st.just("\ud83d\0"),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(PATHS), inner, max_size=2)
    ),
    max_leaves=4,
)


def nested(flat):
    record = {}
    for path, value in flat.items():
        *parents, leaf = path.split(".")
        part = record
        for parent in parents:
            part[parent] = dict(part[parent]) if isinstance(part.get(parent), dict) else {}
            part = part[parent]
        part[leaf] = value
    return record


def as_csv(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def assert_sound(read, content, name="tweets.csv"):
    try:
        found = read(content, name=name)
    except InputError as error:
        strings = [str(error)]
    else:
        assert found.tweets
        strings = [found.warnings, *found.rejected.values()]
        for tweet in found.tweets:
            assert -(2**63) <= identity(tweet, "hash") < 2**63
            assert tweet.latitude is None or abs(tweet.latitude) <= 90
            strings += [value for value in tweet if isinstance(value, str)]
            strings += [*tweet.columns, *tweet.columns.values()]
    assert b"\0" not in "".join(strings).encode()


@given(st.sampled_from([b"", b"id,text\n", b'{"text":', b"\xff\xfe", b"\x1f\x8b"]), st.binary())
def test_any_bytes(read, start, rest):
    assert_sound(read, start + rest)


@settings(max_examples=150)
@given(st.lists(CELLS, max_size=12), st.sampled_from(["tweets.csv", "tweets.txt"]))
def test_any_text(read, parts, name):
    assert_sound(read, "".join(parts), name)


@given(st.lists(st.lists(CELLS, min_size=13, max_size=13), min_size=1, max_size=3))
def test_any_cells(read, rows):
    assert_sound(read, as_csv([[*FIELDS, "url"], *rows]))


@settings(max_examples=150)
@given(
    st.lists(st.dictionaries(st.sampled_from(PATHS), VALUES, max_size=12).map(nested), max_size=3)
)
def test_any_records(read, records):
    assert_sound(read, records)


@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=4))
def test_any_damage_to_a_workbook_or_zip(read, workbook, zipped, place, junk):
    for whole in (workbook(Sheet=[["text"], ["hi"]]), zipped({"a.csv": "text\nhi\n"})):
        at = place % len(whole)
        assert_sound(read, whole[:at] + junk + whole[at + len(junk) :])


@settings(max_examples=150)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=3))
def test_an_export_reads_back_unchanged(read, rows):
    fixed = {"id": "1383295893238711509", "lang": "zh-CN", "latitude": -33.9, "longitude": 18.4}
    records = [
        dict.fromkeys(FIELDS)
        | fixed
        | {"text": text, "author": author, "is_retweet": False}
        | {"full_text": other, EXPORT_MARKER: 1}
        for text, author, other in rows
    ]

    def escaped(value):
        cell = "" if value is None else str(value)
        return f"'{cell}" if cell.startswith(tuple("=+-@\t\r'")) else cell

    table = as_csv([records[0], *(map(escaped, record.values()) for record in records)])
    for content in (table, "\n".join(map(json.dumps, records))):
        tweets = read(content).tweets
        assert [(tweet.text, tweet.author, tweet.columns) for tweet in tweets] == [
            (text, author, {"full_text": other} if other else {}) for text, author, other in rows
        ]
        assert {(t.source_id, t.lang, t.latitude, t.longitude) for t in tweets} == {
            (*fixed.values(),)
        }
        assert not any(tweet.is_retweet or tweet.created_at for tweet in tweets)
