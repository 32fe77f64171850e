"""Tweets in JSON: the ways records are laid out, and each platform's fields."""

import json

import pytest

from coding.errors import InputError
from coding.formats import limits

FLAT = [{"id": 1383295893238711509, "text": "één"}, {"id": 2, "text": "two\nlines"}]
LINES = [json.dumps(record, ensure_ascii=False) for record in FLAT]
LAID_OUT_AS = {
    "lines": "\n".join(LINES),
    "CRLF and blank lines": "\r\n\r\n".join(LINES),
    "CR": "\r".join(LINES),
    "run together": "".join(LINES),
    "lines with commas": ",\n".join(LINES) + ",\n",
    "encoded twice": "\n".join(map(json.dumps, LINES)),
    "array": json.dumps(FLAT),
    "indented array": json.dumps(FLAT, indent=2),
    "indented objects": "\n".join(json.dumps(record, indent=2) for record in FLAT),
    "array to a line": "\n".join(f"[{line}]" for line in LINES),
    "array of pages": json.dumps([[record] for record in FLAT]),
    "comment": "// collected in April\n" + json.dumps(FLAT, indent=2),
    "statuses": json.dumps({"statuses": FLAT, "search_metadata": {"count": 2}}),
    "results": "\n".join(json.dumps({"results": [record], "next": "x"}) for record in FLAT),
    "own wrapper": json.dumps({"query": "rain", "found": FLAT}),
    "keyed by id": json.dumps({record["id"]: record for record in FLAT}),
    "pandas": json.dumps({key: dict(enumerate(row[key] for row in FLAT)) for key in FLAT[0]}),
    "split": json.dumps({"columns": list(FLAT[0]), "data": [list(row.values()) for row in FLAT]}),
    "BOM": "\n".join(LINES).encode("utf-8-sig"),
    "PowerShell": "\r\n".join(LINES).encode("utf-16"),
}


def v1(number, text, **more):
    return {"id_str": str(number), "text": text, "user": {"screen_name": f"user{number}"}, **more}


@pytest.mark.parametrize("way", LAID_OUT_AS)
def test_records_read_the_same_however_they_are_laid_out(read, way):
    found = read(LAID_OUT_AS[way], name="tweets.txt")
    assert (found.ids, found.texts) == (["1383295893238711509", "2"], ["één", "two\nlines"])
    assert not found.rejected


def test_nested_keys_become_dotted_columns_and_late_keys_count(read):
    first = {"text": "a", "labels": {"topic": "rain", "tags": ["x", "y"], "sure": True, "no": None}}
    found = read([first, *[{"text": "b"}] * 3000, {"text": "c", "lang": "nl"}])
    assert found.tweets[0].columns == {
        "labels.topic": "rain",
        "labels.tags": "x|y",
        "labels.sure": "true",
    }
    assert found.tweets[-1].lang == "nl"


def test_half_an_emoji_and_nul_are_made_storable(read):
    found = read([{"text": "half \ud83d", "n\0te": "\udc9a"}, {"text": "a\0b"}])
    assert (found.texts, found.tweets[0].columns) == (["half \ufffd", "ab"], {"nte": "\ufffd"})


def test_a_stream_with_notices_and_cut_lines(read):
    one, two, three = (json.dumps(v1(number, "hi")) for number in (1, 2, 3))
    notices = '{"delete": {"status": {"id": 1}}}\n{"limit": {"track": 5}}'
    found = read(f'{one[20:]}\n{one}\n{notices}\n{two[:25]}\n{two}\n{{"x": 1}}\n7\n{three[:25]}')
    assert (found.ids, found.notices, list(found.rejected)) == (["1", "2"], 2, [1, 5, 7, 8, 9])
    assert "ends in the middle" in found.rejected[9]


def test_a_line_with_bad_bytes_costs_that_line_only(read):
    found = read(b'{"text": "caf\xc3\xa9"}\n{"text": "caf\xe9"}\n')
    assert (found.texts, list(found.rejected)) == (["café"], [2])


def test_a_long_array_is_read_with_its_lines_up_to_where_it_is_cut(read):
    content = json.dumps([{"id": number, "text": "😍" * 9} for number in range(9000)], indent=1)
    found = read(content[:-20])
    assert found.ids == [str(number) for number in range(8999)]
    assert list(found.rejected) == [2 + 4 * 8999]


def test_an_array_broken_in_the_middle_is_refused(read):
    with pytest.raises(InputError, match="broken on line 3"):
        read('[\n{"text": "a"},\n{"text": b},\n{"text": "and a good deal more"}\n]')


def test_an_object_around_a_huge_list_is_streamed(read, monkeypatch):
    monkeypatch.setattr(limits, "JSON_VALUE_CHARACTERS", 1000)
    page = {
        "query": "x",
        "statuses": [v1(number, "hi") for number in range(9000)],
        "meta": {"n": 1},
    }
    found = read([page, v1(9000, "after")])
    assert (len(found.tweets), found.texts[-1], found.rejected) == (9001, "after", {})


def test_v1_finds_the_whole_text_and_the_links(read):
    original = v1(1, "cut…", extended_tweet={"full_text": "fish &amp; chips, whole"})
    reply = v1(3, "hi", in_reply_to_status_id=1, quoted_status=original, retweet_count=4)
    first, retweet, third = read(
        [original, v1(2, "RT @user1: c…", retweeted_status=original), reply]
    ).tweets
    assert (first.text, first.author, first.is_retweet) == ("fish & chips, whole", "user1", False)
    assert (retweet.text, retweet.retweet_of) == ("RT @user1: fish & chips, whole", "1")
    assert (third.reply_to, third.quote_of, third.columns) == ("1", "1", {"retweet_count": "4"})


def test_v1_places(read):
    found = read(
        [
            v1(1, "a", coordinates={"coordinates": [4.35, 50.85]}, place={"full_name": "Brussels"}),
            v1(2, "b", geo={"coordinates": [50.85, 4.35]}),
            v1(3, "c", geo={"coordinates": [0, 0]}),
        ]
    )
    assert [tweet[11:14] for tweet in found.tweets] == [
        ("Brussels", 50.85, 4.35),
        ("", 50.85, 4.35),
        ("", None, None),
    ]


def test_mongoexport_wrappers_are_removed(read):
    time = {"$date": {"$numberLong": "1618638416000"}}
    found = read(
        [{"_id": {"$oid": "5f"}, "id": {"$numberLong": "12"}, "text": "a", "created_at": time}]
    )
    assert (found.ids, found.times) == (["12"], ["2021-04-17 05:46:56"])
    assert found.tweets[0].columns == {"_id": "5f"}


def test_a_v2_page_is_joined_to_its_includes(read):
    retweet = {"id": "2", "text": "RT @bo: cu…", "author_id": "7", "geo": {"place_id": "p"}}
    page = {
        "data": [retweet | {"referenced_tweets": [{"type": "retweeted", "id": "1"}]}],
        "includes": {
            "users": [{"id": "7", "username": "ann"}],
            "tweets": [{"id": "1", "text": "cut…", "note_tweet": {"text": "cut no more"}}],
            "places": [{"id": "p", "full_name": "Gent"}],
        },
    }
    found = read([page, {"meta": {"result_count": 0}}, {"errors": [{"title": "Not found"}]}])
    (tweet,) = found.tweets
    assert (tweet.text, tweet.author, tweet.place) == ("RT @bo: cut no more", "ann", "Gent")
    assert (tweet.retweet_of, found.notices) == ("1", 2)


def test_counts_are_not_tweets(read):
    with pytest.raises(InputError, match="no tweets"):
        read([{"data": [{"end": "2021-10-16T19:00:00Z", "tweet_count": 3}], "meta": {}}])


def test_zeeschuimer_finds_the_long_text_of_a_retweet(read):
    original = {
        "rest_id": "1",
        "legacy": {"full_text": "cut"},
        "note_tweet": {"note_tweet_results": {"result": {"text": "cut no more"}}},
    }
    legacy = {
        "full_text": "RT @bo: cut",
        "retweeted_status_result": {"result": {"tweet": original}},
    }
    core = {"user_results": {"result": {"core": {"screen_name": "ann"}}}}
    (tweet,) = read([{"id": 9, "data": {"rest_id": "2", "core": core, "legacy": legacy}}]).tweets
    assert (tweet.source_id, tweet.text, tweet.author, tweet.retweet_of) == (
        "2",
        "RT @bo: cut no more",
        "ann",
        "1",
    )


def test_snscrape(read):
    record = {
        "id": 2,
        "rawContent": "a &amp; b",
        "user": {"username": "ann"},
        "quotedTweet": {"id": 1},
    }
    (tweet,) = read([record]).tweets
    assert (tweet.text, tweet.author, tweet.quote_of) == ("a & b", "ann", "1")


def test_bluesky_posts_feeds_and_events(read):
    record = {"$type": "app.bsky.feed.post", "text": "&amp;", "createdAt": "2025-03-16T16:09:09Z"}
    view = {
        "uri": "at://a/1",
        "author": {"handle": "ann.be"},
        "record": record | {"langs": ["fr-FR"]},
    }
    commit = {"collection": "app.bsky.feed.post", "rkey": "2", "record": record | {"text": ""}}
    event = {"did": "did:b", "time_us": 1, "kind": "commit", "commit": commit}
    found = read([{"feed": [{"post": view}]}, event, event | {"commit": {"operation": "delete"}}])
    assert found.ids == ["at://a/1", "at://did:b/app.bsky.feed.post/2"]
    assert (found.texts, found.tweets[0].lang, found.notices) == (["&amp;", ""], "fr", 1)


def test_a_mastodon_boost_has_the_text_of_its_original(read):
    html = '<p>Hi <a href="x">@<span>bo</span></a><br>a &lt;b&gt; &amp;amp;</p><p>Bye</p>'
    original = {"id": "1", "content": html, "language": "en", "account": {"acct": "bo"}}
    (tweet,) = read(
        [{"id": "2", "content": "", "reblog": original, "account": {"acct": "ann"}}]
    ).tweets
    assert tweet.text == "Hi @bo\na <b> &amp;\n\nBye"
    assert (tweet.author, tweet.lang, tweet.is_retweet, tweet.retweet_of) == (
        "ann",
        "en",
        True,
        "1",
    )


def test_the_archive_supplies_author_and_long_texts(read, zipped):
    def script(name, *records):
        return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"

    def tweet(number, text):
        time = f"Sat Apr 17 05:46:5{number} +0000 2021"
        return {"tweet": {"id_str": str(number), "full_text": text, "created_at": time}}

    whole = "Fish & chips, and a long tale of how they were made"
    cut = "@bo Fish &amp; chips, and a long tale of…"
    note = {"noteTweet": {"createdAt": "2021-04-17T05:46:51.000Z", "core": {"text": whole}}}
    members = {
        "data/tweets.js": script("tweets", tweet(1, cut)),
        "data/tweets-part1.js": script("tweets", tweet(2, cut)),
        "data/note-tweet.js": script("note_tweet", note),
        "data/account.js": script("account", {"account": {"username": "ann"}}),
        "data/like.js": script("like", {"like": {"fullText": "not mine at all"}}),
    }
    found = read(zipped(members))
    assert found.texts == [f"@bo {whole}", "@bo Fish & chips, and a long tale of…"]
    assert {tweet.author for tweet in found.tweets} == {"ann"}
    assert read(members["data/tweets.js"], name="tweets.js").ids == ["1"]
