"""The form that opens a round."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coding import sampling
from coding.access import admin_page
from coding.models import Member, Project, Round, Sample, SchemeVersion
from coding.selectors import columns
from coding.selectors.projects import usual_coders
from coding.services import rounds
from coding.views.forms import errors_on, next_name, number_in, posted

_PURPOSES = {
    Round.Purpose.RELIABILITY: "Reliability: measure the agreement that you will report",
    Round.Purpose.PILOT: "Pilot: try out the scheme",
    Round.Purpose.TRAINING: "Training: show the known answer after each tweet",
    Round.Purpose.PRODUCTION: "Production: code the tweets of the study",
}


class MemberChoices(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__(None, label="Coders", widget=forms.CheckboxSelectMultiple)

    def offer(self, project: Project) -> None:
        """By ids and names alone, as there may be a crowd."""
        self.queryset = project.members.select_related("coder")
        self.initial = list(usual_coders(project).values_list("pk", flat=True))
        self.choices = [
            (str(pk), name if user else f"{name} (yet to join)")
            for pk, name, user in project.members.values_list("pk", "coder__name", "user")
        ]


class RoundForm(forms.Form):
    name = forms.CharField(max_length=100)
    sample = forms.ModelChoiceField(Sample.objects.none(), empty_label=None)
    version = forms.ModelChoiceField(
        SchemeVersion.objects.none(),
        label="Scheme",
        empty_label=None,
        help_text="Opening the round freezes this version. Later edits make a new one.",
    )
    members = MemberChoices()
    purpose = forms.ChoiceField(choices=list(_PURPOSES.items()))
    overlap = forms.ChoiceField(label="Who codes what", choices=Round.Overlap.choices)
    coders_each = forms.IntegerField(label="Coders for each tweet", initial=2, required=False)
    shared_size = forms.IntegerField(
        label="Tweets that everyone codes",
        required=False,
        help_text="They are mixed in with the rest, so coders cannot tell which they are.",
    )
    shown_columns = forms.MultipleChoiceField(
        label="Show beside the text", required=False, widget=forms.CheckboxSelectMultiple
    )
    shows_context = forms.BooleanField(
        label="Show the quoted or replied-to tweet, if the project has it",
        initial=True,
        required=False,
    )
    masks_handles = forms.BooleanField(label="Mask handles as @user", required=False)

    def __init__(self, data: Any, member: Member, sample: int) -> None:
        project = member.project
        versions = SchemeVersion.objects.filter(scheme__project=project).select_related("scheme")
        initial = {
            "name": next_name("Round", [round.name for round in project.rounds.all()]),
            "sample": sample or project.samples.last(),
            "version": versions.order_by("pk").last(),
        }
        super().__init__(data, initial=initial)
        fields: Any = self.fields
        fields["sample"].queryset = project.samples.all()
        fields["version"].queryset = versions
        fields["members"].offer(project)
        fields["shown_columns"].choices = [
            (column.key, column.name)
            for column in columns.of(project).values()
            if column.key != "day" and not column.holds_answers
        ]


@admin_page
def new(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    form = RoundForm(posted(request), member=member, sample=number_in(request.GET.get("sample")))
    if form.is_valid():
        given = dict(form.cleaned_data)
        coders = [each.coder for each in given.pop("members")]
        each, shared = given.pop("coders_each"), given.pop("shared_size")
        round = Round(project=project, seed=secrets.randbelow(sampling.MAX_SEED), **given)
        round.overlap_size = each if round.overlap == Round.Overlap.FIXED else shared
        with errors_on(form):
            return redirect("round", project.pk, rounds.open_round(round, coders=coders).pk)
    ready = {"has_sample": project.samples.exists(), "has_scheme": project.schemes.exists()}
    return render(request, "rounds/new.html", {"form": form, **ready})
