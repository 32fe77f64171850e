"""Using a column as a coder."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from coding.access import admin_page
from coding.codebook.structure import Variable
from coding.errors import InputError
from coding.formats.values import read_language
from coding.models import Coder, Member, Round
from coding.selectors import columns, corpus
from coding.services import machines
from coding.views.forms import number_in
from coding.views.mappings import MOST_VALUES, mapping_in
from coding.views.rounds import back_to

_OTHERWISE, _NO_ANSWER = "", "none"


@admin_page
def add_column(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    known = columns.without_answers(member.project)
    column = columns.pick(known, request.GET.get("column", "lang"))
    variables = [v for v in round.version.codebook.variables if v.level.is_single_choice]
    if not variables:
        raise InputError("A column can only answer a variable that takes one category.")
    wanted = number_in(request.GET.get("variable"))
    variable = next((v for v in variables if v.id == wanted), variables[0])
    # Counted over the corpus: the sample's own counts would give a blind admin a hint.
    counts = columns.value_counts(corpus.tweets(member.project), column, most=MOST_VALUES)
    chosen: dict[str, Any] = _suggestions(column, counts, variable)
    chosen["name"] = "Twitter" if column.key == "lang" else column.name
    error = ""
    if request.method == "POST":
        chosen = {name: request.POST.get(name, "") for name in ("name", "otherwise")}
        chosen["mapping"] = mapping_in(request.POST)
        try:
            _add(round, column, variable, **chosen)
            messages.success(request, f"{chosen['name']} is a coder in this round.")
            return back_to(round)
        except InputError as refusal:
            error = str(refusal)
    context = {
        "round": round,
        "columns": known.values(),
        "column": column,
        "variables": variables,
        "variable": variable,
        "rows": [(value, n, chosen["mapping"].get(value, "")) for value, n in counts.items()],
        "targets": [
            *((str(c.id), c.label) for c in variable.categories),
            (_NO_ANSWER, "No answer"),
        ],
        "most": MOST_VALUES,
        "error": error,
    }
    return render(request, "rounds/machine.html", context | chosen)


@admin_page
@require_POST
def remove(request: HttpRequest, member: Member, round: Round, queue_id: int) -> HttpResponse:
    own = round.participants.filter(coder__kind=Coder.Kind.MACHINE)
    machines.remove(get_object_or_404(own, pk=queue_id))
    return back_to(round)


def _add(
    round: Round,
    column: columns.TweetColumn,
    variable: Variable,
    *,
    name: str,
    mapping: dict[str, str],
    otherwise: str,
) -> None:
    machines.add_column_coder(
        round,
        name=name,
        column=column,
        variable=variable,
        mapping={old: number_in(new) or None for old, new in mapping.items() if new != _OTHERWISE},
        otherwise=number_in(otherwise) or None,
    )


def _suggestions(
    column: columns.TweetColumn, values: Iterable[str], variable: Variable
) -> dict[str, Any]:
    """A value goes to the category spelled like it, and the rest to one called “other”."""
    by_label = {c.label.casefold(): str(c.id) for c in variable.categories}
    others = [category for label, category in by_label.items() if label.startswith("other")]
    if column.origin == "lang":  # so that nl also finds a category called Dutch
        by_label = {read_language(label) or label: c for label, c in by_label.items()} | by_label
    mapping = {value: by_label.get(value.strip().casefold(), _OTHERWISE) for value in values}
    return {"mapping": mapping, "otherwise": next(iter(others), _NO_ANSWER)}
