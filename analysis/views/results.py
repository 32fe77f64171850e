"""The results of a study: shares of its final labels, and which rounds they come from."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from analysis.models import LabelSet
from analysis.selectors import labels, populations, reports, shares
from analysis.services import final_labels, share_charts
from analysis.views import result_tweets
from coding import tasks
from coding.access import admin_page
from coding.codebook.votes import Source
from coding.models import Job, Member, Project, Round
from coding.selectors import columns
from coding.services import blindness
from coding.views.forms import errors_on, number_in, posted


class RoundChoices(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} ({obj.purpose}; {obj.version})"


class LabellingForm(forms.Form):
    rounds = RoundChoices(
        None,
        widget=forms.CheckboxSelectMultiple,
        help_text="Training never counts. A coder who coded a tweet twice has one vote, that of "
        "the later round.",
        error_messages={"required": "Choose at least one round."},
    )
    uses_dawid_skene = forms.BooleanField(
        label="Settle categories without a majority by Dawid-Skene",
        required=False,
        help_text="It weighs each coder by how often they seem to err, and takes three coders.",
    )
    uses_means = forms.BooleanField(
        label="Settle numbers without a majority by their mean", required=False
    )


@admin_page
def results(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    labelling = labels.labelling_of(project)
    rounds = labels.chosen_rounds(labelling)
    if not rounds:
        has_others = labels.eligible_rounds(project).exists()
        return render(request, "results/none.html", {"has_others": has_others})
    blindness.reveal(member, labels.rounds_shown(labelling))
    if not labelling.computed_at and not final_labels.newest_job(project):
        tasks.send(final_labels.request(project))
    context = _state(project)
    sets = list(labels.sets(project)) if context["labelling"].fingerprint else []
    wanted = number_in(request.GET.get("variable"))
    if label_set := next((each for each in sets if each.pk == wanted), sets[0] if sets else None):
        context |= _shares(request, label_set)
        context["reliabilities"] = _reliabilities(label_set)
        context["is_split"] = [each.variable_id for each in sets].count(label_set.variable_id) > 1
    return render(request, "results/results.html", context | {"sets": sets})


@admin_page
@require_POST
def refresh(request: HttpRequest, member: Member) -> HttpResponse:
    tasks.send(final_labels.request(member.project))
    if "export" in request.POST:
        return redirect("export", member.project_id)
    response = redirect("results", member.project_id)
    if query := request.GET.urlencode():
        response["Location"] += f"?{query}"
    return response


@admin_page
def choose(request: HttpRequest, member: Member) -> HttpResponse:
    """Shows no answer, so that an admin who codes one round blind can leave that round out."""
    project = member.project
    labelling = labels.labelling_of(project)
    initial = vars(labelling) | {"rounds": labels.chosen_rounds(labelling)}
    form = LabellingForm(posted(request), initial=initial)
    fields: Any = form.fields
    fields["rounds"].queryset = labels.eligible_rounds(project)
    if form.is_valid():
        with errors_on(form):
            final_labels.choose(project, **form.cleaned_data)
            tasks.send(final_labels.request(project))
            return redirect("results", project.pk)
    return render(request, "results/choose.html", {"form": form})


@admin_page
def downloads(request: HttpRequest, member: Member) -> HttpResponse:
    """A part of the export page."""
    return render(request, "results/downloads.html", _state(member.project))


def _state(project: Project) -> dict[str, Any]:
    job = final_labels.newest_job(project)  # first: a job that ends now must not go unnoticed
    labelling = labels.labelling_of(project)
    return {
        "job": job,
        "labelling": labelling,
        "rounds": labels.chosen_rounds(labelling),
        "is_stale": labels.is_stale(labelling),
    }


def _reliabilities(label_set: LabelSet) -> list[tuple[Round, reports.Stored | None]]:
    """Each round, with the variable's entry in its report if that is up to date."""
    used = label_set.project.rounds.filter(pk__in=label_set.rounds)
    rounds = list(used.select_related("version__scheme"))
    current = {
        pk: report for pk, report in reports.stored_of(rounds).items() if not report["stale"]
    }
    return [(r, reports.variable(current.get(r.pk), label_set.variable_id)) for r in rounds]


def _shares(request: HttpRequest, label_set: LabelSet) -> dict[str, Any]:
    found = populations.of_rounds(label_set.rounds)
    if not found:  # its rounds were deleted
        return {}
    wanted = number_in(request.GET.get("population"))
    population = next((each for each in found if each.key == wanted), found[0])
    known = columns.of(label_set.project)
    hidden = ("time", "day", "id", label_set.column.key)
    offered = {key: column for key, column in known.items() if key not in hidden}
    by = request.GET.get("by", "")
    counts = shares.count(label_set, population, offered.get(by, columns.DAY))
    summary = shares.summary(counts)
    if by in offered:
        breakdown = shares.by_column(counts)
    else:
        by = by if by in shares.UNITS else ""
        breakdown = shares.over_time(counts, by)
    variable = label_set.variable
    return {
        "label_set": label_set,
        "variable": variable,
        "headings": shares.headings(variable),
        "populations": found,
        "population": population,
        "why_apart": found[1:] and populations.why_apart(found),
        "summary": summary,
        "sources": [(each, summary.sources[each]) for each in Source if each in summary.sources],
        "own_rounds": label_set.project.rounds.filter(pk__in=label_set.rounds),
        "columns": offered.values(),
        "units": shares.UNITS,
        "by": by,
        "column": offered.get(by),
        "breakdown": breakdown,
        "drawing": _drawing(label_set, breakdown),
    }


def _drawing(label_set: LabelSet, breakdown: shares.Breakdown) -> Job | None:
    if not share_charts.is_worth_drawing(label_set, breakdown):
        return None
    job, is_new = share_charts.request(label_set, breakdown)
    if is_new:
        tasks.send(job)
    return job if job.is_active or job.result else None


urlpatterns = [
    path("", results, name="results"),
    path("refresh/", refresh, name="refresh-results"),
    path("rounds/", choose, name="choose-labels"),
    path("downloads/", downloads, name="final-downloads"),
    path("<int:set_id>/<int:population_id>/", result_tweets.tweets, name="result-tweets"),
]
