"""Agreement on parts of a sample, and weighted back from a sample to its corpus."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from analysis.agreement.alpha import Metric, alpha
from analysis.agreement.arrays import pairs_within, sums
from analysis.agreement.estimates import Stat
from analysis.agreement.names import format_value
from analysis.agreement.ratings import Ratings
from analysis.agreement.tally import Tally
from coding.errors import InputError


def alpha_by_group(ratings: Ratings, groups: Mapping[Hashable, Hashable]) -> list[dict[str, Any]]:
    """Alpha within each group of units, such as a language. Units not in `groups` are left out."""
    number = {name: at for at, name in enumerate(dict.fromkeys(groups.values()))}
    group = np.array([number[groups[u]] if u in groups else -1 for u in ratings.units], np.int64)
    metric, findings = Metric.of(ratings), []
    for name, at in number.items():
        tally = Tally.of(ratings.where(group[ratings.unit] == at))
        stat = alpha(tally, metric)
        shown = format_value("alpha", stat["value"], short=True)
        sentence = f"For “{name}”, alpha is {shown} (n = {tally.n_units:,})."
        findings.append(
            {"group": name, "n_units": tally.n_units, "alpha": stat, "sentence": sentence}
        )
    return findings


def agreement_over_time(
    ratings: Ratings, coder: str, order: Sequence[Hashable], parts: int = 4
) -> list[dict[str, Any]]:
    """How often `coder` matched the others in each stretch of `order`, the units as they came."""
    own = ratings.coder == ratings.coder_position(coder)
    compared, matched = np.zeros((2, len(ratings.units)))
    for i, j in pairs_within(ratings.unit):
        involved = own[i] | own[j]
        compared += sums(ratings.unit[i], involved, len(compared))
        same = ratings.value[i] == ratings.value[j]
        matched += sums(ratings.unit[i], involved & same, len(matched))
    position = {unit: at for at, unit in enumerate(ratings.units) if compared[at]}
    course = np.array([position[unit] for unit in order if unit in position], dtype=np.int64)
    return [
        {
            "agreement": float(np.mean(matched[stretch] / compared[stretch])),
            "units": [ratings.units[at] for at in stretch.tolist()],
        }
        for stretch in np.array_split(course, parts)
        if len(stretch)
    ]


def weighted_alpha(ratings: Ratings, probabilities: Mapping[Hashable, float]) -> Stat:
    """Alpha with each unit weighted by the inverse of its inclusion probability.

    Weights average 1 over the pairable codings, so equal probabilities give the ordinary alpha.
    """
    chance = np.array([probabilities.get(unit, np.nan) for unit in ratings.units], dtype=np.float64)
    size = np.bincount(ratings.unit, minlength=len(chance))
    pairable = size >= 2
    if not ((chance > 0) & (chance <= 1))[pairable].all():
        raise InputError("Every coded tweet needs an inclusion probability above 0 and up to 1.")
    weight = 1 / np.where(pairable, chance, 1)
    if pairable.any():
        weight /= np.average(weight[pairable], weights=size[pairable])
    return alpha(Tally.of(ratings, weight), Metric.of(ratings))
