"""The tweets behind a figure of the results."""

from datetime import UTC, datetime, time
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.lookups import Exact
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from analysis.models import FinalLabel, LabelSet
from analysis.selectors import labels, populations, shares
from coding.access import admin_page
from coding.codebook.answers import Answer, Status, in_words
from coding.codebook.votes import Source
from coding.models import Assignment, Member, Tweet
from coding.selectors import columns
from coding.services import blindness
from coding.views.forms import number_in


@admin_page
def tweets(request: HttpRequest, member: Member, set_id: int, population_id: int) -> HttpResponse:
    label_set = get_object_or_404(labels.sets(member.project), pk=set_id)
    labelling = labels.labelling_of(member.project)
    blindness.reveal(member, labels.rounds_shown(labelling))
    found = {each.key: each for each in populations.of_rounds(label_set.rounds)}
    if population_id not in found:
        raise Http404
    chosen = shares.labelled(label_set, found[population_id])
    described = []
    for narrow in (_by_answer, _by_source, _by_group):
        chosen, words = narrow(request.GET, label_set, chosen)
        described += words
    page = Paginator(chosen.select_related("tweet"), 50).get_page(request.GET.get("page"))
    shown = list(page)
    coded = Assignment.objects.filter(
        tweet__in=[label.tweet_id for label in shown],
        participant__round__in=label_set.rounds,
        participant__coder__kind="person",
    ).exclude(done_at=None)
    latest = dict(coded.order_by("participant__round").values_list("tweet", "participant__round"))
    context = {
        "label_set": label_set,
        "variable": label_set.variable,
        "population": found[population_id],
        "described": described,
        "is_stale": labels.is_stale(labelling),
        "page": page,
        "rows": [
            (each, labels.decode(each.answer), Source(each.source), latest.get(each.tweet_id))
            for each in shown
        ],
    }
    return render(request, "results/tweets.html", context)


_Narrowed = tuple[QuerySet[FinalLabel], list[str]]


def _by_answer(query: QueryDict, label_set: LabelSet, chosen: Any) -> _Narrowed:
    variable, status = label_set.variable, query.get("status", Status.ANSWERED)
    if "category" not in query and "status" not in query:
        return chosen, []
    if status == "open":
        return chosen.filter(answer=""), [f"{variable.name} is open"]
    category = number_in(query.get("category"))
    if status not in list(Status) or ("category" in query and category not in variable.labels):
        raise Http404
    if status == Status.ANSWERED and not category:  # there may be very many different numbers
        others = ["", *(labels.encode(Answer(each)) for each in Status)]
        return chosen.exclude(answer__in=others), [f"{variable.name} has an answer"]
    fitting = [
        text
        for text in label_set.labels.values_list("answer", flat=True).distinct()
        if (answer := labels.decode(text))
        and answer.status == status
        and (not category or category in answer.categories)
    ]
    said = in_words(variable, Answer(Status(status), category or None))
    return chosen.filter(answer__in=fitting), [f"{variable.name} is “{said}”"]


def _by_source(query: QueryDict, label_set: LabelSet, chosen: Any) -> _Narrowed:
    if "source" not in query:
        return chosen, []
    if query["source"] not in list(Source):
        raise Http404
    source = Source(query.get("source", ""))
    return chosen.filter(source=source), [f"the origin is “{source.description}”"]


def _by_group(query: QueryDict, label_set: LabelSet, chosen: Any) -> _Narrowed:
    by, value = query.get("by", ""), query.get("value", "")
    if not by:
        return chosen, []
    if by not in shares.UNITS:
        column = columns.pick(columns.of(label_set.project), by)
        said = f"“{value}”" if value else "empty"
        fitting = Tweet.objects.filter(Exact(column.text, value), pk=OuterRef("tweet"))
        return chosen.filter(Exists(fitting)), [f"{column.name} is {said}"]
    try:
        first, last = shares.period(value, by)
    except ValueError:
        raise Http404 from None
    start, end = datetime.combine(first, time.min, UTC), datetime.combine(last, time.max, UTC)
    within = chosen.filter(tweet__created_at__range=(start, end))
    return within, [f"the day is {first}" + f" to {last}" * (first != last)]
