from typing import Any

from django.db import migrations

STATEMENTS = {
    # The words arrive cut and folded, so the tokenizer only has to split on spaces.
    "sqlite": [
        "CREATE VIRTUAL TABLE coding_tweet_search"
        """ USING fts5(words, tokenize = "ascii tokenchars '#@_'", columnsize = 0)"""
    ],
    "postgresql": [
        "CREATE TABLE coding_tweet_search (rowid bigint PRIMARY KEY, words tsvector NOT NULL)",
        "CREATE INDEX tweet_search_words ON coding_tweet_search USING gin (words)",
    ],
}


def create(apps: Any, editor: Any) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("coding", "0001_initial")]
    operations = [migrations.RunPython(create)]
