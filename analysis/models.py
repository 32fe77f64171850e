"""Stored analyses. Each one's result is kept by its job."""

from django.db import models

from coding.models import Job, Round


class Report(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="reports")
    job = models.OneToOneField(Job, models.CASCADE, related_name="report")

    class Meta:
        ordering = ("pk",)
