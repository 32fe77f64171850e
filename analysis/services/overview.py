"""The overview of a selection of tweets: a job whose result is shown until its input changes."""

import hashlib
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, QuerySet, Sum

from analysis.charts import drawing
from coding import __version__
from coding.models import Assignment, ColumnValue, Job, Participant, Project
from coding.selectors import blindness, columns, corpus
from coding.selectors.filters import TweetFilter
from coding.services import jobs, projects

KIND = "overview"
MOST_STORED = 20


def request(
    project: Project, selection: TweetFilter, blind: list[Participant], *, retry: bool = False
) -> tuple[Job, bool]:
    """The job for these tweets, less those of the blind queues, and whether it is new."""
    known = columns.of(project)
    by_key = [c._replace(column=columns.pick(known, c.column).key) for c in selection.conditions]
    options = {
        "filter": replace(selection, conditions=by_key).as_parameters(),
        "blind": sorted(queue.pk for queue in blind),
        "imports": corpus.import_ids(project),
    }
    fingerprint = _fingerprint(project, options)
    same = _jobs(project).filter(fingerprint=fingerprint)
    if retry:
        same = same.filter(state__in=[*Job.ACTIVE, Job.State.DONE])
    if job := same.first():  # reading takes no lock
        return job, False
    with transaction.atomic():
        projects.lock(project)
        if job := same.first():
            return job, False
        return project.jobs.create(kind=KIND, options=options, fingerprint=fingerprint), True


def compute(run: jobs.Run) -> None:
    from analysis.selectors import overview

    project, options = run.job.project, run.job.options
    selection = TweetFilter.parse(options["filter"])
    blind = list(Participant.objects.filter(pk__in=options["blind"]))
    tweets = blindness.without_own_tweets(selection.tweets(project), blind)
    result = {}
    for name, part in overview.parts(tweets, selection, columns.of(project)):
        result[name] = part
        run.report(len(result) / (overview.PARTS + 1))
    _draw(result["time"], result["located"])
    with transaction.atomic():
        # Where the input changed meanwhile, these numbers belong to neither state.
        if _fingerprint(project, options) != run.job.fingerprint:
            run.row.update(fingerprint="")
        run.finish(result)
        _forget_old(run.job)


def _draw(time: dict[str, Any] | None, located: dict[str, Any] | None) -> None:
    if not time and not located:
        return
    from analysis.charts.overview import places, timeline

    if time:
        time["chart"] = drawing.wide_and_narrow(partial(timeline, time["periods"], time["unit"]))
    if located:
        plot = partial(places, located.pop("dots"), located.pop("frame"))
        located["chart"] = drawing.wide_and_narrow(plot)


def _fingerprint(project: Project, options: dict[str, Any]) -> str:
    """Tweets never change, but computed columns and a blind admin's share of the tweets do."""
    selection, known = TweetFilter.parse(options["filter"]), columns.of(project)
    origins = {columns.pick(known, each.column).origin for each in selection.conditions}
    used = [column for column in project.columns.all() if column.key in origins]
    own = Assignment.objects.filter(participant__in=options["blind"], fixed=False)
    state = (
        __version__,
        selection.query_string,
        sorted(corpus.import_ids(project)),
        ColumnValue.objects.filter(column__in=used).aggregate(Count("pk"), Max("pk")),
        options["blind"],
        own.aggregate(Count("pk"), Sum("pk"), Sum("tweet")),
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()


def _forget_old(newest: Job) -> None:
    ended = _jobs(newest.project).exclude(state__in=Job.ACTIVE)
    current = set(corpus.import_ids(newest.project))
    of_this_corpus = [
        pk for pk, options in ended.values_list("pk", "options") if {*options["imports"]} == current
    ]
    ended.exclude(pk__in=[newest.pk, *of_this_corpus[:MOST_STORED]]).only("pk").delete()


def _jobs(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(kind=KIND).order_by("-pk")
