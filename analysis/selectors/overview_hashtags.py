"""The commonest hashtags."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import regex
from django.db.models import QuerySet

from analysis.selectors.overview_slices import Slice, sliced
from coding import search
from coding.models import Tweet, search_index
from coding.selectors.filters import TweetFilter

# Not the end of a link, and not "#1".
_HASHTAG = regex.compile(r"(?<![a-zA-Z0-9&/])[#＃](?=[\d_]{0,99}\p{L})\w{1,100}+(?!\w)")
MOST_KEPT = 100_000


def commonest(tweets: QuerySet[Tweet], selection: TweetFilter, *, most: int) -> list[Slice]:
    """The text only nominates. Search counts, so that a link finds the number beside it."""
    texts = tweets.values_list("text", flat=True).iterator(5000)
    found: list[Slice] = []
    for tag in _nominees(texts)[: 2 * most]:
        if count := tweets.filter(search_index.matching(search.parse(tag))).count():
            # Search has no word ends in scripts without spaces.
            is_prefix = len(search.words(tag)) > 2
            found.append(sliced(count, _with_tag(selection, tag), tag) | {"is_prefix": is_prefix})
    return sorted(found, key=lambda row: (-row["count"], row["label"].casefold()))[:most]


def _nominees(texts: Iterable[str]) -> list[str]:
    """Commonest first, each in its usual spelling. Rare ones are forgotten to bound memory."""
    spellings = Counter[str]()
    for text in texts:
        if "#" in text or "＃" in text:
            spellings.update(dict.fromkeys(_HASHTAG.findall(text), 1))
            if len(spellings) > MOST_KEPT:
                spellings = Counter(dict(spellings.most_common(MOST_KEPT // 2)))
    usual: dict[str, str] = {}
    tags = Counter[str]()
    for spelling, count in sorted(spellings.items(), key=lambda item: (-item[1], item[0])):
        tags[usual.setdefault(" ".join(search.words(spelling)), spelling)] += count
    return [tag for tag, _ in tags.most_common()]


def _with_tag(selection: TweetFilter, tag: str) -> TweetFilter:
    if not (typed := selection.search):
        return replace(selection, search=tag)
    required = search.parse(typed).required
    if search.parse(tag).required[0] in required:
        return selection
    # Neither a quotation left open nor a last OR may take in the tag.
    closed = typed + '"' * (sum(map(typed.count, '"“”„')) % 2)
    return replace(selection, search=f"{closed} AND {tag}" if required else f"{closed} {tag}")
