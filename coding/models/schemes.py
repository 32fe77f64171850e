"""Coding schemes. A version's wording is one document; answers point to identities."""

from functools import cached_property

from django.db import models

from coding.codebook.structure import Codebook
from coding.models.projects import Project


class Scheme(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="schemes")
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=["project", "name"], name="scheme_name"),)


class SchemeVersion(models.Model):
    scheme = models.ForeignKey(Scheme, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    document = models.JSONField()
    frozen_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("scheme_id", "number")
        constraints = (models.UniqueConstraint(fields=["scheme", "number"], name="version_once"),)

    def __str__(self) -> str:
        return f"{self.scheme.name}, version {self.number}"

    @cached_property
    def codebook(self) -> Codebook:
        return Codebook.from_document(self.document)


class VariableIdentity(models.Model):
    """What stays the same about a variable when it is renamed."""

    scheme = models.ForeignKey(Scheme, models.CASCADE, related_name="variables")


class CategoryIdentity(models.Model):
    """What stays the same about a category when it is renamed."""

    variable = models.ForeignKey(VariableIdentity, models.CASCADE, related_name="categories")
