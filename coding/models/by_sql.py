"""Look-ups that most requests make. Building a query costs the ORM ten times what it takes."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet


def first[Row: Model](model: type[Row], query: str, *ids: int) -> Row | None:
    """The query selects all fields, and any others become attributes. Twice as quick as `raw`."""
    if any(abs(each) >= 2**63 for each in ids):  # which SQLite cannot be asked about
        return None
    with connection.cursor() as cursor:
        cursor.execute(query, ids)
        if not (row := cursor.fetchone()):
            return None
        cells = {column[0]: cell for column, cell in zip(cursor.description, row, strict=True)}
    for column, convert in _conversions(model):
        name = column.target.attname
        cells[name] = convert(cells[name], column, connection)
    names = [field.attname for field in model._meta.concrete_fields]
    found = model.from_db(connection.alias, names, [cells.pop(name) for name in names])
    vars(found).update(cells)
    return found


@cache
def _conversions(model: type[Model]) -> list[tuple[Any, Callable[..., Any]]]:
    columns = [field.cached_col for field in model._meta.concrete_fields]
    return [
        (column, convert)
        for column in columns
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]


def built_once(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Keeps the SQL for each set of ids, and never its rows.

    They come as the driver gives them: on SQLite, a truth is a number and JSON is text.
    """

    @lru_cache(maxsize=256)
    def statement(*ids: int) -> tuple[str, tuple[Any, ...]]:
        return build(*ids).query.sql_with_params()

    @wraps(build)
    def rows(*ids: int) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(*statement(*ids))
            return list(cursor.fetchall())

    return rows
