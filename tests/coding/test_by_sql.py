from coding.models import Assignment, Participant, Round, SchemeVersion, User, by_sql
from coding.selectors import corpus
from tests.studies import invented_tweets


def fields(row):
    return {name: repr(value) for name, value in vars(row).items() if name != "_state"}


def test_a_row_is_what_the_orm_would_give(study):
    study.code(study.round(), study.bea, "NL")
    for model in (Assignment, Participant, Round, SchemeVersion, User):
        query = f"SELECT * FROM {model._meta.db_table} WHERE id = %s"
        rows = list(model.objects.all())
        assert rows
        assert [fields(by_sql.first(model, query, row.pk)) for row in rows] == [*map(fields, rows)]
        assert by_sql.first(model, query, 0) is by_sql.first(model, query, 2**63) is None


def test_a_query_that_is_built_once_sees_later_rows(study):
    assert corpus.size(study.project) == 12
    study.add_tweets(invented_tweets(15))
    assert corpus.size(study.project) == 15
