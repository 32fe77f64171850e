"""Opening, closing and deleting rounds."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from coding.errors import InputError
from coding.models import Coder, Column, Context, Participant, Project, Round, SchemeVersion, Tweet
from coding.selectors import columns, corpus, decisions
from coding.services import projects, queues
from coding.services.naming import save_named


@transaction.atomic
def open_round(round: Round, *, coders: Sequence[Coder]) -> Round:
    """Save a new round, freeze its scheme version and fill its coders' queues."""
    _check_design(round, len(coders))
    if round.masks_handles and "author" in columns.origins(round.project, round.shown_columns):
        raise InputError("A round that masks handles cannot show the author.")
    projects.lock(round.project)
    round.version.refresh_from_db()
    SchemeVersion.objects.filter(pk=round.version_id, frozen_at=None).update(
        frozen_at=timezone.now()
    )
    round.team_size = len(coders)
    round.is_open = not round.is_training  # which first needs its known answers
    save_named(round)
    for coder in coders:
        Participant.objects.create(round=round, coder=coder)
    queues.deal(round)
    if round.shows_context:
        _copy_context(round)
    return round


@transaction.atomic
def set_open(round: Round, *, is_open: bool) -> None:
    if is_open and round.is_uploaded:
        raise InputError("Uploaded codings stay as they came. Open a new round with their sample.")
    if is_open and round.is_training and (missing := decisions.without_known_answer(round).count()):
        raise InputError(f"Give every tweet its known answer first: {missing:,} to go.")
    queues.lock(round)
    Round.objects.filter(pk=round.pk).update(is_open=is_open)


@transaction.atomic
def delete(round: Round) -> None:
    if round.is_uploaded:
        raise InputError("To delete this round, delete its upload on the Rounds page.")
    queues.lock(round)
    if round.participants.filter(coder__kind=Coder.Kind.PERSON, done__gt=0).exists():
        raise InputError("People have coded in this round, so it stays. You can close it.")
    delete_with_results(round, round.project)


def delete_with_results(round: Round, project: Project) -> None:
    for column in project.columns.filter(kind=Column.Kind.COMPUTED):
        if round.pk in column.recipe["rounds"]:
            column.delete()
    project.jobs.filter(options__round=round.pk).only("pk").delete()
    round.delete()


def _check_design(round: Round, coders: int) -> None:
    if not coders:
        raise InputError("Choose at least one coder.")
    if round.overlap == Round.Overlap.ALL:
        round.overlap_size = None
    elif round.overlap == Round.Overlap.FIXED:
        if not 1 <= (round.overlap_size or 0) <= coders:
            raise InputError(f"A tweet can have from 1 to {coders} coders, as you chose {coders}.")
    elif not 1 <= (round.overlap_size or 0) <= round.sample.size:
        raise InputError(f"The shared subset can hold from 1 to {round.sample.size:,} tweets.")


def _copy_context(round: Round) -> None:
    sampled = Tweet.objects.filter(sampled__sample=round.sample)
    for link, relation in (("reply_to", "In reply to"), ("quote_of", "Quoting")):
        linking = sampled.exclude(**{link: ""})
        targets = dict(linking.values_list("pk", link))
        if not targets:
            continue
        found = corpus.tweets(round.project).filter(source_id__in=linking.values(link))
        texts: dict[str, str | None] = {}
        for source_id, text in found.values_list("source_id", "text"):
            # An id that two tweets share is damaged, and points to neither.
            texts[source_id] = None if source_id in texts else text
        Context.objects.bulk_create(
            Context(round=round, tweet_id=pk, relation=relation, text=quoted)
            for pk, target in targets.items()
            if (quoted := texts.get(target))
        )
