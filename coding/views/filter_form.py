"""What templates/tweets/filter.html needs."""

from itertools import zip_longest
from typing import Any

from django.http import HttpRequest

from coding.models import Project
from coding.selectors import columns, corpus, filters


def context(request: HttpRequest, project: Project) -> dict[str, Any]:
    """The conditions are as typed, so that a faulty one can be corrected."""
    typed = zip_longest(*map(request.GET.getlist, filters.Condition._fields), fillvalue="")
    return {
        "size": corpus.size(project),
        "columns": columns.of(project),
        "conditions": [*(row for row in typed if row[0]), ("", "is", "")],
        "tests": filters.TESTS,
        "retweets": filters.RETWEETS,
    }
