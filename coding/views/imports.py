"""Uploading tweets: preview, progress, result, undo."""

import zoneinfo
from dataclasses import asdict
from functools import cache
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from coding import tasks
from coding.access import admin_page
from coding.downloads import table_download
from coding.errors import InputError
from coding.formats.limits import UPLOAD_BYTES
from coding.formats.records import FIELDS, Preview, ReadOptions
from coding.models import Import, ImportFile, Member
from coding.selectors import exports
from coding.services import imports
from coding.views.forms import number_in, posted
from coding.views.middleware import takes_uploads

_NO_COLUMN = "\x1f"  # a choice that no column is called
_ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("mac-roman", "iso-8859-15", "koi8-r", "cp932", "gb18030", "big5", "cp949"),
)
_DELIMITERS = {
    ",": "Comma",
    ";": "Semicolon",
    "\t": "Tab",
    "|": "Bar",
    "none": "None: a tweet a line",
}


class ReadOptionsForm(forms.Form):
    """An empty field keeps the guess, which `show_guesses` writes beside it."""

    encoding = forms.CharField(required=False, widget=forms.Select)
    delimiter = forms.CharField(label="Separator", required=False, strip=False, widget=forms.Select)
    has_header = forms.NullBooleanField(label="First row", required=False, widget=forms.Select)
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    time_zone = forms.CharField(
        required=False,
        max_length=60,
        widget=forms.TextInput({"placeholder": "From the ids, else UTC", "list": "time-zones"}),
    )
    day_first = forms.NullBooleanField(
        label="01/02/2021 means", required=False, widget=forms.Select
    )

    def __init__(self, data: Any, options: ReadOptions) -> None:
        columns = {name: column or _NO_COLUMN for name, column in options.columns.items()}
        super().__init__(data, initial=asdict(options) | columns)
        for name, title in FIELDS.items():
            self.fields[name] = forms.CharField(
                label=title, required=False, strip=False, widget=forms.Select
            )

    def options(self) -> ReadOptions:
        given = {name: value for name, value in self.cleaned_data.items() if value != ""}
        columns = {name: given.pop(name).strip(_NO_COLUMN) for name in FIELDS if name in given}
        return ReadOptions(**given, columns=columns)

    def show_guesses(self, preview: Preview) -> None:
        header = {True: "Header", False: "A tweet"}
        self._offer("encoding", {name: name for name in _ENCODINGS}, preview.encoding)
        self._offer("delimiter", _DELIMITERS, preview.delimiter)
        self._offer("has_header", header, preview.has_header)
        self._offer("sheet", {name: name for name in preview.sheets}, preview.sheet)
        self._offer("day_first", {True: "1 February", False: "2 January"}, None)
        columns = {_NO_COLUMN: "(none)"} | {name: name for name in preview.available_columns}
        for name in FIELDS:
            self._offer(name, columns, preview.columns.get(name) or _NO_COLUMN)
        unused = [] if preview.mappable else list(FIELDS)
        if not preview.sheets:
            unused.append("sheet")
        if not preview.problem:
            guessed = ("encoding", "delimiter", "has_header")
            unused += [name for name in guessed if getattr(preview, name) is None]
        for name in unused:
            if self.initial.get(name) is None:  # a choice that was made can always be taken back
                del self.fields[name]

    def _offer(self, name: str, choices: dict[Any, str], used: Any) -> None:
        guessed = used is not None and self.initial.get(name) is None
        guess = f"{choices.get(used, used)} (guessed)" if guessed else "Guess"
        self.fields[name].widget.choices = [("", guess.replace("(none) (guessed)", "(none)"))]
        self.fields[name].widget.choices += choices.items()


@takes_uploads
@admin_page
def index(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        if not (uploads := request.FILES.getlist("files")):
            raise InputError("Choose a file first.")
        return redirect("import", member.project_id, imports.stage(member.project, uploads).pk)
    earlier = member.project.imports.filter(undone_at=None).select_related("job")
    context = {"imports": earlier.prefetch_related("files").reverse(), "limit": UPLOAD_BYTES}
    return render(request, "imports/index.html", context)


@admin_page
def detail(request: HttpRequest, member: Member, import_id: int) -> HttpResponse:
    found = _import(member, import_id)
    if found.job:
        context = {"import": found, "job": found.job, "rejected": found.rejected_rows.all()[:20]}
        return render(request, "imports/result.html", context)
    files = list(found.files.all())
    file = next((f for f in files if f.pk == number_in(request.GET.get("file"))), files[0])
    form = ReadOptionsForm(posted(request), options=ReadOptions(**file.options))
    if form.is_valid():
        alike = files if "for_all" in request.POST else [file]
        for each in alike:
            each.options = asdict(form.options())
        ImportFile.objects.bulk_update(alike, ["options"])
        if "start" in request.POST:
            tasks.send(imports.queue(found))
        return redirect(request.get_full_path())
    preview = imports.preview(file)
    form.show_guesses(preview)
    shown = {"import": found, "files": files, "file": file, "preview": preview, "form": form}
    return render(request, "imports/preview.html", shown | {"time_zones": _time_zones()})


@admin_page
@require_POST
def reopen(request: HttpRequest, member: Member, import_id: int) -> HttpResponse:
    imports.reopen(_import(member, import_id))
    return redirect("import", member.project_id, import_id)


@admin_page
@require_POST
def undo(request: HttpRequest, member: Member, import_id: int) -> HttpResponse:
    found = _import(member, import_id)
    tasks.send(imports.undo(found))
    messages.success(request, f"Nothing of {found.name} is in the project.")
    return redirect("imports", member.project_id)


@admin_page
def rejected(request: HttpRequest, member: Member, import_id: int) -> HttpResponseBase:
    table = exports.rejected_rows(_import(member, import_id))
    return table_download(table, name="rejected rows", ending="csv")


@cache
def _time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones())


def _import(member: Member, import_id: int) -> Import:
    return get_object_or_404(member.project.imports, pk=import_id, undone_at=None)
