"""What tools and people call the columns of a table of tweets."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from coding.formats.records import EXPORT_MARKER, FIELDS


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Reduce a name to its letters and digits, without accents, case or a remark in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=\S)\s*\([^()]*\)\s*$", "", name[:200]))
    return "".join(letter for letter in letters.casefold() if letter.isalnum())


def _names(words: str) -> list[str]:
    return [plain_name(word) for word in words.split()]


# The likeliest name comes first. A bare "location" is left out: it is the profile's free text.
NAMES = {
    "text": _names(
        """full_text tweet_text text tweet raw_content content body tweet_content tweet_body
        post_text status_text message post tweets original_tweet extended_tweet.full_text
        texte tekst texto testo teksti metin inhalt contenu contenido conteúdo inhoud bericht
        nachricht mensaje mensagem tuit treść текст твит сообщение κείμενο النص نص تغريدة
        التغريدة متن טקסט पाठ 文本 内容 正文 推文 本文 テキスト ツイート 텍스트 내용 트윗 ข้อความ"""
    ),
    "id": _names(
        """tweet_id_str tweet_id status_id id_str id post_id id_tweet twitter_id message_id uri
        identifiant identificador kennung идентификатор ид 编号 معرف"""
    ),
    "created_at": _names(
        """created_at tweet_created_at created_at_utc timestamp_utc datetime_utc date_utc datetime
        timestamp tweet_created tweet_date tweet_time date created posted_at posted_time posted
        published_at published post_date creation_date time utc unix_timestamp timestamp_ms datum
        fecha data tarih zeitpunkt erstellt_am дата время ημερομηνία التاريخ تاريخ תאריך 日期
        时间 发布时间 日時 日付 投稿日時 날짜"""
    ),
    "author": _names(
        """screen_name user_screen_name author_username author_handle username user_username
        handle from_user author_screen_name author user account author_name auteur autor autore
        utilisateur usuario utente benutzer benutzername nutzer gebruiker kullanıcı автор
        пользователь المستخدم الكاتب 作者 用户 用户名 ユーザー 投稿者 작성자"""
    ),
    "lang": _names(
        """lang language tweet_lang tweet_language lang_code language_code iso_language_code langs
        langue sprache taal idioma lingua dil język язык γλώσσα اللغة שפה 语言 言語 언어"""
    ),
    "is_retweet": _names("is_retweet is_rt is_repost retweet rt"),
    "retweet_of": _names(
        """retweet_of retweeted_status_id_str retweeted_status_id retweet_status_id retweeted_id
        retweeted_tweet_id referenced_tweets.retweeted.id retweet_id"""
    ),
    "reply_to": _names(
        """in_reply_to_status_id_str in_reply_to_status_id reply_to_status_id in_reply_to_tweet_id
        in_reply_to_id referenced_tweets.replied_to.id to_tweetid reply_to_id reply_to"""
    ),
    "quote_of": _names(
        """quote_of quoted_status_id_str quoted_status_id quoted_id quoted_tweet_id
        quote_tweet_id referenced_tweets.quoted.id"""
    ),
    "place": _names("place_full_name geo.full_name place_name place lieu ort plaats lugar место"),
    "latitude": _names("latitude lat geo_lat latitud breitengrad breedtegraad широта 纬度"),
    "longitude": _names(
        "longitude lon lng long geo_lon geo_lng longitud längengrad lengtegraad долгота 经度"
    ),
}
# Columns with both coordinates. GeoJSON has the longitude first, Twitter's "geo" the latitude.
LONGITUDE_FIRST = _names(
    """long_lat lon_lat lng_lat coordinates.coordinates geo.coordinates.coordinates
    coords_coords"""
)
LATITUDE_FIRST = _names("lat_long lat_lon lat_lng geo.coordinates geo_coords tweet_coord")
LINK = _names("status_url tweet_url tweet_link permalink link url twitter_url post_url")
TIME_OF_DAY = _names("time hour heure uhrzeit zeit tijd hora ora saat время 时间 時刻")
FULLER_TEXT = _names("text full_text extended_tweet.full_text note_tweet.text")
ORIGINAL_TEXT = _names(
    """retweeted_status.text retweeted_status.full_text retweet_text
    retweeted_status.extended_tweet.full_text"""
)


@dataclass(frozen=True)
class Tool:
    """A program whose tables need more than the names above."""

    title: str
    marks: tuple[str, ...]  # columns that together give it away
    columns: dict[str, str] = field(default_factory=dict)  # field -> column, "" for none
    missing: str = ""  # its word for an empty cell
    line_break: str = ""  # its spelling of one


EXPORT = Tool("Intercoder export", (EXPORT_MARKER,), {name: name for name in FIELDS})
TOOLS = (
    EXPORT,
    Tool("twarc-csv", ("conversation_id", "author_id", "__twarc.version"), line_break="\\n"),
    Tool("twarc-csv", ("referenced_tweets.retweeted.id", "author.username"), line_break="\\n"),
    Tool("rtweet", ("status_id", "screen_name", "is_retweet"), missing="NA"),
    Tool("twint", ("tweet", "timezone", "user_rt_id"), {"reply_to": "", "place": ""}),
    Tool("4CAT", ("thread_id", "body", "unix_timestamp"), {"lang": "language_guess"}),
    Tool("minet", ("timestamp_utc", "local_time", "text")),
)
