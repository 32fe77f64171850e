"""Upkeep after an import or an undo: index new tweets for search, delete hidden ones."""

from django.db import connection, transaction

from coding.models import ColumnValue, Import, Job, Project, Tweet, search_index
from coding.models.bulk import taking_turns
from coding.selectors import corpus
from coding.services import jobs

KIND = "upkeep"
LOCK = "corpus"
_BATCH = 5000


def upkeep_job(project: Project, *, or_running: bool = False) -> Job:
    return jobs.one_waiting(project, KIND, lock=LOCK, or_running=or_running)


def upkeep(run: jobs.Run) -> None:
    project = run.job.project
    # This job holds the lock, so none of the unfinished imports is running.
    for hidden in project.imports.exclude(pk__in=corpus.imports(project)):
        delete_tweets(hidden)
    unindexed = list(corpus.imports(project).filter(searchable=False))
    total, done = sum(each.added for each in unindexed), 0
    for each in unindexed:
        last = 0
        while batch := list(
            each.tweets.filter(pk__gt=last).order_by("pk").values_list("pk", "text")[:_BATCH]
        ):
            entries = search_index.entries(batch)
            last, done = batch[-1][0], done + len(batch)
            with transaction.atomic():
                run.report(done / total)
                search_index.replace(entries)
        search_index.settle()
        Import.objects.filter(pk=each.pk).update(searchable=True)
    run.finish()


def delete_tweets(hidden: Import) -> None:
    """In short transactions, so that coders keep saving."""
    while pks := list(hidden.tweets.values_list("pk", flat=True)[:_BATCH]):
        with taking_turns():
            ColumnValue.objects.filter(tweet__in=pks).delete()
            search_index.remove(pks)
            # Django would load each tweet to look for samples, which hidden tweets are never in.
            Tweet.objects.filter(pk__in=pks)._raw_delete(connection.alias)
