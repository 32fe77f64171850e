"""Our agreement statistics beside what a researcher would script, on simulated codings.

Run: python benchmarks/agreement.py. Both sides start from the same array.
"""

import gc
import tracemalloc
from collections.abc import Callable
from itertools import combinations
from timeit import repeat

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score

from analysis.agreement import Ratings, variable_report
from analysis.agreement.alpha import Metric, citable_alpha
from analysis.agreement.arrays import Floats
from analysis.agreement.tally import Tally

RANDOM = np.random.default_rng(0)


def simulate(units: int, coders: int, values: int) -> Floats:
    truth, guesses = (RANDOM.integers(values, size=(units, width)) for width in (1, coders))
    return np.where(RANDOM.random((units, coders)) < 0.8, truth, guesses).astype(np.float64)


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    return min(repeat(work, gc.enable, number=1, repeat=runs))


def compare(
    title: str, ours: Callable[[], object], script: Callable[[], object], runs: int
) -> None:
    mine, theirs = seconds(ours), seconds(script, runs)
    print(f"{title}: {mine:.3f} s, script {theirs:.2f} s, {theirs / mine:.1f} times faster")


def full_report(matrix: Floats, level: str = "nominal") -> object:
    return variable_report(Ratings.from_matrix(matrix, level=level), name="simulated")


def scripted_alpha(matrix: Floats) -> float:
    return float(krippendorff.alpha(matrix.T, level_of_measurement="nominal"))


def many_units() -> None:
    matrix = simulate(200_000, 5, 4)

    def script() -> object:
        return scripted_alpha(matrix), [
            cohen_kappa_score(*two) for two in combinations(matrix.T, 2)
        ]

    compare("200k × 5, full report", lambda: full_report(matrix), script, runs=3)


def interval() -> None:
    matrix = simulate(10_000, 5, 4)

    def ours() -> object:
        ratings = Ratings.from_matrix(matrix, level="nominal")
        return citable_alpha(Tally.of(ratings), Metric.of(ratings))

    def bootstrap() -> object:
        alphas = [scripted_alpha(RANDOM.choice(matrix, len(matrix))) for _ in range(1000)]
        return np.percentile(alphas, [2.5, 97.5])

    compare("10k × 5, alpha with an interval", ours, bootstrap, runs=1)


def crowd() -> None:
    unit = np.repeat(np.arange(50_000), 3)
    coder = np.concatenate([RANDOM.choice(500, 3, replace=False) for _ in range(50_000)])
    value = simulate(50_000, 3, 4).ravel()

    def ours() -> object:
        ratings = Ratings.from_columns(unit, coder, value, level="nominal")
        return variable_report(ratings, name="simulated")

    print(f"50k units, 500 coders, all pairs and the diagnosis: {seconds(ours):.2f} s")


def many_values() -> None:
    matrix = simulate(10_000, 5, 1000)
    taken = seconds(lambda: full_report(matrix, "interval"))
    tracemalloc.start()
    full_report(matrix, "interval")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"10k × 5 on 1,000 values, full report: {taken:.2f} s, {peak / 1e6:.0f} MB allocated")


if __name__ == "__main__":
    for benchmark in (many_units, interval, crowd, many_values):
        benchmark()
