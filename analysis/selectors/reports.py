"""The stored report of a round."""

from typing import Any

from coding.models import Job, Round
from coding.selectors import blindness, rounds


def newest_job(round: Round) -> Job | None:
    return Job.objects.filter(report__round=round).defer("result").last()


def stored(round: Round) -> dict[str, Any] | None:
    """The one result that pages, the API and files all show."""
    job = Job.objects.filter(report__round=round, state=Job.State.DONE).last()
    if job is None:
        return None
    return {
        "round": round.name,
        "scheme": round.version.scheme.name,
        "scheme_version": round.version.number,
        "computed_at": job.finished_at,
        "software": job.software,
        "stale": job.fingerprint != rounds.fingerprint(round),
        "blindness": blindness.breaches(round),
        **(job.result or {}),
    }


def is_stale(round: Round) -> bool:
    done = Job.objects.filter(report__round=round, state=Job.State.DONE)
    return not done.filter(fingerprint=rounds.fingerprint(round)).exists()
