"""Uploads of codings made elsewhere, and the coders whom their names could mean."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from coding.models import Coder, Participant, Project, SheetFile, SheetUpload


def uploads(project: Project) -> QuerySet[SheetUpload]:
    """One that was discarded has lost its files, and only waits to be cleared away."""
    has_files = Exists(SheetFile.objects.filter(uploaded_in=OuterRef("pk")))
    return project.sheet_uploads.filter(has_files)


def own_people(project: Project) -> QuerySet[Coder]:
    """Members past and present. A name in a sheet is one of them only if the user says so."""
    coded_here = Participant.objects.filter(coder=OuterRef("pk"), round__is_uploaded=False)
    people = project.coders.filter(kind=Coder.Kind.PERSON)
    return people.filter(Q(member__isnull=False) | Exists(coded_here))


def namesakes(project: Project, names: Iterable[str]) -> dict[str, Coder]:
    people = list(own_people(project))
    known = {each.name.casefold(): each for each in people}
    exact = {each.name: each for each in people}
    return {name: found for name in names if (found := exact.get(name, known.get(name.casefold())))}
