"""Files from real tools, against answers that were worked out without this code."""

import json
from collections import defaultdict

import pytest

from coding.errors import InputError
from coding.formats.identity import identity, same_text
from coding.formats.records import FIELDS, ReadOptions
from coding.formats.tweets import preview, read_tweets


def read_distinct(path, options=None):
    batches = list(read_tweets(path, name=path.name, options=options or ReadOptions()))
    rows = [tweet for batch in batches for tweet in batch.tweets]
    texts, distinct = defaultdict(list), []
    for row in rows:
        known = texts[identity(row, "hash")]
        if not any(same_text(row.text, text) for text in known):
            known.append(row.text)
            distinct.append(row)
    return distinct, len(rows) - len(distinct), batches


def answer(path):
    try:
        tweets, duplicates, batches = read_distinct(path)
    except InputError as error:
        return {"tweets": 0} if "no tweets" in str(error) else {"error": str(error)}
    first = tweets[0]
    return {
        "tweets": len(tweets),
        "retweets": sum(tweet.is_retweet for tweet in tweets),
        "duplicates": duplicates,
        "broken_lines": sum(len(batch.rejections) for batch in batches),
        "last_text": tweets[-1].text,
        "warning": " ".join(warning for batch in batches for warning in batch.warnings).lower(),
        "first": {
            "id": first.source_id,
            "text": first.text,
            "time": first.created_at and f"{first.created_at:%Y-%m-%dT%H:%M:%SZ}",
            "author": first.author,
        },
    }


def test_every_format_gives_its_expected_answer(shared, subtests):
    folder = shared / "data" / "formats"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        with subtests.test(name):
            found = answer(folder / name)
            expected.pop("note", None)
            assert expected.pop("warning", "") in found.get("warning", "")
            assert {key: found.get(key) for key in expected} == expected
            assert found.get("broken_lines", 0) == expected.get("broken_lines", 0)


def test_handing_back_the_previewed_guesses_changes_nothing(shared, subtests):
    folder = shared / "data" / "formats"
    for path in sorted([*folder.glob("*.csv"), *folder.glob("*.xlsx")]):
        with subtests.test(path.name):
            seen = preview(path, name=path.name, options=ReadOptions())
            columns = dict.fromkeys(FIELDS, "") | seen.columns
            options = ReadOptions(
                seen.encoding, seen.delimiter, seen.has_header, seen.sheet, columns=columns
            )
            assert read_distinct(path, options)[0] == read_distinct(path)[0]


@pytest.mark.parametrize(
    ("name", "count"), [("tweets_150k.csv.gz", 150_000), ("tweeteval_sentiment.csv", 14_284)]
)
def test_corpora_are_read_whole(shared, name, count):
    tweets, duplicates, batches = read_distinct(shared / "data" / "corpora" / name)
    assert (len(tweets), duplicates) == (count, 0)
    assert not any(batch.rejections or batch.warnings for batch in batches)


def test_ids_show_the_zone_of_the_boxing_match(shared):
    tweets, duplicates, _ = read_distinct(shared / "data" / "corpora" / "maymac_emoji.csv")
    assert len(tweets) + duplicates == 12_118
    assert tweets[0].created_at.isoformat() == "2017-08-27T04:05:34"
    assert {tweet.created_at.hour for tweet in tweets} == {4, 5}
