"""Measures time and memory, and prints each figure beside its target."""

import gc
import multiprocessing
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import psutil

_ROW = "{:<60}{:>10}{:>9}{:>10}{:>8}  {}"
_SCALES = {"ms": 1e3, "s": 1, "KB": 1e-3, "MB": 1e-6}


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float  # bytes at the peak


def heading(title: str, other: str) -> None:
    print("\n" + _ROW.format(title, "Ours", "Memory", other, "Ratio", "Target"))


def show(
    work: str,
    figure: float,
    unit: str = "ms",
    *,
    memory: float | None = None,
    other: float | None = None,
    at_most: float | None = None,
    times: float | None = None,
) -> None:
    """Figures are in seconds or bytes. The target is `at_most`, or `times` better than `other`."""

    def in_unit(value: float | None, unit: str = unit) -> str:
        if value is None:
            return ""
        value *= _SCALES[unit]
        return f"{value:,.{0 if value >= 20 else 1 if value >= 1 else 2}f} {unit}"

    target, ratio = "", other and other / figure
    if at_most:
        target = f"{in_unit(at_most)}: {'met' if figure <= at_most else 'MISSED'}"
    elif times and ratio:
        target = f"{times:g}×: {'met' if ratio >= times else 'MISSED'}"
    cells = (
        in_unit(figure),
        in_unit(memory, "MB"),
        in_unit(other),
        f"{ratio:.1f}×" if ratio else "",
    )
    print(_ROW.format(work, *cells, target), flush=True)


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The median."""
    taken = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)


def cost(work: Callable[[], object], runs: int = 3) -> Cost:
    """Of a function, with the memory that it adds to this process."""
    gc.collect()
    me = psutil.Process()
    before = me.memory_info().rss
    first = watched(work, lambda: me.memory_info().rss)
    return Cost(seconds(work, runs) if runs > 1 else first.seconds, max(0, first.memory - before))


def watched(
    work: Callable[[], object], memory_now: Callable[[], float], every: float = 0.02
) -> Cost:
    ended, peaks = threading.Event(), [0.0]

    def watch() -> None:
        while not ended.wait(every if len(peaks) > 10 else 0.02):
            peaks.append(memory_now())

    threading.Thread(target=watch).start()
    try:
        return Cost(seconds(work), max(*peaks, memory_now()))
    finally:
        ended.set()


def apart(benchmark: Callable[..., None], *arguments: object) -> None:
    """In a new process, as memory that an earlier benchmark freed would be used unseen."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        process.submit(benchmark, *arguments).result()
