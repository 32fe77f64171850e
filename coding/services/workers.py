"""Whether any worker is running. Times are the database's, as machines' clocks differ."""

import socket
from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from coding.models import Job, Worker
from coding.models.by_sql import built_once

SIGN_EVERY_SECONDS = 4
ABSENT_AFTER = timedelta(seconds=20)


class State(StrEnum):
    OK = "ok"
    ABSENT = "absent"
    NO_BROKER = "no broker"


def leave_sign(*, reaches_broker: bool = True) -> None:
    name = f"{socket.gethostname()}:{settings.DATA_FOLDER}"
    Worker.objects.bulk_create(
        [Worker(name=name, seen_at=Now(), reaches_broker=reaches_broker)],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["seen_at", "reaches_broker"],
    )


def state() -> State:
    if signs := _signs():
        return State.OK if any(reaches_broker for (reaches_broker,) in signs) else State.NO_BROKER
    # A long job runs in a process of its own, and so can outlive the one that leaves the signs.
    running = Job.objects.filter(state=Job.State.RUNNING, for_worker=True)
    busy = running.filter(touched_at__gte=Now() - ABSENT_AFTER)
    return State.OK if busy.exists() else State.ABSENT


@built_once
def _signs() -> QuerySet[Worker, Any]:
    return Worker.objects.filter(seen_at__gte=Now() - ABSENT_AFTER).values_list("reaches_broker")


def forget_the_long_gone() -> None:
    """Each new container has a new name."""
    Worker.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
