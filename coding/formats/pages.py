"""The single records inside the pages and wrappers that APIs and scripts put around them."""

from collections.abc import Iterator
from typing import Any

from coding.formats.cells import cell_text
from coding.formats.column_names import NAMES, plain_name
from coding.formats.platforms import TWITTER_V2, find_platform
from coding.formats.posts import Platform, Record, dig

_NOTICE_KEYS = {
    *("delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "disconnect"),
    *("warning", "info", "errors", "meta", "__twarc"),
}
_PAGE_KEYS = ("statuses", "results", "tweets", "posts", "feed", "data", "items", "records")
_V2_KEYS = {"includes", "matching_rules", "__twarc"}
_OWN_FIELDS = {*NAMES["text"], *NAMES["id"]}


def is_notice(record: Record) -> bool:
    """Tell what a stream sends between posts: deletions, limits, errors, likes and follows."""
    if "time_us" in record and "kind" in record:
        return cell_text(dig(record, "commit.record.$type")) != "app.bsky.feed.post"
    return bool(record) and _NOTICE_KEYS.issuperset(record) and dig(record, "meta.text") is None


def records_in(value: Any) -> Iterator[tuple[Any, Platform | None]]:
    """Give each record in a JSON value, with its platform if that is known."""
    if not isinstance(value, dict):
        yield from _recognised(value if _objects(value) else [value])
    elif _is_v2_page(value):
        for tweet in _joined_to_includes(value):
            yield tweet, TWITTER_V2
    elif platform := find_platform(value):
        yield value, platform
    elif (items := _items_of(value)) is not None:
        yield from _recognised(items)
    else:
        yield value, None


def _recognised(items: list[Any]) -> Iterator[tuple[Any, Platform | None]]:
    return ((item, find_platform(item) if isinstance(item, dict) else None) for item in items)


def _is_v2_page(value: Record) -> bool:
    return isinstance(value.get("data"), list | dict) and (
        not _V2_KEYS.isdisjoint(value)
        or dig(value, "meta.result_count") is not None
        or dig(value, "meta.total_tweet_count") is not None
        or dig(value, "data.edit_history_tweet_ids") is not None
    )


def _joined_to_includes(page: Record) -> Iterator[Any]:
    """Put author, place and referenced tweets into each tweet, as `twarc flatten` does."""
    users, tweets, places = (
        {cell_text(item.get("id")): item for item in _objects(dig(page, f"includes.{kind}"))}
        for kind in ("users", "tweets", "places")
    )

    def with_author(tweet: Record) -> Record:
        return {"author": users.get(cell_text(tweet.get("author_id"))), **tweet}

    for tweet in page["data"] if isinstance(page["data"], list) else [page["data"]]:
        if isinstance(tweet, dict):
            tweet = with_author(tweet)
            tweet["referenced_tweets"] = [
                with_author(tweets.get(cell_text(reference.get("id")), {})) | reference
                for reference in _objects(tweet.get("referenced_tweets"))
            ]
            if isinstance(geo := tweet.get("geo"), dict):
                tweet["geo"] = places.get(cell_text(geo.get("place_id")), {}) | geo
        yield tweet


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _items_of(value: Record) -> list[Any] | None:
    """Return the records that an object wraps, or None if it is a record itself."""
    if _has_own_fields(value):
        return None
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list):  # pandas, orient="split"
        names = list(map(cell_text, names))
        return [dict(zip(names, row, strict=False)) if type(row) is list else row for row in rows]
    for key in _PAGE_KEYS:
        if isinstance(value.get(key), list) and (not value[key] or _objects(value[key])):
            return list(value[key])
    if lists := [part for part in value.values() if any(map(_is_post, _objects(part)[:1]))]:
        return [item for part in lists for item in part]
    parts = list(value.values())
    if parts and all(isinstance(part, dict) for part in parts):
        if all(map(_is_post, parts)) and all(key.isdigit() for key in value):  # keyed by id
            return parts
        if parts[0] and all(key.isdigit() for key in parts[0]):  # pandas, orient="columns"
            return [{name: cells.get(row) for name, cells in value.items()} for row in parts[0]]
    is_columns = all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts)
    if is_columns and any(plain_name(key) in NAMES["text"] for key in value):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    return None


def _is_post(record: Record) -> bool:
    return _has_own_fields(record) or find_platform(record) is not None


def _has_own_fields(record: Record) -> bool:
    return any(
        isinstance(value, str | int) and plain_name(key) in _OWN_FIELDS
        for key, value in record.items()
    )
