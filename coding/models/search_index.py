"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL. A migration creates it."""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from coding import search
from coding.models.bulk import insert_rows

TABLE = "coding_tweet_search"


def entries(tweets: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    if connection.vendor == "postgresql":
        return [
            (pk, " ".join(f"'{word}':{at}" for at, word in enumerate(search.words(text), 1)))
            for pk, text in tweets
        ]
    return [(pk, " ".join(search.words(text))) for pk, text in tweets]


def replace(new: list[tuple[int, str]]) -> None:
    remove([pk for pk, _ in new])
    insert_rows(TABLE, ("rowid", "words"), new)


def settle() -> None:
    """After many additions. Each search on PostgreSQL reads through those not yet sorted in."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT gin_clean_pending_list('tweet_search_words')")


def remove(pks: list[int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {TABLE} WHERE rowid IN ({', '.join(['%s'] * len(pks))})", pks)


def matching(query: search.Query) -> Q:
    found = Q(pk__in=hits(query.required)) if query.required else Q()
    return found & ~Q(pk__in=hits([query.excluded])) if query.excluded else found


def hits(groups: list[list[search.Phrase]]) -> RawSQL:
    # Words hold no quotes or backslashes, so they need no escaping in either language.
    if connection.vendor == "postgresql":
        test, both, either, spell = "words @@ %s::tsquery", " & ", " | ", _tsquery_phrase
    else:
        test, both, either, spell = "words MATCH %s", " AND ", " OR ", _fts5_phrase
    expression = both.join(f"({either.join(map(spell, group))})" for group in groups)
    return RawSQL(f"SELECT rowid FROM {TABLE} WHERE {test}", [expression])


def _fts5_phrase(phrase: search.Phrase) -> str:
    return f'"{" ".join(phrase.words)}"' + "*" * phrase.is_prefix


def _tsquery_phrase(phrase: search.Phrase) -> str:
    return " <-> ".join(f"'{word}'" for word in phrase.words) + ":*" * phrase.is_prefix
