"""A large file is read by a process of its own."""

import itertools
import json
import logging
import os
from functools import partial

import psutil
import pytest

from coding.errors import InputError
from coding.formats import storing
from coding.formats.ahead import ahead
from coding.models import Import, Tweet
from coding.selectors import corpus
from coding.services.tweet_writer import TweetWriter
from intercoder import logs

LONG = "The plan moved traffic to the ring road and the centre got quieter"


def readers():
    return [each for each in psutil.Process().children() if ahead.__module__ in each.cmdline()]


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Of five batches, and counting as large."""
    monkeypatch.setattr(storing, "_WORTH_A_PROCESS", 0)
    rows = [f"{n},Één ☕ number {n},2021-04-17T12:00:00Z,wave {n % 3}" for n in range(1, 11_001)]
    lines = ["id,text,created_at,wave", f"0,{LONG[:40]}…,,", *rows, "7,,,", f"0,{LONG},,"]
    (path := tmp_path / "large.csv").write_text("\n".join(lines))
    return path


def test_it_gives_every_tweet_rejection_and_duplicate(empty_study, file):
    done = empty_study.add_file(file)
    assert (done.added, done.duplicates) == (11_001, 1)
    assert list(done.rejected_rows.values_list("line", flat=True)) == [11_003]
    first, *others = corpus.tweets(empty_study.project)
    assert first.text == LONG
    assert [
        (tweet.text, tweet.created_at.isoformat(), *tweet.columns.values()) for tweet in others
    ] == [
        (f"Één ☕ number {n}", "2021-04-17T12:00:00+00:00", f"wave {n % 3}")
        for n in range(1, 11_001)
    ]


def test_its_refusal_reaches_the_user_and_nothing_is_kept(empty_study, file):
    file.write_text(file.read_text() + "\ntext,id,wave,created_at")
    with pytest.raises(InputError, match="repeats the header"):
        empty_study.add_file(file)
    assert not Tweet.objects.exists()


def test_half_a_file_is_not_taken_for_the_whole(empty_study, file, monkeypatch, caplog):
    write = TweetWriter.write

    def kill_and_write(*arguments):
        for reader in readers():
            reader.kill()
        write(*arguments)

    monkeypatch.setattr(TweetWriter, "write", kill_and_write)
    with pytest.raises(InputError, match="went wrong"):
        empty_study.add_file(file)
    assert not Import.objects.exists()
    assert "The reading process ended with -9" in caplog.text


def test_the_log_tells_where_it_failed_but_not_on_what(caplog):
    caplog.handler.setFormatter(logs.Formatter())
    try:
        list(ahead(partial(map, json.loads, ["a tweet"])))
    except json.JSONDecodeError as error:
        logging.getLogger().error("failed", exc_info=error)
    assert "decoder.py:" in caplog.text
    assert "line 1 column" not in caplog.text


def test_it_ends_when_no_more_is_wanted():
    numbers = ahead(itertools.count)
    assert [next(numbers), next(numbers)] == [0, 1]
    (reader,) = readers()
    numbers.close()
    assert not reader.is_running()


def test_what_a_library_prints_does_no_harm():
    assert list(ahead(partial(map, os.write, [1], [b"noise"]))) == [5]
