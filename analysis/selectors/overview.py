"""The numbers of the overview. For a worker: each one reads the whole selection."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db.models import Count, Q, QuerySet
from langcodes.registry_parser import parse_registry

from analysis.selectors import overview_hashtags, overview_places, overview_times
from analysis.selectors.overview_slices import Slice, sliced, where
from coding.models import Tweet
from coding.selectors import columns
from coding.selectors.filters import TweetFilter

TOP, _MOST_LANGUAGES = 10, 500
# Twitter's labels for tweets in no language.
_NO_LANGUAGE = {
    "und": "Undetermined",
    "zxx": "No words",
    "qam": "Mentions only",
    "qct": "Cashtags only",
    "qht": "Hashtags only",
    "qme": "Media links only",
    "qst": "Very short text",
}
PARTS = 7


def parts(
    tweets: QuerySet[Tweet], selection: TweetFilter, known: dict[str, columns.TweetColumn]
) -> Iterator[tuple[str, Any]]:
    """One at a time, so that the job can tell its progress, and stop."""
    tweets = tweets.order_by()
    yield "totals", _totals(tweets, selection)
    yield "languages", _languages(tweets, selection, known["lang"])
    yield "authors", _commonest(tweets.exclude(author=""), selection, known["author"])
    yield "places", _commonest(tweets.exclude(place=""), selection, known["place"])
    yield "time", overview_times.over_time(tweets, selection, known["time"])
    yield "located", overview_places.located(tweets, selection)
    yield "hashtags", overview_hashtags.commonest(tweets, selection, most=TOP)


def _totals(tweets: QuerySet[Tweet], selection: TweetFilter) -> dict[str, Slice]:
    count, retweets = tweets.aggregate(
        all=Count("*"), retweets=Count("pk", filter=Q(is_retweet=True))
    ).values()
    return {
        "all": sliced(count, selection),
        "retweets": sliced(retweets, replace(selection, retweets="only")),
        "others": sliced(count - retweets, replace(selection, retweets="without")),
    }


def _commonest(
    tweets: QuerySet[Tweet], selection: TweetFilter, column: columns.TweetColumn
) -> list[Slice]:
    counts = columns.value_counts(tweets, column, most=TOP)
    return [sliced(n, where(selection, column.key, value), value) for value, n in counts.items()]


def _languages(
    tweets: QuerySet[Tweet], selection: TweetFilter, column: columns.TweetColumn
) -> dict[str, Any]:
    counts = columns.value_counts(tweets, column, most=_MOST_LANGUAGES)
    names = _language_names()
    return {
        "unlabelled": sliced(counts.pop("", 0), where(selection, column.key, "")),
        "ranked": [
            sliced(count, replace(selection, lang=[code]), names.get(code, "Unknown"))
            | {"code": code}
            for code, count in counts.items()
        ],
    }


def _language_names() -> dict[str, str]:
    """From the IANA registry: the names in langcodes' own tables can take 280 MB to load."""
    entries: Iterator[dict[str, Any]] = parse_registry()  # type: ignore[no-untyped-call]
    return {
        entry["Subtag"]: entry["Description"][0].partition(" (")[0]
        for entry in entries
        if entry.get("Type") == "language"
    } | _NO_LANGUAGE
