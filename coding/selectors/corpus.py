"""The tweets that a project has: those of its completed imports."""

from typing import Any

from django.db.models import QuerySet

from coding.models import Import, Project, Tweet
from coding.models.by_sql import built_once

IMPORT_ORDER = ("imported_in_id", "pk")


def imports(project: Project | int) -> QuerySet[Import]:
    return Import.objects.filter(project=project, completed_at__isnull=False, undone_at=None)


@built_once
def _imports(project_id: int) -> QuerySet[Import, Any]:
    return imports(project_id).values_list("pk", "added", "searchable")


def import_ids(project: Project) -> list[int]:
    return [pk for pk, _, _ in _imports(project.pk)]


def is_searchable(project: Project) -> bool:
    return all(searchable for _, _, searchable in _imports(project.pk))


def tweets(project: Project) -> QuerySet[Tweet]:
    """In import order, which is the same on every database and so makes samples repeatable."""
    return Tweet.objects.filter(imported_in__in=import_ids(project)).order_by(*IMPORT_ORDER)


def with_text(chosen: QuerySet[Tweet]) -> QuerySet[Tweet]:
    """By the index of those without, so that no text has to be read."""
    return chosen.exclude(pk__in=Tweet.objects.filter(text=""))


def size(project: Project) -> int:
    return sum(added for _, added, _ in _imports(project.pk))
