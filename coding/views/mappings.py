"""The table that leads from a column's values to something else."""

from urllib.parse import unquote

from django.http import QueryDict

MOST_VALUES = 2000


def mapping_in(data: QueryDict) -> dict[str, str]:
    """Old values travel percent-encoded, as a form would change their line breaks."""
    rows = zip(data.getlist("old"), data.getlist("new"), strict=False)
    return {unquote(old).replace("\0", ""): new.replace("\0", "").strip() for old, new in rows}
