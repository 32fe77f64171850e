from django.db import migrations, models

import coding.models.tweets


class Migration(migrations.Migration):
    dependencies = [
        ("coding", "0004_tweet_indexes"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="tweet",
            index=models.Index(
                fields=["imported_in", "created_at"],
                condition=models.Q(("created_at__isnull", False)),
                name="tweet_time",
            ),
        ),
        migrations.AddIndex(
            model_name="tweet",
            index=models.Index(
                models.F("imported_in"),
                coding.models.tweets.Ending("author"),
                condition=models.Q(("author__gt", "")),
                name="tweet_author",
            ),
        ),
    ]
