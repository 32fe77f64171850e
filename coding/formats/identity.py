"""When two rows are one tweet: their keys are equal and `same_text` holds."""

import re
from hashlib import blake2b

from coding.formats.records import TweetRow

# More tweets than this share a key only if the id column holds no tweet ids. They are then
# compared exactly, which keeps the time linear.
MOST_LOOSE_COMPARISONS = 20
_KEY_CHARACTERS = 10
# Without an ellipsis, a short text that begins another one is no proof of truncation.
_SHORTEST_UNMARKED_CUT = 30
_UNFED_HASH = blake2b(digest_size=8)
_RETWEET_PREFIX = re.compile(r"\s*(?:RT\s+@\w+:?\s*)+")
_CUT_MARK = re.compile(r"(?:…|\.\.\.)(?:https?://t\.co/\w*)?$")


def identity(row: TweetRow, file_hash: str) -> int:
    """Return a signed 64-bit key. Keys are stored, so the recipe must never change."""
    if row.source_id and not row.id_damaged:
        words = _without_prefix(row.text).split(None, _KEY_CHARACTERS)
        key = f"{row.source_id} {''.join(words)[:_KEY_CHARACTERS]}"
    else:
        key = f"\0{file_hash} {row.position}"
    hashed = _UNFED_HASH.copy()  # quicker than making one
    hashed.update(key.encode())
    return int.from_bytes(hashed.digest(), signed=True)


def same_text(a: str, b: str) -> bool:
    """Compare two texts, allowing for white space, truncation and an `RT @name:` prefix."""
    if a == b:
        return True
    a, b = ("".join(_without_prefix(text).split()) for text in (a, b))
    return a == b or _is_cut_from(a, b) or _is_cut_from(b, a)


def _without_prefix(text: str) -> str:
    prefix = "RT" in text and _RETWEET_PREFIX.match(text)
    return text[prefix.end() :] if prefix else text


def _is_cut_from(part: str, whole: str) -> bool:
    stem, marks = _CUT_MARK.subn("", part)
    return len(stem) >= (_KEY_CHARACTERS if marks else _SHORTEST_UNMARKED_CUT) and (
        whole.startswith(stem)
    )
