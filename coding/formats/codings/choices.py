"""What a user has said about uploaded sheets, as it is stored between previews."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from coding.formats.codings.options import Layout, Repeats
from coding.formats.codings.scales import Level


@dataclass
class VariableChoices:
    """None leaves what the sheet implies."""

    level: Level | None = None
    is_left_out: bool = False
    counts_as: dict[str, str] = field(default_factory=dict)  # label to label, or "" for missing
    places: dict[str, int] | None = None  # on an ordinal scale
    unused: list[str] | None = None  # categories that nobody chose


@dataclass
class Choices:
    layout: Layout | None = None
    has_header: bool | None = None
    sheet: str | None = None
    round: str | None = None
    unit: str | None = None
    coder: str | None = None
    columns: list[str] = field(default_factory=list)  # of answers
    machines: list[str] | None = None
    repeats: Repeats | None = None
    missing: list[str] = field(default_factory=list)
    not_missing: list[str] = field(default_factory=list)  # NA and its like, meant as labels
    variables: dict[str, VariableChoices] = field(default_factory=dict)
    # These are about the round to be made, and do not change how the sheets are read.
    name: str = ""
    purpose: str = "reliability"
    same_people: list[str] = field(default_factory=list)  # coders who are their namesakes

    @classmethod
    def load(cls, stored: dict[str, Any]) -> Self:
        variables = {n: VariableChoices(**each) for n, each in stored.get("variables", {}).items()}
        return replace(cls(**stored), variables=variables)
