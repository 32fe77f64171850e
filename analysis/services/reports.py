"""The reliability report of a round: asked for by a page or the API, computed by a worker."""

from collections import Counter
from typing import Any

from django.db import transaction

from analysis.models import Report
from coding.codebook.answers import Answer, Status, plain
from coding.codebook.structure import Level, Variable
from coding.errors import InputError
from coding.models import Job, Round
from coding.selectors import codings, rounds
from coding.services import jobs, projects

KIND = "report"


@transaction.atomic
def request(round: Round) -> Job:
    """The job that brings the report up to date; one that is waiting already will do."""
    if round.is_training:
        raise InputError("A training round has no reliability: its coders saw the known answers.")
    projects.lock(round.project)
    waiting = round.reports.filter(job__state=Job.State.QUEUED).first()
    if waiting:
        return waiting.job
    job = Job.objects.create(project=round.project, kind=KIND, options={"round": round.pk})
    Report.objects.create(round=round, job=job)
    return job


def compute(run: jobs.Run) -> None:
    round = Round.objects.filter(reports__job=run.job).first()
    if round is None:
        raise InputError("The round was deleted.")
    # Taken first: an answer that arrives meanwhile then marks the report as stale.
    fingerprint = rounds.fingerprint(round)
    people = list(rounds.people(round))
    result = {
        "coded": sum(each.done for each in people),
        "assigned": sum(each.assigned for each in people),
        "variables": [
            _variable_report(round, variable)
            for variable in round.version.codebook.variables
            if variable.level is not Level.TEXT
        ],
    }
    with transaction.atomic():
        run.row.update(fingerprint=fingerprint)
        run.finish(result)
        Job.objects.filter(report__round=round, pk__lt=run.job.pk).only("pk").delete()


def _variable_report(round: Round, variable: Variable) -> dict[str, Any]:
    from analysis.agreement.ratings import Ratings
    from analysis.agreement.report import variable_report

    coders = {
        each.pk: each.coder
        for each in round.participants.select_related("coder")
        if not each.source or each.source["variable"] == variable.id
    }
    stored = codings.current(round, variable).filter(assignment__participant__in=coders)
    records, unanswered = [], Counter[str]()
    for tweet, who, status, category, value in stored.values_list(
        "assignment__tweet", "assignment__participant", "status", "category", "value"
    ).iterator(10_000):
        if status == Status.ANSWERED:
            records.append(
                (tweet, coders[who].name, plain(variable, Answer(Status.ANSWERED, category, value)))
            )
        else:
            unanswered[status] += 1
    ratings = Ratings.from_records(
        records,
        level=variable.level.value,
        categories=variable.labels.values() or None,
        coders=[coder.name for coder in coders.values()],
    )
    machines = [coder.name for coder in coders.values() if coder.is_machine]
    return {
        "id": variable.id,
        **variable_report(ratings, name=variable.name, machines=machines),
        "cannot_tell": unanswered[Status.CANNOT_TELL],
        "not_asked": unanswered[Status.NOT_ASKED],
    }
