"""Files from real tools, against answers that were worked out without this code."""

from collections import defaultdict

import pytest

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
