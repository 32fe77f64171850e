"""Uploading codings made elsewhere: preview, progress, result, deletion."""

from pathlib import Path

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from coding import tasks
from coding.access import admin_page
from coding.errors import InputError
from coding.formats.codings.choices import Choices
from coding.formats.limits import UPLOAD_BYTES
from coding.models import Job, Member, SheetUpload
from coding.selectors import sheets
from coding.services import corpus, sheet_uploads
from coding.services.naming import MAX_NAME
from coding.views.forms import errors_on, posted
from coding.views.middleware import takes_uploads
from coding.views.sheet_forms import PreviewForm


@takes_uploads
@admin_page
def index(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        if not (files := request.FILES.getlist("files")):
            raise InputError("Choose a file first.")
        job = sheet_uploads.stage(member.project, files)
        tasks.send(job)
        return redirect("uploaded-codings", member.project_id, job.options["upload"])
    earlier = sheets.uploads(member.project).select_related("round").prefetch_related("files")
    return render(
        request, "sheets/index.html", {"uploads": earlier.reverse(), "limit": UPLOAD_BYTES}
    )


@admin_page
def detail(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    upload = _upload(member, upload_id)
    job = upload.job
    context = {"upload": upload, "job": job}
    if upload.round:
        return render(request, "sheets/result.html", context | {"round": upload.round})
    if not job or job.state != Job.State.DONE:
        is_building = job and job.kind == sheet_uploads.BUILD
        return render(request, "sheets/waiting.html", context | {"is_building": is_building})
    if request.method == "POST" and request.POST.get("preview") != str(job.pk):
        messages.warning(request, "The preview had changed meanwhile. Check it once more.")
        return redirect(request.path)
    summary, choices = job.result or {}, Choices.load(upload.choices)
    choices.name = choices.name or choices.round or _suggested_name(upload)
    namesakes = sheets.namesakes(member.project, (name for name, _ in summary.get("coders", ())))
    form = PreviewForm(posted(request), summary, choices, namesakes)
    if form.is_valid():
        with errors_on(form):
            if "start" in request.POST and summary["is_ready"] and not form.changes_the_reading():
                tasks.send(sheet_uploads.start(upload, form.choices()))
            else:
                if "start" in request.POST:
                    messages.info(request, "Here is the preview with your changes. Check it first.")
                tasks.send(sheet_uploads.preview(upload, form.choices()))
            return redirect(request.path)
    return render(request, "sheets/preview.html", context | {"form": form, "found": summary})


@admin_page
@require_POST
def reopen(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    upload = _upload(member, upload_id)
    choices = Choices() if "reset" in request.POST else Choices.load(upload.choices)
    tasks.send(sheet_uploads.preview(upload, choices))
    tasks.send(corpus.upkeep_job(member.project))  # for what a stopped job has left
    return redirect("uploaded-codings", member.project_id, upload_id)


@admin_page
@require_POST
def delete(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    upload = _upload(member, upload_id)
    name = upload.name
    tasks.send(sheet_uploads.discard(upload))
    messages.success(request, f"The codings of {name} are deleted.")
    return redirect("rounds", member.project_id)


def _suggested_name(upload: SheetUpload) -> str:
    first, *others = upload.files.all()
    return "Uploaded codings" if others else Path(first.name).stem[:MAX_NAME]


def _upload(member: Member, upload_id: int) -> SheetUpload:
    return get_object_or_404(sheets.uploads(member.project), pk=upload_id)


urlpatterns = [
    path("", index, name="upload-codings"),
    path("<int:upload_id>/", detail, name="uploaded-codings"),
    path("<int:upload_id>/reopen/", reopen, name="reopen-uploaded-codings"),
    path("<int:upload_id>/delete/", delete, name="delete-uploaded-codings"),
]
