"""Projects and their members."""

from django.db import transaction

from coding.errors import InputError
from coding.models import Coder, Member, Project, User
from coding.services.naming import save_named


@transaction.atomic
def create(*, name: str, admins: list[User]) -> Project:
    project = save_named(Project(name=name))
    for admin in admins:
        add_member(project, name=admin.name, role=Member.Role.ADMIN, user=admin)
    return project


def lock(project: Project) -> None:
    """Hold the project until the transaction ends."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)


@transaction.atomic
def add_member(project: Project, *, name: str, role: str, user: User | None = None) -> Member:
    coder = save_named(Coder(project=project, name=name))
    return Member.objects.create(project=project, coder=coder, role=role, user=user)


def readmit(coder: Coder) -> Member:
    """Never by name alone: whoever accepts will see this coder's answers as their own."""
    defaults = {"project": coder.project, "role": Member.Role.CODER}
    return Member.objects.get_or_create(coder=coder, defaults=defaults)[0]


@transaction.atomic
def set_role(member: Member, *, role: str) -> None:
    if role != Member.Role.ADMIN:
        _keep_an_admin(member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove_member(member: Member) -> None:
    """Their codings stay, under their name."""
    _keep_an_admin(member)
    coder = member.coder
    member.delete()
    if not coder.participations.exists() and not coder.exposures.exists():
        coder.delete()


def _keep_an_admin(leaving: Member) -> None:
    lock(leaving.project)
    admins = leaving.project.members.filter(role=Member.Role.ADMIN, user__isnull=False)
    if not admins.exclude(pk=leaving.pk).exists():
        raise InputError("A project needs an admin. Make someone else one first.")
