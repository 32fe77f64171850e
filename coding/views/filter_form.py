"""What templates/tweets/filter.html needs."""

from itertools import zip_longest
from typing import Any

from django.http import HttpRequest

from coding.models import Member
from coding.selectors import columns, corpus, filters
from coding.services import blindness


def context(request: HttpRequest, member: Member) -> dict[str, Any]:
    """The conditions are as typed, so that a faulty one can be corrected."""
    project, used = member.project, request.GET.getlist("column")
    blindness.reveal_columns(member, used)
    typed = zip_longest(*map(request.GET.getlist, filters.Condition._fields), fillvalue="")
    return {
        "size": corpus.size(project),
        "columns": columns.of(project),
        "conditions": [*(row for row in typed if row[0]), ("", "is", "")],
        "is_outdated": columns.are_outdated(project, columns.with_answers(project, used)),
        "tests": filters.TESTS,
        "retweets": filters.RETWEETS,
    }
