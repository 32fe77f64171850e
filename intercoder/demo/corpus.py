"""Invents the demo's tweets, each with a language label and the answer of a first coder."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from intercoder.demo import phrases

CATEGORIES = ("EN", "FR", "NL", "other/unknown")
OTHER = CATEGORIES[-1]
# A published comparison of Twitter's label (rows) with one coder (columns) on 100 Belgian tweets.
TABLE = ((14, 2, 1, 2), (3, 34, 0, 3), (1, 0, 24, 0), (5, 5, 1, 5))
_START = datetime(2021, 4, 5, tzinfo=UTC)


@dataclass(frozen=True)
class Invented:
    row: dict[str, Any]
    language: str
    is_clear: bool


def invent(size: int, sampled: list[int], chance: random.Random) -> list[Invented]:
    """The tweets at the `sampled` places make up the table; the others follow its shares."""
    cells = [
        (label, language)
        for label, counts in zip(CATEGORIES, TABLE, strict=True)
        for language, count in zip(CATEGORIES, counts, strict=True)
        for _ in range(count)
    ]
    fixed = dict(zip(sampled, cells, strict=True))
    times = sorted(
        _START
        + timedelta(days=chance.triangular(0, 28, 19) // 1, hours=chance.triangular(5, 23, 17))
        for _ in range(size)
    )
    return [
        _tweet(place, time, *fixed.get(place, chance.choice(cells)), chance)
        for place, time in enumerate(times)
    ]


def _tweet(
    place: int, time: datetime, label: str, language: str, chance: random.Random
) -> Invented:
    is_clear = label == language and chance.random() < 0.92
    pattern = chance.choice((phrases.CLEAR if is_clear else phrases.UNCLEAR)[language])
    *names, latitude, longitude = chance.choice(phrases.TOWNS)
    text = pattern.format(town=names[CATEGORIES.index(language) % 3], n=chance.randint(5, 45))
    if label != OTHER:
        code = label.lower()
    elif is_clear:
        code = phrases.LABELS_OF_CLEAR_OTHERS[phrases.CLEAR[OTHER].index(pattern)]
    else:
        code = chance.choice(phrases.OTHER_LABELS)
    is_retweet = is_clear and chance.random() < 0.12
    row: dict[str, Any] = {
        "id": str(place + 1),
        "text": f"RT @{_author(chance)}: " * is_retweet + text + chance.choice(phrases.ENDINGS),
        "created_at": time.isoformat(timespec="seconds"),
        "author": _author(chance),
        "lang": code,
    }
    if chance.random() < 0.3:
        row["latitude"] = round(chance.gauss(latitude, 0.05), 3)
        row["longitude"] = round(chance.gauss(longitude, 0.08), 3)
    return Invented(row, language, is_clear)


def _author(chance: random.Random) -> str:
    return f"invented_{int(chance.random() ** 2 * 400) + 1}"
