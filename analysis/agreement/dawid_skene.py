"""Final labels that weigh each coder by their estimated error rates.

Dawid and Skene (1979), Applied Statistics 28, 20-28: plain EM, started from the vote shares.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from analysis.agreement.ratings import Ratings
from coding.errors import InputError

_TOLERANCE = 1e-8
_MOST_ROUNDS = 5000
_TINY = 1e-300


@dataclass(frozen=True)
class Consensus:
    """For each coded unit its likeliest label with that label's probability; each label's share."""

    labels: dict[Hashable, tuple[Any, float]]
    priors: dict[Any, float]
    converged: bool


def dawid_skene(ratings: Ratings) -> Consensus:
    """Estimate the true labels of a nominal or ordinal variable. A tie goes to the first label."""
    if ratings.level not in ("nominal", "ordinal") or not len(ratings.unit):
        raise InputError("Dawid-Skene needs codings of a nominal or ordinal variable.")
    units, unit = np.unique(ratings.unit, return_inverse=True)
    q, n_coders = len(ratings.values), len(ratings.coders)
    ones = np.ones(len(unit))
    answers = csr_array(
        (ones, (unit, ratings.coder * q + ratings.value)), shape=(len(units), n_coders * q)
    )
    truth = csr_array((ones, (unit, ratings.value)), shape=(len(units), q)).toarray()
    truth /= truth.sum(axis=1, keepdims=True)
    for _ in range(_MOST_ROUNDS):
        counts = (answers.T @ truth).reshape(n_coders, q, q)  # coder, answer, true label
        rates = counts / np.maximum(counts.sum(axis=1, keepdims=True), _TINY)
        evidence = answers @ np.log(np.maximum(rates, _TINY)).reshape(-1, q)
        before, truth = truth, softmax(evidence + np.log(truth.mean(axis=0) + _TINY), axis=1)
        if converged := bool(np.abs(truth - before).max() < _TOLERANCE):
            break
    best = zip(units.tolist(), truth.argmax(axis=1), truth.max(axis=1).tolist(), strict=True)
    return Consensus(
        {ratings.units[at]: (ratings.values[label], chance) for at, label, chance in best},
        dict(zip(ratings.values, truth.mean(axis=0).tolist(), strict=True)),
        converged,
    )
