"""Copies tables between PostgreSQL and the SQLite database of a backup, keeping every id."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from coding.models import search_index
from coding.models.bulk import insert_rows
from intercoder.backups import scratch

# The two databases index words in ways of their own, so a worker builds the index anew.
_FORGET_INDEX = "UPDATE coding_import SET searchable = false"


def copy_out(file: Path) -> None:
    """Call first in a transaction, all of which then sees one moment."""
    _ask("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
    applied = MigrationRecorder(connection).applied_migrations()
    with scratch.as_default(file) as executor:
        every = executor.migration_plan(executor.loader.graph.leaf_nodes())
        executor.migrate(
            [], [step for step in every if (step[0].app_label, step[0].name) in applied]
        )
    with contextlib.closing(sqlite3.connect(file)) as copy:
        # It is a draft until it is whole, and its indexes are filled in no order.
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-65536")
        for table, columns in _tables(copy):
            marks = ", ".join("?" * len(columns))
            copy.execute(f'DELETE FROM "{table}"')  # whatever a migration put there
            with connection.chunked_cursor() as rows:
                rows.execute(f'SELECT {_listed(columns)} FROM "{table}"')
                insert = f'INSERT INTO "{table}" ({_listed(columns)}) VALUES ({marks})'
                while some := rows.fetchmany(1000):
                    copy.executemany(insert, map(_as_sqlite_has_it, some))
            if sequence := _sequence(table, columns):
                ((last,),) = _ask(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")
                copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
                copy.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last])
        copy.execute(_FORGET_INDEX)
        copy.commit()


def copy_in(copy: sqlite3.Connection) -> None:
    """Replace all rows. Call in a transaction, with both databases at the same migration."""
    tables = dict(_tables(copy))
    _ask(f"TRUNCATE {_listed([*tables, *scratch.LEFT_OUT, search_index.TABLE])}")
    last_ids = dict(copy.execute("SELECT name, seq FROM sqlite_sequence"))
    for table, columns in tables.items():
        insert_rows(table, columns, copy.execute(f'SELECT {_listed(columns)} FROM "{table}"'))
        # Not the highest id plus one: filters and results still name rows that were deleted.
        if sequence := _sequence(table, columns):
            _ask(f"ALTER SEQUENCE {sequence} RESTART WITH {int(last_ids.get(table, 0)) + 1}")
    _ask(_FORGET_INDEX)
    _ask(f"ANALYZE {_listed(list(tables))}")


def has_other_clients() -> bool:
    return bool(
        _ask(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
    )


def _tables(copy: sqlite3.Connection) -> Iterator[tuple[str, list[str]]]:
    names = {name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type='table'")}
    names &= set(connection.introspection.table_names())
    for table in sorted(names - {*scratch.LEFT_OUT, search_index.TABLE, "django_migrations"}):
        yield table, scratch.columns(copy.execute, table)


def _sequence(table: str, columns: list[str]) -> str | None:
    if "id" not in columns:
        return None
    name: str | None = _ask("SELECT pg_get_serial_sequence(%s, 'id')", [table])[0][0]
    return name


def _as_sqlite_has_it(row: Sequence[Any]) -> list[Any]:
    return [
        str(cell.astimezone(UTC).replace(tzinfo=None)) if type(cell) is datetime else cell
        for cell in row
    ]


def _listed(names: Sequence[str]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def _ask(statement: str, parameters: list[str] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []
