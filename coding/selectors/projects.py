"""Projects by name, and their members."""

from django.db.models import QuerySet

from coding.errors import InputError
from coding.models import Member, Project


def find(name: str) -> Project | None:
    return Project.objects.filter(name=" ".join(name.split())).first()


def named(name: str) -> Project:
    if project := find(name):
        return project
    known = ", ".join(Project.objects.values_list("name", flat=True)) or "none yet"
    raise InputError(f"There is no project “{name}”. The projects are: {known}.")


def usual_coders(project: Project) -> QuerySet[Member]:
    """Admins are offered as coders only where there is no one else."""
    members = project.members.select_related("coder")
    coders = members.exclude(role=Member.Role.ADMIN)
    return coders if coders.exists() else members
