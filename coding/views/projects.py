"""The list of projects, a project's home page, and its export page."""

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coding.access import admin_page, may_create_projects, member_page, user_of
from coding.models import Member, Participant
from coding.selectors import path
from coding.services import projects
from coding.views.forms import errors_on, posted


class ProjectForm(forms.Form):
    name = forms.CharField(label="Name of the study", max_length=100)


@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = ProjectForm(posted(request)) if may_create_projects(user) else None
    if request.method == "POST" and not form:
        raise PermissionDenied("Only admins can start a project.")
    if form and form.is_valid():
        with errors_on(form):
            return redirect("project", projects.create(admins=[user], **form.cleaned_data).pk)
    context = {
        "form": form,
        "memberships": user.memberships.select_related("project"),
        "queues": _queues(request),
    }
    return render(request, "projects/index.html", context)


@member_page
def home(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.is_admin:
        return redirect("projects")
    steps = path.steps(member.project)
    context = {
        "steps": steps,
        "rounds_exist": member.project.rounds.exists(),
        "next_step": next(step for step in steps if not step.done),
        "queues": _queues(request).filter(coder=member.coder),
    }
    return render(request, "projects/home.html", context)


@admin_page
def export(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"rounds": member.project.rounds.all(), "public_url": settings.PUBLIC_URL}
    return render(request, "projects/export.html", context)


def _queues(request: HttpRequest) -> QuerySet[Participant]:
    own = Participant.objects.filter(coder__member__user=user_of(request), dropped_out=False)
    return own.filter(round__is_open=True).select_related("round__project")
