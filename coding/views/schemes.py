"""Schemes: the editor, the codebook, its versions, and files."""

import hashlib
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from coding.access import admin_page
from coding.codebook import changes, documents
from coding.codebook.ready import READY
from coding.codebook.structure import Document, Level
from coding.downloads import download
from coding.errors import InputError
from coding.models import Member, Scheme, SchemeVersion
from coding.services import schemes
from coding.views.forms import number_in

_BLANK: Document = {"variables": [{}]}


@admin_page
def index(request: HttpRequest, member: Member) -> HttpResponse:
    own = member.project.schemes.prefetch_related("versions")
    latest = [list(scheme.versions.all())[-1] for scheme in own]
    return render(request, "schemes/index.html", {"versions": latest, "ready": READY})


@admin_page
def edit(request: HttpRequest, member: Member, scheme_id: int | None = None) -> HttpResponse:
    scheme = get_object_or_404(member.project.schemes, pk=scheme_id) if scheme_id else None
    latest = scheme.versions.last() if scheme else None
    document, error = READY.get(request.GET.get("from", ""), _BLANK), ""
    if latest:
        document = {"name": latest.scheme.name, **latest.document}
    if request.method == "POST":
        try:
            document = _parsed(request.POST.get("document", ""))
            if request.POST.get("based_on", "") != _stamp(latest):
                raise InputError(
                    "Someone saved this scheme while you were editing it. Look at theirs in "
                    "another tab; saving once more replaces it with yours."
                )
            return _save(member, document, scheme)
        except InputError as refusal:
            error = str(refusal)
    context = {"document": document, "latest": latest, "levels": list(Level), "error": error}
    return render(request, "schemes/edit.html", context | {"stamp": _stamp(latest)})


@admin_page
@require_POST
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    file = request.FILES.get("file")
    return _save(member, _parsed(file.read() if file else b""))


@admin_page
def codebook(request: HttpRequest, member: Member, scheme_id: int) -> HttpResponse:
    version = _version(request, member, scheme_id)
    earlier = version.scheme.versions.filter(number__lt=version.number).last()
    context = {
        "version": version,
        "versions": version.scheme.versions.defer("document"),
        "changes": earlier and changes.between(earlier.codebook, version.codebook),
    }
    return render(request, "schemes/codebook.html", context)


@admin_page
def export(request: HttpRequest, member: Member, scheme_id: int) -> HttpResponseBase:
    version = _version(request, member, scheme_id)
    document = {"name": version.scheme.name, **documents.without_ids(version.document)}
    content = orjson.dumps(document, option=orjson.OPT_INDENT_2)
    return download([content], name=str(version), ending="json", media_type="application/json")


def _version(request: HttpRequest, member: Member, scheme_id: int) -> SchemeVersion:
    versions = get_object_or_404(member.project.schemes, pk=scheme_id).versions
    number = number_in(request.GET.get("version")) or versions.count()
    return get_object_or_404(versions, number=number)


def _stamp(version: SchemeVersion | None) -> str:
    return hashlib.sha256(orjson.dumps(version.document)).hexdigest() if version else ""


def _parsed(content: str | bytes) -> Any:
    try:
        return orjson.loads(content if isinstance(content, str) else content.decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"That is not a scheme in JSON: {error}.") from None


def _save(member: Member, document: Any, scheme: Scheme | None = None) -> HttpResponse:
    name = document.get("name") if isinstance(document, dict) else None
    version = schemes.save(member.project, name=str(name or ""), document=document, scheme=scheme)
    return redirect("scheme", member.project_id, version.scheme_id)
