"""Sheets of codings made elsewhere, on their way to becoming a round."""

from django.db import models

from coding.models.jobs import Job
from coding.models.projects import Project
from coding.models.rounds import Round
from coding.models.tweets import Import, name_of_files


class SheetUpload(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="sheet_uploads")
    choices = models.JSONField(default=dict)  # what the user said about the sheets
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # the latest
    # A project without members, in which the round is built unseen and then moved over at once.
    workshop = models.OneToOneField(Project, models.SET_NULL, null=True, related_name="+")
    round = models.OneToOneField(Round, models.SET_NULL, null=True, related_name="upload")
    added_tweets = models.OneToOneField(Import, models.SET_NULL, null=True, related_name="sheets")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)

    @property
    def name(self) -> str:
        return name_of_files([file.name for file in self.files.all()])


class SheetFile(models.Model):
    uploaded_in = models.ForeignKey(SheetUpload, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    upload = models.FileField(blank=True)  # deleted once it is a round

    class Meta:
        ordering = ("pk",)
