import pytest
from django.db import connection

from coding.models.bulk import insert_rows


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite plans without statistics")
def test_postgresql_knows_at_once_of_a_table_that_has_grown_much(db):
    def known_after(rows):
        insert_rows("grown", ["number"], ([n] for n in range(rows)))
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'grown'")
        return cursor.fetchone()[0]

    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE grown (number int)")
        assert [known_after(rows) for rows in (2000, 2000, 6000)] == [2000, 2000, 10_000]
