"""The statistics for a notebook: a DataFrame in, DataFrames out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.agreement.ratings import Ratings
from analysis.agreement.report import variable_report


@dataclass(frozen=True, repr=False)
class Reliability:
    """`report` holds everything, in the shape of `intercoder agree --json`."""

    report: dict[str, Any]

    @property
    def alpha(self) -> float | None:
        value: float | None = self.report["statistics"]["alpha"]["value"]
        return value

    @property
    def statistics(self) -> pd.DataFrame:
        """A row for each statistic of all coders together."""
        return pd.DataFrame.from_dict(self.report["statistics"], orient="index")

    @property
    def pairs(self) -> pd.DataFrame:
        """A row for each pair of coders with overlap."""
        return pd.DataFrame(
            {
                "first": pair["coders"][0],
                "second": pair["coders"][1],
                "n_overlap": pair["n_overlap"],
                **{key: stat["value"] for key, stat in pair["statistics"].items()},
            }
            for pair in self.report["pairs"]
        )

    def __repr__(self) -> str:
        verdict = self.report["verdict"]
        return "\n".join([verdict["headline"], *verdict["notes"]])


def reliability(
    frame: pd.DataFrame,
    *,
    level: str,
    categories: Iterable[Any] | None = None,
    unit: str | None = None,
    coder: str | None = None,
    value: str | None = None,
    machines: Iterable[str] = (),
) -> Reliability:
    """Report on a frame with a column a coder, or on a long one whose three columns are named."""
    ratings = Ratings.from_frame(
        frame, level=level, categories=categories, unit=unit, coder=coder, value=value
    )
    return Reliability(variable_report(ratings, name=value or "label", machines=machines))
