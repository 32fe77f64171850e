"""Keeps an analysis's polarity as a column, and opens a round in which people check it."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.db import transaction

from analysis.selectors import sentiment as stored
from analysis.services import filter_jobs, sentiment
from analysis.text.sentiment.options import POLARITIES
from coding.codebook.ready import READY
from coding.codebook.structure import Variable
from coding.errors import InputError
from coding.models import Column, Job, Member, Project, Round, Sample, SchemeVersion
from coding.selectors import columns
from coding.selectors.projects import usual_coders
from coding.services import jobs, machine_columns, machines, projects, rounds, samples, schemes

USUAL_SIZE, LARGEST_SIZE = 200, 5000
_COLUMN, _ROUND = "Sentiment by NPMI", "Sentiment check"


def kept(analysis: Job) -> Column | None:
    """The column that holds these polarities already."""
    made = analysis.project.columns.filter(kind=Column.Kind.MACHINE)
    return made.filter(recipe__sentiment=stored.result(analysis)["digest"]).first()


def request_column(analysis: Job) -> Job:
    return _request(analysis, None)


def request_check(
    analysis: Job,
    *,
    size: int | None = None,
    seed: int | None = None,
    members: Sequence[Member] | None = None,
) -> Job:
    """Without a size, the usual one or else all tweets."""
    members = list(usual_coders(analysis.project)) if members is None else members
    if not members:
        raise InputError("Choose at least one coder.")
    check = {
        "size": size,
        "seed": secrets.randbelow(samples.SUGGESTED_SEEDS) if seed is None else seed,
        "coders": [member.coder_id for member in members],
    }
    return _request(analysis, check)


@transaction.atomic
def _request(analysis: Job, check: dict[str, Any] | None) -> Job:
    if analysis.options["blind"]:
        raise InputError(
            "This analysis leaves out tweets that are coded blind. Finish them and open their "
            "round's report, or ask another admin."
        )
    project, kind = analysis.project, sentiment.COLUMN
    projects.lock(project)
    for job in project.jobs.filter(kind=kind, state__in=Job.ACTIVE):  # a second click
        if job.options["analysis"] == analysis.pk and bool(job.options["check"]) == bool(check):
            return job
    options = {"analysis": analysis.pk, "check": check}
    return project.jobs.create(kind=kind, lock=kind, options=options)


def make(run: jobs.Run) -> None:
    project, check = run.job.project, run.job.options["check"]
    analysis = project.jobs.filter(pk=run.job.options["analysis"]).first()
    if analysis is None:
        raise InputError("Newer analyses have replaced this one. Ask for it again.")
    sentiment.require_current(analysis)
    sample = _draw(analysis, check) if check else None
    try:
        column = kept(analysis) or _draft(run, analysis)
        with transaction.atomic():
            projects.lock(project)
            sentiment.require_current(analysis)
            if column.kind == Column.Kind.DRAFT:
                machine_columns.publish(column)
            round = _open(sample, column, check) if sample else None
            run.finish({"column": column.key, "round": round and round.pk})
    except InputError:
        if sample:
            samples.delete(sample)
        raise


def _draft(run: jobs.Run, analysis: Job) -> Column:
    found, choices = stored.result(analysis), stored.choices(analysis)
    tweets = found["totals"]["tweets"]
    where = " and ".join(filter_jobs.selection_of(analysis).describe(analysis.project))
    column = machine_columns.draft(
        run,
        name=_COLUMN,
        description=f"{choices.scoring}, neutral within ±{found['band']:g}, learned from "
        f"{tweets:,} tweets{f' where {where}' * bool(where)}.",
        labels=list(POLARITIES),
        sentiment=found["digest"],
        options=analysis.options["settings"]["choices"],
    )
    values = (
        (key, POLARITIES[polarity])
        for part in stored.records(analysis)
        for key, polarity in part[["key", "polarity"]].tolist()
    )
    machine_columns.fill(run, column, values, total=tweets)
    return column


def _draw(analysis: Job, check: dict[str, Any]) -> Sample:
    """Not in the last transaction, which it would make long. So a second attempt may find it."""
    project, selection = analysis.project, filter_jobs.selection_of(analysis)
    size = check["size"] or min(
        USUAL_SIZE, samples.eligible(project, selection, samples.Options()).count()
    )
    unused = project.samples.filter(name__startswith=_ROUND, rounds=None, seed=check["seed"])
    for sample in unused.filter(size=size, created_at__gte=analysis.created_at):
        if sample.filter == selection.as_parameters():
            return sample
    name = _free(_ROUND, [*project.samples.all(), *project.rounds.all()])
    return samples.draw(project, name=name, size=size, seed=check["seed"], tweet_filter=selection)


def _open(sample: Sample, column: Column, check: dict[str, Any]) -> Round:
    project = sample.project
    version, variable = _scheme(project)
    name = _free(sample.name, project.rounds.all())
    round = Round(project=project, name=name, sample=sample, version=version, seed=check["seed"])
    people = project.coders.filter(pk__in=check["coders"], member__isnull=False)
    rounds.open_round(round, coders=list(people))
    machines.add_column_coder(
        round,
        name=_free(column.name, project.coders.filter(kind="person")),
        column=columns.of(project)[column.key],
        variable=variable,
        mapping={label.casefold(): category for category, label in variable.labels.items()},
        otherwise=None,
        description=column.recipe["description"],
    )
    return round


def _scheme(project: Project) -> tuple[SchemeVersion, Variable]:
    """The project's newest scheme that asks for just the three polarities, or else a new one."""
    for scheme in project.schemes.order_by("-pk"):
        if (version := scheme.versions.last()) and len(version.codebook.measured) == 1:
            (variable,) = version.codebook.measured
            labels = sorted(label.casefold() for label in variable.labels.values())
            if variable.level.is_single_choice and labels == sorted(POLARITIES):
                return version, variable
    ready = READY["sentiment"]
    name = _free(ready["name"], project.schemes.all())
    version = schemes.save(project, name=name, document=ready)
    return version, version.codebook.variables[0]


def _free(name: str, things: Iterable[Any]) -> str:
    taken = {thing.name for thing in things}
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
