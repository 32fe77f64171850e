"""The corpus: imports, their tweets, and the columns that tweets have."""

from typing import Any

from django.db import models

from coding.models.jobs import Job
from coding.models.projects import Project

HAS_AUTHOR = models.Q(author__gt="")


class Ending(models.Func):
    """The last two characters of a name, in lower case.

    An index on whole names would be rewritten almost whole by every batch of an import.
    """

    template = "right(lower(%(expressions)s), 2)"
    output_field = models.TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "substr(lower(%(expressions)s), -2)"
        return self.as_sql(compiler, connection, template=template, **extra)


def name_of_files(names: list[str]) -> str:
    first, *others = names
    return f"{first} and {len(others)} more" if others else first


class Import(models.Model):
    """Files brought in together. Their tweets are hidden until `completed_at` is set."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    job = models.OneToOneField(Job, models.RESTRICT, null=True)  # none while being previewed
    created_at = models.DateTimeField(auto_now_add=True)
    completed_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)
    searchable = models.BooleanField(default=False)
    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    notices = models.PositiveIntegerField(default=0)  # of deletions and rate limits
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ("pk",)

    @property
    def name(self) -> str:
        return name_of_files([file.name for file in self.files.all()])

    @property
    def can_be_reopened(self) -> bool:
        stopped = self.job is not None and not self.job.is_active and not self.completed_at
        return stopped and all(file.upload for file in self.files.all())


class ImportFile(models.Model):
    imported_in = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    upload = models.FileField(blank=True)  # deleted once read
    sha256 = models.CharField(max_length=64, blank=True)
    options = models.JSONField(default=dict)  # a ReadOptions

    class Meta:
        ordering = ("pk",)


class RejectedRow(models.Model):
    imported_in = models.ForeignKey(Import, models.CASCADE, related_name="rejected_rows")
    file = models.TextField()
    line = models.PositiveBigIntegerField()
    reason = models.TextField()

    class Meta:
        ordering = ("pk",)


class Tweet(models.Model):
    imported_in = models.ForeignKey(Import, models.CASCADE, db_index=False, related_name="tweets")
    identity = models.BigIntegerField()  # see formats/identity.py
    source_id = models.TextField(blank=True)
    text = models.TextField(blank=True)  # empty where codings came without their tweets
    created_at = models.DateTimeField(null=True)
    author = models.TextField(blank=True)
    lang = models.TextField(blank=True)
    is_retweet = models.BooleanField(default=False)
    retweet_of = models.TextField(blank=True)
    reply_to = models.TextField(blank=True)
    quote_of = models.TextField(blank=True)
    place = models.TextField(blank=True)
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)
    # Text by Column.key: the names in people's files are no safe JSON paths.
    columns = models.JSONField(default=dict)

    class Meta:
        indexes = (
            # The last two let a filter count without reading the tweets themselves.
            models.Index(
                fields=["imported_in", "id", "is_retweet", "created_at"], name="tweet_order"
            ),
            models.Index(fields=["id"], condition=models.Q(text=""), name="tweet_without_text"),
            models.Index(fields=["imported_in", "lang"], name="tweet_lang"),
            models.Index(
                fields=["imported_in", "created_at"],
                condition=models.Q(created_at__isnull=False),  # so only filters by time take it
                name="tweet_time",
            ),
            models.Index(
                "imported_in", Ending("author"), condition=HAS_AUTHOR, name="tweet_author"
            ),
        )


class Column(models.Model):
    """A column beyond the fields that every tweet has."""

    class Kind(models.TextChoices):
        ORIGINAL = "original"  # from a file, kept in Tweet.columns
        RECODED = "recoded"  # another column regrouped by `recipe`, worked out when read
        COMPUTED = "computed"  # final labels, kept in ColumnValue
        MACHINE = "machine"  # a machine's labels, kept in ColumnValue
        DRAFT = "draft"  # one of those that is still being written, and so hidden

    project = models.ForeignKey(Project, models.CASCADE, related_name="columns")
    name = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ORIGINAL)
    recipe = models.JSONField(default=dict)
    imports = models.ManyToManyField(Import, related_name="columns")  # those that have it

    class Meta:
        ordering = ("pk",)

    @property
    def key(self) -> str:
        return f"c{self.pk}"


class ColumnValue(models.Model):
    column = models.ForeignKey(Column, models.CASCADE, db_index=False, related_name="values")
    tweet = models.ForeignKey(Tweet, models.CASCADE, related_name="computed")
    value = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["column", "tweet"], name="value_once"),)
