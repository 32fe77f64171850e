"""Look-ups that most requests make. Building a query costs the ORM ten times what it takes."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet


def first[Row: Model](model: type[Row], query: str, *ids: int) -> Row | None:
    if any(abs(each) >= 2**63 for each in ids):  # which SQLite cannot be asked about
        return None
    return next(iter(model._base_manager.raw(query, ids)), None)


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
