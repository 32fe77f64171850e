"""The parts of a selection that the overview counts, each with the filter that finds it again."""

from dataclasses import replace
from typing import Any

from coding.selectors.filters import Condition, TweetFilter

Slice = dict[str, Any]


def sliced(count: int, found_by: TweetFilter, label: str = "") -> Slice:
    return {"label": label, "count": count, "query": found_by.query_string}


def where(selection: TweetFilter, key: str, value: str) -> TweetFilter:
    """For a value that the selection has. Other values for that column would mean "or"."""
    kept = [each for each in selection.conditions if (each.column, each.test) != (key, "is")]
    return replace(selection, conditions=[*kept, Condition(key, "is", value)])
