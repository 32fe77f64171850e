"""A project's stored final labels, and whether they still follow from its codings."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

import orjson
from django.db.models import QuerySet

from analysis.models import Labelling, LabelSet
from coding.codebook.answers import Answer, Status
from coding.models import Project, Round
from coding.selectors import decisions

DEFAULT_PURPOSES = (Round.Purpose.RELIABILITY, Round.Purpose.PRODUCTION)


class Label(NamedTuple):
    """The fields of a FinalLabel."""

    answer: str
    source: str
    votes: int
    support: int
    probability: float | None


def encode(answer: Answer | None) -> str:
    return orjson.dumps(list(answer)).decode() if answer else ""


@lru_cache(maxsize=4096)
def decode(text: str) -> Answer | None:
    if not text:
        return None
    status, category, value = orjson.loads(text)
    return Answer(Status(status), category, value)


def labelling_of(project: Project) -> Labelling:
    """The defaults, unsaved, where the admin has chosen nothing."""
    labelling = Labelling.objects.filter(project=project).first() or Labelling()
    labelling.project = project
    return labelling


def eligible_rounds(project: Project) -> QuerySet[Round]:
    eligible = project.rounds.exclude(purpose=Round.Purpose.TRAINING)
    return eligible.select_related("sample", "version__scheme")


def chosen_rounds(labelling: Labelling) -> list[Round]:
    return list(_chosen(labelling))


def _chosen(labelling: Labelling) -> QuerySet[Round]:
    eligible = eligible_rounds(labelling.project)
    if labelling.rounds is None:
        return eligible.filter(purpose__in=DEFAULT_PURPOSES)
    return eligible.filter(pk__in=labelling.rounds)


def rounds_shown(labelling: Labelling) -> set[Round]:
    """Those whose answers are in the stored labels, or are about to be."""
    stored = {pk for ids in sets(labelling.project).values_list("rounds", flat=True) for pk in ids}
    return set(labelling.project.rounds.filter(pk__in={*stored, *_chosen_ids(labelling)}))


def _chosen_ids(labelling: Labelling) -> list[int]:
    return list(_chosen(labelling).values_list("pk", flat=True))


def sets(project: Project) -> QuerySet[LabelSet]:
    # Not joined: fifty variables would each bring their own copy of one long scheme.
    return project.label_sets.select_related("column").prefetch_related("version")


def stored(label_set: LabelSet) -> dict[int, Label]:
    rows = label_set.labels.values_list("tweet", *Label._fields)
    return {row[0]: Label(*row[1:]) for row in rows.iterator(10_000)}


def fingerprint(labelling: Labelling) -> str:
    chosen = _chosen_ids(labelling)
    options = (labelling.uses_dawid_skene, labelling.uses_means)
    inputs = decisions.project_fingerprint(labelling.project)
    return hashlib.sha256(repr((chosen, options, inputs)).encode()).hexdigest()


def is_stale(labelling: Labelling) -> bool:
    return labelling.fingerprint != fingerprint(labelling)
