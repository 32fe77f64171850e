"""The answers that the files of real tools must give, however they are imported."""

import json

_FIRST = {"id": "id", "text": "text", "time": "created_at", "author": "author"}


def cases(shared):
    folder = shared / "data" / "formats"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    assert {*expected, "expected.json"} == {path.name for path in folder.iterdir()}
    return [(folder / name, answer) for name, answer in expected.items()]


def assert_answer(expected, *, figures, said, exported):
    """`figures` are the added, duplicate and rejected rows; `exported` is JSON Lines in bytes."""
    tweets = [json.loads(line) for line in exported.splitlines()]
    added, duplicates, rejected = map(int, figures)
    assert added == len(tweets)
    assert rejected == expected.get("broken_lines", 0)
    assert expected.get("warning", "") in said.lower()
    found = {
        "tweets": added,
        "duplicates": duplicates,
        "retweets": sum(tweet["is_retweet"] for tweet in tweets),
        "first": {key: tweets[0][name] for key, name in _FIRST.items()},
        "last_text": tweets[-1]["text"],
    }
    asked = expected.keys() - {"note", "warning", "broken_lines"}
    assert {key: found[key] for key in asked} == {key: expected[key] for key in asked}
