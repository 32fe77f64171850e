"""Saves a named thing, with a plain message where its name is taken."""

from typing import TypeVar

from django.db import IntegrityError, transaction

from coding.errors import InputError
from coding.models import Coder, Project, Round, Sample, Scheme

Named = TypeVar("Named", Coder, Project, Round, Sample, Scheme)
MAX_NAME = 100


def save_named(thing: Named) -> Named:
    what = thing._meta.verbose_name
    thing.name = " ".join(thing.name.replace("\0", "").split())
    if not 0 < len(thing.name) <= MAX_NAME:
        raise InputError(f"A {what} needs a name of at most {MAX_NAME} characters.")
    try:
        with transaction.atomic():
            thing.save()
    except IntegrityError:
        raise InputError(f"There is a {what} called “{thing.name}” already.") from None
    return thing
