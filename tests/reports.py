"""A round with a variable at every level, coded by three simulated people."""

import random

import krippendorff
import numpy as np

from analysis.selectors import reports as stored_reports
from analysis.services import reports
from tests.studies import invented_tweets

TOPICS = ["trains", "-1", "<b>NA</b>", "unused"]
TONES = ["low", "mid", "never", "high"]
FRAMES = ["cost", "blame", "'hope"]
NAMES = ["Bea", "Cas", "Dirk"]
SECRET = "a remark in free text"


def _categories(labels):
    return [{"label": label} for label in labels]


EVERY_LEVEL = {
    "variables": [
        {"name": "Topic", "categories": _categories(TOPICS), "cannot_tell": True},
        {
            "name": "Tone",
            "level": "ordinal",
            "categories": _categories(TONES),
            "ask_if": {"variable": "Topic", "categories": TOPICS[:2]},
        },
        {"name": "Score", "level": "interval"},
        {"name": "Count", "level": "ratio"},
        {"name": "Frames", "level": "multilabel", "categories": _categories(FRAMES)},
        {"name": "Why", "level": "text"},
    ]
}


def number(tweet):
    return int(tweet.source_id) - 1000


def given(name, number):
    """What a simulated coder answers: mostly what the tweet calls for."""
    own = random.Random(f"{name}{number}")

    def chance():
        return random.Random(number) if own.random() < 0.75 else own

    return {
        "Topic": "cannot-tell" if own.random() < 0.08 else chance().choice(TOPICS[:3]),
        "Tone": chance().choice(["low", "mid", "high"]),
        "Score": chance().randrange(-40, 40) / 4,
        "Count": chance().randrange(4),
        "Frames": chance().sample(FRAMES, chance().randrange(3)) or ["none"],
        "Why": SECRET,
    }


def every_level(study, size=40, **design):
    study.add_tweets(invented_tweets(size, languages=("nl", "fr")))
    members = [study.bea, study.cas, study.member("Dirk")]
    round = study.round(members, version=study.scheme(EVERY_LEVEL), **design)
    for name, member in zip(NAMES, members, strict=True):
        study.code(round, member, lambda tweet, name=name: given(name, number(tweet)))
    return round


def matrix(variable, numbers=range(40)):
    """A row for each coder, of positions in the scheme or numbers; NaN where nothing counts."""

    def cell(answers):
        is_asked = variable != "Tone" or answers["Topic"] in TOPICS[:2]
        if not is_asked or answers[variable] == "cannot-tell":
            return np.nan
        labels = {"Topic": TOPICS, "Tone": TONES}.get(variable)
        return labels.index(answers[variable]) if labels else answers[variable]

    return np.array([[cell(given(name, n)) for n in numbers] for name in NAMES], dtype=float)


def their_alpha(rows, level="nominal"):
    return krippendorff.alpha(np.array(rows, dtype=float), level_of_measurement=level)


def computed(round):
    reports.bring_up_to_date(round)
    return stored_reports.stored(round)


def entries(round):
    return {entry["name"]: entry for entry in stored_reports.whole(computed(round))["variables"]}


def content(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)
