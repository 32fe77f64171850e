"""What a user can say about a sheet of codings. Whatever is left unsaid is guessed or asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from coding.formats.codings.scales import Level

Layout = Literal["wide", "long", "paired", "files", "recal2"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
# Which of one coder's several answers for one tweet counts.
Repeats = Literal["first", "last", "neither"]
REPEATS: tuple[Repeats, ...] = get_args(Repeats)


@dataclass(frozen=True)
class SheetOptions:
    """`levels` and `categories` are keyed by variable; the key "" stands for all the others."""

    layout: Layout | None = None
    unit: str | None = None
    coder: str | None = None
    coders: Sequence[str] = ()
    variables: Sequence[str] = ()
    machines: Sequence[str] = ()
    levels: Mapping[str, Level] = field(default_factory=dict)
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    missing: Sequence[str] = ()
    merges: Mapping[str, str] = field(default_factory=dict)
    repeats: Repeats | None = None
    round: str | None = None  # of an export that holds several
