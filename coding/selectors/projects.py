"""Projects by name, for the command line."""

from coding.errors import InputError
from coding.models import Project


def find(name: str) -> Project | None:
    return Project.objects.filter(name=" ".join(name.split())).first()


def named(name: str) -> Project:
    if project := find(name):
        return project
    known = ", ".join(Project.objects.values_list("name", flat=True)) or "none yet"
    raise InputError(f"There is no project “{name}”. The projects are: {known}.")
