"""Where each platform and scraper keeps the fields of a post. To add one, add a Platform."""

import html
import re
from collections.abc import Callable

from coding.formats.cells import cell_text
from coding.formats.posts import Platform, Record, dig


def _inside(*keys: str) -> Callable[[Record], Record]:
    def unwrap(record: Record) -> Record:
        for key in keys:
            if isinstance(record.get(key), dict):
                beside = {name: value for name, value in record.items() if name != key}
                record = beside | record[key]
        return record

    return unwrap


def _references_by_kind(record: Record) -> Record:
    references = record.get("referenced_tweets")
    if not isinstance(references, list):
        return record
    return record | {f"_{dig(reference, 'type')}": reference for reference in references}


def _jetstream_post(record: Record) -> Record:
    parts = (cell_text(dig(record, path)) for path in ("did", "commit.collection", "commit.rkey"))
    return {"uri": f"at://{'/'.join(parts)}", **record}


def _mastodon_text(record: Record) -> Record:
    if not isinstance(content := record.get("content"), str):
        return record
    content = re.sub(r"<br\s*/?>|</li>", "\n", re.sub(r"</p>\s*(?=<)", "\n\n", content))
    return record | {"content": html.unescape(re.sub(r"<[^<>]*>", "", content)).strip()}


_TWITTER_BULK = """entities extended_entities display_text_range indices bounding_box
    profile_background_color profile_background_image_url profile_background_image_url_https
    profile_background_tile profile_banner_url profile_image_url profile_image_url_https
    profile_link_color profile_sidebar_border_color profile_sidebar_fill_color profile_text_color
    profile_use_background_image contributors_enabled is_translator is_translation_enabled
    translator_type follow_request_sent following notifications default_profile
    default_profile_image has_extended_profile favorited retweeted truncated edit_info
    edit_controls id_str in_reply_to_user_id_str """
_BLUESKY_BULK = "embed facets viewer avatar associated threadgate cid $type .reply .commit.rev"

TWITTER_V2 = Platform(
    "Twitter API v2",
    "edit_history_tweet_ids referenced_tweets.0.type public_metrics.retweet_count __twarc.url",
    {
        "id": "id",
        "text": "text note_tweet.text",
        "created_at": "created_at",
        "author": "author.username username",
        "lang": "lang",
        "reply_to": "_replied_to.id",
        "quote_of": "_quoted.id",
        "place": "geo.full_name",
        "latitude": "geo.coordinates.coordinates.1",
        "longitude": "geo.coordinates.coordinates.0",
    },
    _TWITTER_BULK + "_replied_to _quoted .in_reply_to_user .geo.geo .geo.coordinates .__twarc",
    original="_retweeted",
    prepare=_references_by_kind,
    text_is_escaped=True,
    prefixes_retweets=True,
)
_V1_FIELDS = {
    "id": "id_str id",
    "text": "text full_text extended_tweet.full_text note_tweet.text",
    "created_at": "created_at timestamp_ms",
    "author": "user.screen_name",
    "lang": "lang",
    "reply_to": "in_reply_to_status_id_str in_reply_to_status_id",
    "quote_of": "quoted_status_id_str quoted_status.id_str quoted_status_id",
    "place": "place.full_name",
    "latitude": "coordinates.coordinates.1 geo.coordinates.0",
    "longitude": "coordinates.coordinates.0 geo.coordinates.1",
}
_V1_BULK = _TWITTER_BULK + "quoted_status quoted_status_permalink .extended_tweet .geo .coordinates"
PLATFORMS = (
    Platform(
        "Zeeschuimer or X web",
        "data.legacy.full_text data.tweet.legacy.full_text legacy.full_text",
        {
            "id": "rest_id legacy.id_str",
            "text": "legacy.full_text note_tweet.note_tweet_results.result.text",
            "created_at": "legacy.created_at",
            "author": """core.user_results.result.core.screen_name
                core.user_results.result.legacy.screen_name user.screen_name""",
            "lang": "legacy.lang",
            "reply_to": "legacy.in_reply_to_status_id_str",
            "quote_of": "legacy.quoted_status_id_str",
            "place": "legacy.place.full_name",
            "latitude": "legacy.coordinates.coordinates.1",
            "longitude": "legacy.coordinates.coordinates.0",
        },
        _TWITTER_BULK
        + """card edit_control quoted_status_result retweeted_status_result note_tweet avatar
        affiliates_highlighted_label professional relationship_perspectives __typename
        .user_agent .source_url .nav_index .item_id .id .legacy.coordinates .legacy.geo""",
        original="legacy.retweeted_status_result.result",
        prepare=_inside("data", "tweet"),
        text_is_escaped=True,
        prefixes_retweets=True,
    ),
    Platform(
        "Twitter archive",
        "tweet.id_str",
        _V1_FIELDS,
        _V1_BULK,
        original="retweeted_status",
        prepare=_inside("tweet"),
        text_is_escaped=True,
        prefixes_retweets=True,
    ),
    Platform(
        "snscrape",
        "renderedContent rawContent",
        {
            "id": "id_str id",
            "text": "rawContent content",
            "created_at": "date",
            "author": "user.username username",
            "lang": "lang",
            "reply_to": "inReplyToTweetId",
            "quote_of": "quotedTweet.id",
            "place": "place.fullName",
            "latitude": "coordinates.latitude",
            "longitude": "coordinates.longitude",
        },
        "_type renderedContent quotedTweet inReplyToUser card profileImageUrl profileBannerUrl",
        original="retweetedTweet",
        text_is_escaped=True,
        prefixes_retweets=True,
    ),
    Platform(
        "Twitter API v1.1",
        "user.screen_name user.id_str retweeted_status.id extended_tweet.full_text",
        _V1_FIELDS,
        _V1_BULK,
        original="retweeted_status",
        text_is_escaped=True,
        prefixes_retweets=True,
    ),
    TWITTER_V2,
    Platform(
        "Bluesky",
        "record.createdAt post.record.createdAt value.createdAt",
        {
            "id": "uri",
            "text": "record.text value.text",
            "created_at": "record.createdAt value.createdAt",
            "author": "author.handle author.did",
            "lang": "record.langs.0 value.langs.0",
            "reply_to": "record.reply.parent.uri value.reply.parent.uri",
            "quote_of": "record.embed.record.uri record.embed.record.record.uri",
        },
        _BLUESKY_BULK,
        prepare=_inside("data", "post"),
    ),
    Platform(
        "Bluesky Jetstream",
        "commit.rkey",
        {
            "id": "uri",
            "text": "commit.record.text",
            "created_at": "commit.record.createdAt",
            "author": "did",
            "lang": "commit.record.langs.0",
            "reply_to": "commit.record.reply.parent.uri",
            "quote_of": "commit.record.embed.record.uri commit.record.embed.record.record.uri",
        },
        _BLUESKY_BULK,
        prepare=_jetstream_post,
    ),
    Platform(
        "Mastodon",
        "account.acct",
        {
            "id": "id",
            "text": "content",
            "created_at": "created_at",
            "author": "account.acct",
            "lang": "language",
            "reply_to": "in_reply_to_id",
            "quote_of": "quote.quoted_status.id",
        },
        "card quote avatar avatar_static header header_static note",
        original="reblog",
        prepare=_mastodon_text,
    ),
)


def find_platform(record: Record) -> Platform | None:
    return next((platform for platform in PLATFORMS if platform.recognises(record)), None)
