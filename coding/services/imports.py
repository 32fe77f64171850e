"""An import from upload to undo."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from coding.errors import InputError
from coding.formats import storing
from coding.formats.records import Batch, Preview, ReadOptions
from coding.models import Import, ImportFile, Job, Project, RejectedRow, Round, SampledTweet
from coding.models.bulk import insert_rows, room_for_indexes, taking_turns
from coding.services import corpus, jobs, projects
from coding.services.uploads import as_source, on_disk

KIND = "import"


def stage(project: Project, uploads: Sequence[File[Any]]) -> Import:
    """Keep uploads so that they can be previewed."""
    files = [ImportFile(name=storable(upload.name or "file")) for upload in uploads]
    for file, upload in zip(files, uploads, strict=True):
        file.upload.save("upload", upload, save=False)
    return _create(project, files)


def preview(file: ImportFile) -> Preview:
    from coding.formats import tweets

    try:
        source = as_source(file.upload, file.name)
        return tweets.preview(source, name=file.name, options=ReadOptions(**file.options))
    except InputError as error:
        return Preview(problem=str(error))


@transaction.atomic
def queue(staged: Import, **job_fields: Any) -> Job:
    projects.lock(staged.project)
    staged.refresh_from_db()
    if not staged.job:  # a second click starts nothing
        staged.job = Job.objects.create(
            project=staged.project, kind=KIND, lock=corpus.LOCK, **job_fields
        )
        staged.save(update_fields=["job"])
    return staged.job


def import_now(
    project: Project,
    paths: Sequence[Path],
    options: ReadOptions,
    *,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Import:
    """Import local files in this process. Where that fails, no trace of it is left."""
    files = [ImportFile(name=storable(path.name), options=asdict(options)) for path in paths]
    pending = _create(project, files)
    job = queue(pending, for_worker=False)
    try:
        while not jobs.run(job.pk, lambda run: read_files(run, paths, on_progress)):
            job.refresh_from_db()
            if not job.is_active:
                break
            Job.objects.filter(pk=job.pk).update(touched_at=Now())
            jobs.release_abandoned()
            time.sleep(0.2)  # another import of this project is running
    finally:
        jobs.cancel(job)
        job.refresh_from_db()
        if job.state != Job.State.DONE:
            corpus.delete_tweets(pending)
            pending.delete()
    if job.state != Job.State.DONE:
        raise InputError(job.error or "The import was cancelled.")
    corpus.upkeep_job(project)
    pending.refresh_from_db()
    return pending


@room_for_indexes()
def read_files(
    run: jobs.Run,
    paths: Sequence[Path] = (),
    on_progress: Callable[[float], None] = lambda _: None,
) -> None:
    from coding.services.tweet_writer import TweetWriter

    pending = Import.objects.get(job=run.job)
    corpus.delete_tweets(pending)  # of an attempt that was killed
    pending.rejected_rows.all().delete()
    files = list(pending.files.all())
    writer = TweetWriter(pending)
    may_be_coding = Round.objects.filter(is_open=True).exists()
    for number, file in enumerate(files):
        with nullcontext(paths[number]) if paths else on_disk(file.upload) as path:
            with path.open("rb") as content:
                file.sha256 = hashlib.file_digest(content, "sha256").hexdigest()
            for batch, rows in _batches(file, path, one_of_many=len(files) > 1):
                progress = (number + batch.progress) / len(files)
                prepared = writer.prepare(rows)
                with taking_turns() if may_be_coding else transaction.atomic():
                    run.report(progress)
                    writer.write(prepared)
                    _record_problems(pending, batch)
                on_progress(progress)
    with transaction.atomic():
        run.finish()
        ImportFile.objects.bulk_update(files, ["sha256"])
        pending.added, pending.duplicates = writer.added, writer.duplicates
        pending.completed_at = timezone.now()
        pending.save()
    _delete_uploads(pending)


def reopen(failed: Import) -> None:
    """Back to the preview, to try other options."""
    if failed.can_be_reopened:
        Import.objects.filter(pk=failed.pk).update(job=None)


@transaction.atomic
def undo(done: Import) -> Job:
    """Hide the import, whatever its state. The job that is returned deletes its tweets."""
    projects.lock(done.project)
    sampled = SampledTweet.objects.filter(tweet__imported_in=done).first()
    if sampled:
        raise InputError(
            f"This import cannot be undone: the sample “{sampled.sample.name}” holds some of its "
            "tweets."
        )
    if done.job:
        jobs.cancel(done.job)
    Import.objects.filter(pk=done.pk).update(undone_at=timezone.now())
    transaction.on_commit(lambda: _delete_uploads(done))
    return corpus.upkeep_job(done.project)


@transaction.atomic
def _create(project: Project, files: list[ImportFile]) -> Import:
    created = Import.objects.create(project=project)
    created.files.add(*files, bulk=False)
    return created


def _batches(
    file: ImportFile, path: Path, *, one_of_many: bool
) -> Iterator[tuple[Batch, storing.Rows]]:
    options = ReadOptions(**file.options)
    try:
        yield from storing.batches(path, name=file.name, options=options, file_hash=file.sha256)
    except InputError as error:
        raise InputError(f"{file.name}: {error}" if one_of_many else str(error)) from error


def _record_problems(pending: Import, batch: Batch) -> None:
    insert_rows(
        RejectedRow._meta.db_table,
        ("imported_in_id", "file", "line", "reason"),
        [(pending.pk, batch.file, line, reason) for line, reason in batch.rejections],
    )
    pending.rejected += len(batch.rejections)
    pending.notices += batch.notices
    pending.warnings += [warning for warning in batch.warnings if warning not in pending.warnings]


def _delete_uploads(finished: Import) -> None:
    for file in finished.files.exclude(upload=""):
        file.upload.delete()


def storable(name: str) -> str:
    return name.encode(errors="replace").decode()[-255:]
