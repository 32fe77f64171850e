"""The table's short cuts find what a plain walk over the tweets finds."""

import itertools
import random

import pytest
from django.core.paginator import Paginator
from django.db import connection

from coding.models import Column, ColumnValue
from coding.selectors import browsing, corpus
from coding.selectors.filters import TweetFilter
from tests.studies import Study, invented_tweets

AUTHORS = ["", "x", "X", "Bob", "rob", "BOB", "Zoé", "ZOÉ", "東京", "İz"]
VALUES = [None, "", "a", "ab", "5", "12.5"]  # None: no value is stored


@pytest.fixture
def rows(empty_study, tmp_path):
    """In two imports with another project's between them, and with a machine's column."""
    chance, rows = random.Random(1), invented_tweets(60)
    for row in rows:
        row["author"] = chance.choice(AUTHORS)
    empty_study.add_tweets(rows[:25])
    Study(tmp_path, "Other").add_tweets(rows)
    empty_study.add_tweets(rows[25:])
    column = empty_study.project.columns.create(name="Said", kind=Column.Kind.MACHINE)
    for row, tweet in zip(rows, corpus.tweets(empty_study.project), strict=True):
        value = chance.choice(VALUES)
        if value is not None:
            ColumnValue.objects.create(column=column, tweet=tweet, value=value)
        row |= {"pk": tweet.pk, "said": value or ""}
    return rows


def is_number(text):
    return text[:1].isdigit()


FILTERS = {
    "": lambda row: True,
    "lang=nl,fr": lambda row: row["lang"] in ("nl", "fr"),
    "since=2021-04-20": lambda row: row["created_at"] >= "2021-04-20",
    "since=2021-04-03&until=2021-04-04": lambda row: row["created_at"][8:10] in ("03", "04"),
    "author=x": lambda row: row["author"] in ("x", "X"),
    "author=bOb,東京": lambda row: row["author"] in ("Bob", "BOB", "東京"),
    "author=ZOÉ,İz": lambda row: row["author"] in ("Zoé", "ZOÉ", "İz"),
    "author=@,rob": lambda row: row["author"] == "rob",
    "author=nob": lambda row: False,
    "column=author&value=ZOÉ": lambda row: row["author"] == "ZOÉ",
    "column=author&value=x&column=author&value=": lambda row: row["author"] in ("x", ""),
    "column=Said&value=a": lambda row: row["said"] == "a",
    "column=Said&value=a&column=Said&value=": lambda row: row["said"] in ("a", ""),
    "column=Said&test=is_not&value=": lambda row: row["said"] != "",
    "column=Said&test=is_not&value=a": lambda row: row["said"] != "a",
    "column=Said&test=contains&value=A": lambda row: "a" in row["said"],
    "column=Said&test=contains&value=": lambda row: True,
    "column=Said&test=at_most&value=6": lambda row: row["said"] == "5",
    "column=Said&test=at_least&value=-1": lambda row: is_number(row["said"]),
}


@pytest.mark.parametrize("few", [3, 1000])
def test_every_page_of_every_filter(empty_study, rows, monkeypatch, few):
    monkeypatch.setattr(browsing, "_FEW", few)
    for query, passes in FILTERS.items():
        keys = browsing.keys(empty_study.project, TweetFilter.from_query_string(query), [])
        wanted = [row["pk"] for row in rows if passes(row)]
        pages = [tuple(page) for page in Paginator(keys, 7, allow_empty_first_page=False)]
        assert pages == list(itertools.batched(wanted, 7)), query


def test_each_tweet_is_shown_with_its_own_stored_value(empty_study, rows):
    shown = empty_study.client(empty_study.admin).get(empty_study.url("tweets")).context["rows"]
    assert [dict(cells).get("Said", "") for _, cells in shown] == [r["said"] for r in rows[:40]]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by the tables' sizes")
@pytest.mark.parametrize(
    ("query", "index"),
    [
        ("author=Bob", "tweet_author"),
        ("column=author&value=Bob", "tweet_author"),
        ("since=2021-04-03&until=2021-04-04", "tweet_time"),
        ("column=place&value=Gent", "tweet_order"),
    ],
)
def test_filters_take_their_index(study, query, index):
    found = TweetFilter.from_query_string(query).tweets(study.project)
    assert index in found.order_by().values_list(*corpus.IMPORT_ORDER).explain()
