"""Tweets in tables: columns, texts, ids and stray quotes."""

import csv
import io
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from coding.errors import InputError

# Given out on 2021-04-17 at 05:46:56 and 05:53:56 UTC.
ID, NEXT_ID = "1383295893238711509", "1383297654846391509"


def test_every_field_is_read_and_other_columns_are_kept(read):
    (tweet,) = read(
        "Tweet ID,Date,Screen Name,Language,Tweet Text,Is Retweet,reply_to,quote_of,Place,Lat,Lon,"
        'Topic,Note\n007,2021-04-17T07:46:56+02:00,@ann,Dutch,Hoi,no,5,6,Gent,"51,05",3.72,NA,\n'
    ).tweets
    assert tweet[:15] == (
        *(2, "007", False, "Hoi", datetime.fromisoformat("2021-04-17 05:46:56"), "ann", "nl"),
        *(False, "", "5", "6", "Gent", 51.05, 3.72, {"Topic": "NA"}),
    )


@pytest.mark.parametrize(
    "header", ["ID;TEXT", " id ; Full Text ", "ид;Текст", "编号;内容", "ｉｄ;ｔｅｘｔ"]
)
def test_headers_are_known_in_any_case_and_script(read, header):
    found = read(f"{header}\n1;NA\n2;null\n")
    assert (found.ids, found.texts) == (["1", "2"], ["NA", "null"])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("fish &amp; chips &lt;3 &#39;", "fish & chips <3 '"),
        ("&amp;amp;", "&amp;"),
        ("see a.be/?x&copy=1 &notit;", "see a.be/?x&copy=1 &notit;"),
        ("a<b and c>d", "a<b and c>d"),
        (r"b'caf\xc3\xa9'", "café"),
        ("hi <U+0001F600>", "hi 😀"),
        ("'=1+1", "'=1+1"),
        (r"C:\new", r"C:\new"),
    ],
)
def test_escapes_in_the_text_are_undone_once(read, cell, text):
    assert read(f"id,text\n1,{cell}\n").texts == [text]


@pytest.mark.parametrize(
    ("cell", "code"),
    [("EN", "en"), ("pt-BR", "pt"), ("German", "de"), ("français", "fr"), ("nld", "nl")]
    + [(code, code) for code in ("in", "und", "qme", "zxx", "")],
)
def test_languages_become_short_codes(read, cell, code):
    assert read(f"text,lang\nhi,{cell}\n").tweets[0].lang == code


def test_a_cell_that_cannot_be_read_is_kept_and_pointed_out(read):
    found = read("text,date,lang,lat,lon,is_retweet\nhi,yesterday,???,91,4,perhaps\n")
    (tweet,) = found.tweets
    assert (tweet.created_at, tweet.lang, tweet.latitude) == (None, "", None)
    assert list(tweet.columns.items()) == [
        *(("is_retweet", "perhaps"), ("date", "yesterday"), ("lat", "91"), ("lon", "4")),
        ("lang", "???"),
    ]
    assert "“yesterday” on line 2" in found.warnings


@pytest.mark.parametrize(
    ("column", "cell", "point"),
    [
        ("long_lat", "4.35,50.85", (50.85, 4.35)),
        ("tweet_coord", "[50.85, -4.35]", (50.85, -4.35)),
        ("tweet_coord", "[0.0, 0.0]", (None, None)),
    ],
)
def test_both_coordinates_may_share_a_cell(read, column, cell, point):
    assert read(f'text,{column}\nhi,"{cell}"\n').tweets[0][12:14] == point


def test_a_retweet_shows_in_a_flag_a_link_or_its_text(read):
    found = read(
        "text,retweet,retweet_id\na,TRUE,\nb,FALSE,9\nRT @ann: c,FALSE,\nART @ann,FALSE,NA\n"
    )
    assert [tweet.is_retweet for tweet in found.tweets] == [True, True, True, False]


def test_a_count_of_retweets_is_no_flag(read):
    tweets = read("text,retweet\na,1\nb,12\n").tweets
    assert (tweets[0].is_retweet, tweets[0].columns) == (False, {"retweet": "1"})


def test_the_whole_text_is_taken_from_a_flattened_api_object(read):
    found = read(
        "text,extended_tweet.full_text,retweeted_status.full_text\n"
        "A long story th… https://t.co/x,A long story that ends well after all that,\n"
        "RT @ann: A long story th…,,A long story that ends\n"
    )
    assert found.texts == [
        "A long story that ends well after all that",
        "RT @ann: A long story that ends",
    ]


def test_the_habits_of_tools_are_undone(read):
    twarc = read("id,text,referenced_tweets.retweeted.id,author.username\n1,a\\nb,9,ann\n").tweets[
        0
    ]
    assert (twarc.text, twarc.is_retweet, twarc.author) == ("a\nb", True, "ann")
    rtweet = read(
        f"status_id,screen_name,text,is_retweet,symbols\nx{ID},ann,NA,FALSE,NA NA\n"
    ).tweets[0]
    assert (rtweet.source_id, rtweet.text, rtweet.columns) == (ID, "NA", {})


@pytest.mark.parametrize(
    "cell",
    [
        f"{ID}.0",
        f"'{ID}",
        f'="{ID}"',
        f" {ID} ",
        f"https://x.com/ann/status/{ID}?s=20",
        f"{int(ID):,}",
    ],
)
def test_an_id_is_freed_of_what_protects_it(read, cell):
    (tweet,) = read(f"id\ttext\n{cell}\thi\n").tweets
    assert (tweet.source_id, tweet.id_damaged) == (ID, False)


@pytest.mark.parametrize(
    "ids",
    [
        ["1.3833E+18", "1,3833E+18"],
        ["1383295893238711552.0"],
        ["1383295893238710000", "1383297654846390000"],
        ["1383295893238711600", "1383297654846391600", "1383299416454071600"],
    ],
)
def test_rounded_ids_are_pointed_out(read, ids):
    found = read("id;text\n" + "".join(f"{each};hi\n" for each in ids))
    assert [(tweet.source_id, tweet.id_damaged) for tweet in found.tweets] == [
        (i, True) for i in ids
    ]
    assert "rounded by a spreadsheet" in found.warnings


def test_an_id_that_happens_to_be_round_is_whole(read):
    found = read(f"id,text\n{ID},a\n1383295893238710000,b\n{NEXT_ID},c\n")
    assert not any(tweet.id_damaged for tweet in found.tweets)


@pytest.mark.parametrize("header", ["id", "likes"])
def test_a_link_supplies_a_rounded_or_missing_id(read, header):
    link = f"https://twitter.com/ann/status/{ID}"
    (tweet,) = read(f"{header},text,url\n1.3833E+18,hi,{link}\n").tweets
    assert (tweet.source_id, tweet.id_damaged, tweet.columns["url"]) == (ID, False, link)


@pytest.mark.parametrize("later", ["third", '"third, quoted"', 'he is 6"'])
def test_a_stray_quote_costs_its_own_row_only(read, later):
    found = read(f'id,text\n1,"never closed\n2,second\n3,{later}\n4,fourth\n')
    assert found.ids == ["2", "3", "4"]
    assert "quotation mark" in found.rejected[2]


def test_a_stray_quote_in_a_long_file_costs_its_own_row_only(read):
    found = read(
        'id,text\n0,"never closed\n' + "".join(f"{n},{'word ' * 20}\n" for n in range(1, 20_001))
    )
    assert (len(found.tweets), list(found.rejected), found.tweets[-1].line) == (20_000, [2], 20_002)


def test_line_breaks_in_texts_survive_the_borders_of_blocks(read):
    texts = [f'😍 {number} said "so",\n1,000 times\n\n' + "é" * 50 for number in range(9000)]
    file = io.StringIO()
    csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    found = read(file.getvalue().replace("\r", "").replace("\n", "\r\n"))
    assert found.texts == texts
    assert found.tweets[-1].line == 2 + 4 * 8999


def test_quotes_are_text_where_the_writer_did_not_quote(read):
    texts = ['"Never closed', 'she said "no"', '"Yes" he said', 'a 6" nail', '"All of it"']
    assert read("id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)).texts == texts


def test_quotes_may_be_escaped_by_a_backslash(read):
    assert read('id,text\n1,"she said \\"no\\", twice"\n').texts == ['she said "no", twice']


def test_broken_rows_are_rejected_by_line(read):
    found = read("id,text,lang\n1,fine,en\n2,one, two,en\n3,,en\n4,fine,en\nthe rest,en\n")
    assert (found.ids, list(found.rejected)) == (["1", "4"], [3, 4, 6])


def test_columns_without_a_header_are_known_by_their_content(read):
    rows = [
        f"4,{each},Fri Apr 16 22:46:56 PDT 2021,NO_QUERY,ann,what a fine day"
        for each in (ID, NEXT_ID)
    ]
    found = read("\n".join(rows))
    assert (found.ids, found.times[0], found.tweets[0].author) == (
        [ID, NEXT_ID],
        "2021-04-17 05:46:56",
        "ann",
    )
    assert read("what a fine day this is,pos\nrain again today,neg\n").tweets[0].line == 1


def test_plain_text_is_a_tweet_to_a_line(read):
    lines = ["Hello, world", '"Never closed, alas', "[VIDEO] one, two", "Rain, again"]
    assert read("\n\n".join(lines), name="tweets.txt").texts == lines
    assert read("text\n" + "\n".join(lines)).texts == lines


def test_an_unclear_text_column_has_to_be_chosen(read):
    content = "nr,origineel,vertaling\n1,wat een dag,what a day\n"
    with pytest.raises(InputError, match=r"Choose the text column.*nr, origineel, vertaling"):
        read(content)
    found = read(content, columns={"text": "Vertaling", "id": "nr"})
    assert (found.ids, found.texts) == (["1"], ["what a day"])
    with pytest.raises(InputError, match="no column “tekst”"):
        read(content, columns={"text": "tekst"})


def test_a_guessed_column_can_be_declined(read):
    (tweet,) = read("id,text\n1,hi\n", columns={"id": ""}).tweets
    assert (tweet.source_id, tweet.columns) == ("", {"id": "1"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n", "no tweets"),
        ("id,text\n1,\n", "Line 2"),
        (f"{ID}\n{NEXT_ID}\n", "ids or links"),
    ],
)
def test_a_file_without_tweets_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_workbook_with_a_title_formulas_and_extra_sheets(read, workbook):
    time = datetime.fromisoformat("2021-04-17 07:46:56")
    rows = [
        ["Tweets about Belgium"],
        ["Date", "Text", "Tweet ID"],
        [time, "Hoi", f'=HYPERLINK("https://twitter.com/ann/status/{ID}","{ID}")'],
        [time, 42, int(NEXT_ID)],
    ]
    found = read(workbook(corner=(2, 1), Log=[["fetched"]] * 9, Archive=rows))
    assert [(tweet.line, tweet.text, tweet.id_damaged) for tweet in found.tweets] == [
        (5, "Hoi", False),
        (6, "42", True),
    ]
    assert (found.ids[0], found.times) == (ID, ["2021-04-17 05:46:56"] * 2)
    assert "Only the sheet “Archive”" in found.warnings


def test_parquet_keeps_ids_times_and_nested_columns(read, zipped):
    table = {
        "id": [int(ID), None],
        "text": ["a\0b", "NA"],
        "created_at": pa.array([1618638416 * 10**9, None], pa.timestamp("ns", "Europe/Brussels")),
        "user": [{"screen_name": "ann", "tags": ["x", "y"]}, None],
    }
    file = io.BytesIO()
    pq.write_table(pa.table(table), file)
    for content in (file.getvalue(), zipped({"part.parquet": file.getvalue()})):
        found = read(content)
        assert (found.ids, found.texts) == ([ID, ""], ["ab", "NA"])
        assert found.times == ["2021-04-17 05:46:56", None]
        assert (found.tweets[0].author, found.tweets[0].columns) == ("ann", {"user.tags": "x|y"})
