"""Final labels, and how they are made."""

from django.db import models

from coding.codebook.structure import Variable
from coding.models import Column, Project, SchemeVersion, Tweet


class Labelling(models.Model):
    """How a project's final labels are made, and from what input the stored ones were."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="labelling")
    rounds = models.JSONField(null=True)  # ids; null follows the reliability and production rounds
    uses_dawid_skene = models.BooleanField(default=False)
    uses_means = models.BooleanField(default=False)
    fingerprint = models.CharField(max_length=64, blank=True)  # blank while they are being written
    computed_at = models.DateTimeField(null=True)


class LabelSet(models.Model):
    """The final labels of one variable, from the rounds in which it has one scale."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="label_sets")
    key = models.CharField(max_length=64)  # stays, and with it the column that filters name
    name = models.TextField()
    position = models.PositiveIntegerField()
    version = models.ForeignKey(SchemeVersion, models.CASCADE, related_name="+")  # for the wording
    variable_id = models.PositiveBigIntegerField()
    rounds = models.JSONField()
    column = models.OneToOneField(Column, models.CASCADE, related_name="+")
    remark = models.TextField(blank=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=["project", "key"], name="label_set_once"),)

    @property
    def variable(self) -> Variable:
        return self.version.codebook.by_id[self.variable_id]


class FinalLabel(models.Model):
    label_set = models.ForeignKey(LabelSet, models.CASCADE, db_index=False, related_name="labels")
    # Unconstrained: labels that are out of date must not keep an import from being undone.
    tweet = models.ForeignKey(
        Tweet, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="final_labels"
    )
    answer = models.TextField(blank=True)  # an Answer as JSON, to group by; blank while open
    source = models.CharField(max_length=20)
    votes = models.PositiveIntegerField()
    support = models.PositiveIntegerField()  # the votes for exactly this answer
    probability = models.FloatField(null=True)  # by Dawid-Skene

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["label_set", "tweet"], name="labelled_once"),
        )


class DayCounts(models.Model):
    """What the results open with, counted along with the labels. Without it, they count anew."""

    label_set = models.ForeignKey(LabelSet, models.CASCADE, related_name="day_counts")
    population = models.TextField()  # its signature
    rows = models.JSONField()  # see `shares.counted_rows`
