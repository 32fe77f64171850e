"""Inserts many rows at the database's own speed: five times that of `bulk_create`."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, chain
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

_MANY_ROWS = 1000
_HAS_OUTGROWN_STATISTICS = """
    SELECT pg_relation_size(oid) > 3 * relpages::bigint * current_setting('block_size')::int
    FROM pg_class WHERE oid = %s::regclass
"""


@contextmanager
def taking_turns() -> Iterator[None]:
    """One of many transactions in a row. SQLite keeps no queue: other writers need a gap."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        time.sleep(min((time.monotonic() - began) / 2, 0.1))


@contextmanager
def room_for_indexes() -> Iterator[None]:
    """For rows that land all over an index, whose pages SQLite would else spill to disk."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.executescript("PRAGMA temp_store=MEMORY; PRAGMA cache_size=-16384")
    try:
        yield
    finally:
        connection.close()  # the next one has the usual settings


def delete_in_batches(rows: QuerySet[Any], *, size: int = 5000) -> None:
    while pks := list(rows.values_list("pk", flat=True)[:size]):
        with taking_turns():
            rows.model.objects.filter(pk__in=pks).delete()


def now_as_text() -> str:
    return str(timezone.now().replace(tzinfo=None))


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go to the driver as they are: times as UTC text, JSON as text."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            if cursor.rowcount >= _MANY_ROWS:
                _keep_statistics(cursor, quote(table))
        else:
            # Many rows to a statement are a quarter faster than `executemany`.
            marks = f"({', '.join('?' * len(columns))})"
            for some in batched(rows, 200):
                statement = f"INSERT INTO {target} VALUES {', '.join([marks] * len(some))}"
                # Past Django, which would rewrite every placeholder of every statement.
                connection.connection.execute(statement, list(chain.from_iterable(some)))


def _keep_statistics(cursor: Any, table: str) -> None:
    """PostgreSQL takes a minute to notice new rows. A join planned before then can take hours."""
    cursor.execute(_HAS_OUTGROWN_STATISTICS, [table])
    if cursor.fetchone()[0]:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")
