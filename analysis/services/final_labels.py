"""Final labels: asked for by a page or the API, computed and stored by a worker."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from analysis.models import DayCounts, FinalLabel, Labelling, LabelSet
from analysis.selectors import label_exports, labels, pools, populations, shares
from analysis.services import consensus, share_charts
from coding.errors import InputError
from coding.formats.export import Table
from coding.models import Column, ColumnValue, Job, Project, Round
from coding.models.bulk import insert_rows
from coding.selectors import columns, decisions
from coding.selectors.sharing import EVERYTHING, Sharing
from coding.services import jobs, projects

KIND = "final_labels"
_BATCH = 5000
_WORTH_COUNTING_AHEAD = 5000  # labels


@transaction.atomic
def choose(
    project: Project, rounds: Sequence[Round], *, uses_dawid_skene: bool, uses_means: bool
) -> None:
    if not rounds:
        raise InputError("Choose at least one round.")
    if any(round.is_training for round in rounds):
        raise InputError("A training round gives no final labels: its coders saw the answers.")
    projects.lock(project)
    is_default = set(rounds) == set(labels.chosen_rounds(Labelling(project=project)))
    chosen = {
        "rounds": None if is_default else sorted(round.pk for round in rounds),
        "uses_dawid_skene": uses_dawid_skene,
        "uses_means": uses_means,
    }
    Labelling.objects.update_or_create(project=project, defaults=chosen)


@transaction.atomic
def request(project: Project, *, or_running: bool = False) -> Job:
    job = jobs.one_waiting(project, KIND, lock=KIND, or_running=or_running)
    Labelling.objects.get_or_create(project=project)
    return job


def newest_job(project: Project) -> Job | None:
    return project.jobs.filter(kind=KIND).last()


def compute(run: jobs.Run) -> None:
    project = run.job.project
    labelling = labels.labelling_of(project)
    row = Labelling.objects.filter(project=project)
    # Taken first: an answer that arrives meanwhile then marks the labels as stale.
    inputs, fingerprint = decisions.project_fingerprint(project), labels.fingerprint(labelling)
    if fingerprint != labelling.fingerprint:
        with transaction.atomic():
            run.report(0)
            row.update(fingerprint="")
            DayCounts.objects.filter(label_set__project=project).delete()
            project.jobs.filter(kind=share_charts.KIND).only("pk").delete()
        _store_all(run, labelling)
    with transaction.atomic():
        run.row.update(fingerprint=fingerprint)
        run.finish()
        for label_set in labels.sets(project):
            label_set.column.recipe["inputs"] = inputs
            label_set.column.save(update_fields=["recipe"])
        row.update(fingerprint=fingerprint, computed_at=timezone.now())
        project.jobs.filter(kind=KIND, pk__lt=run.job.pk).exclude(state__in=Job.ACTIVE).delete()


def table_now(project: Project, *, layout: str, sharing: Sharing = EVERYTHING) -> Table:
    """The export, worked out in this process from the codings as they are."""
    labelling = labels.labelling_of(project)
    found = consensus.work_out(labelling, label_exports.pools_to_export(labelling))
    labelled = [(each.pool, each.labels) for each in found]
    return label_exports.table(labelled, layout=layout, sharing=sharing)


def _store_all(run: jobs.Run, labelling: Labelling) -> None:
    project = labelling.project
    found = pools.of(labels.chosen_rounds(labelling))
    for dropped in labels.sets(project).exclude(key__in=[pool.key for pool in found]):
        _write(run, 0, dropped, {})
        dropped.column.delete()
    for position, labelled in enumerate(consensus.work_out(labelling, found)):
        label_set = _label_set(project, labelled, position)
        progress = (position + 0.5) / len(found)
        _write(run, progress, label_set, labelled.labels)
        if len(labelled.labels) >= _WORTH_COUNTING_AHEAD:
            _store_counts(run, progress, label_set)


def _store_counts(run: jobs.Run, progress: float, label_set: LabelSet) -> None:
    for population in populations.of_rounds(label_set.rounds):
        if signature := population.signature:
            rows = shares.counted_rows(label_set, population, columns.DAY)
            with transaction.atomic():
                run.report(progress)
                label_set.day_counts.create(population=signature, rows=rows)


@transaction.atomic
def _label_set(project: Project, labelled: consensus.Labelled, position: int) -> LabelSet:
    pool = labelled.pool
    label_set = labels.sets(project).filter(key=pool.key).first()
    column = label_set.column if label_set else Column(project=project, kind=Column.Kind.COMPUTED)
    column.name = f"{pool.name} (final label)"
    column.recipe = {"rounds": [round.pk for round in pool.rounds]}
    column.save()
    described = {
        "name": pool.name,
        "position": position,
        "version": pool.version,
        "variable_id": pool.variable.id,
        "rounds": [round.pk for round in pool.rounds],
        "column": column,
        "remark": labelled.remark,
    }
    return project.label_sets.update_or_create(key=pool.key, defaults=described)[0]


def _write(
    run: jobs.Run, progress: float, label_set: LabelSet, wanted: dict[int, labels.Label]
) -> None:
    """Only what changed, in short transactions, so that coders keep saving."""

    def bring_in_line(
        stored: QuerySet[Any], fields: Sequence[str], owner: int, new: Mapping[int, tuple[Any, ...]]
    ) -> None:
        old = {row[0]: row[1:] for row in stored.values_list("tweet", *fields[1:]).iterator(_BATCH)}
        changed = sorted(t for t in old.keys() | new.keys() if old.get(t) != new.get(t))
        for batch in batched(changed, _BATCH):
            with transaction.atomic():
                run.report(progress)
                stored.filter(tweet__in=[tweet for tweet in batch if tweet in old]).delete()
                rows = [(tweet, owner, *new[tweet]) for tweet in batch if tweet in new]
                insert_rows(stored.model._meta.db_table, ("tweet_id", *fields), rows)

    own = FinalLabel.objects.filter(label_set=label_set)
    bring_in_line(own, ("label_set_id", *labels.Label._fields), label_set.pk, wanted)
    answers = {label.answer for label in wanted.values()}
    texts = {answer: (label_exports.as_text(label_set.variable, answer),) for answer in answers}
    cells = {tweet: texts[label.answer] for tweet, label in wanted.items()}
    values = ColumnValue.objects.filter(column=label_set.column_id)
    bring_in_line(values, ("column_id", "value"), label_set.column_id, cells)
