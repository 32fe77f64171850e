"""Recomputes the figures of reported.csv from codings.csv, with public packages only."""

import csv
import json
import sys
import warnings
from collections import defaultdict
from pathlib import Path

import krippendorff
import numpy as np
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa

HERE = Path(__file__).parent
WEIGHTS = {"cohen_kappa": None, "kappa_linear": "linear", "kappa_quadratic": "quadratic"}


def read(name):
    with (HERE / name).open(encoding="utf-8", newline="") as file:
        return [{k: v.removeprefix("'") for k, v in row.items()} for row in csv.DictReader(file)]


def parse(variable, text):
    """A set of labels, a number, or a category's position in the scheme."""
    if variable["level"] == "multilabel":
        return frozenset(text.split("|")) - {"[]"}
    labels = [category["label"] for category in variable["categories"]]
    return labels.index(text) if labels else float(text)


def masi(a, b):
    return 0 if a == b else 1 - len(a & b) / len(a | b) * (2 / 3 if a <= b or b <= a else 1 / 3)


# For sets, and for more values than the krippendorff package can hold in memory.
DISTANCES = {
    "multilabel": masi,
    "interval": lambda a, b: (a - b) ** 2,
    "ratio": lambda a, b: 0 if a == b else ((a - b) / (a + b)) ** 2,
}


def by_unit(answers, coders):
    """The answers to each tweet that was coded at least twice, and the values that occur."""
    units = defaultdict(list)
    for coder in coders:
        for unit, value in answers[coder].items():
            units[unit].append(value)
    units = [values for values in units.values() if len(values) > 1]
    return units, sorted({value for values in units for value in values})


def counts(units, domain):
    return np.array([[values.count(value) for value in domain] for values in units])


def alpha(level, units, domain):
    if level == "multilabel" or (level in DISTANCES and len(units) * len(domain) ** 2 > 2e7):
        data = [(c, u, value) for u, values in enumerate(units) for c, value in enumerate(values)]
        return AnnotationTask(data, DISTANCES[level]).alpha()
    table = counts(units, domain)
    return krippendorff.alpha(value_counts=table, value_domain=domain, level_of_measurement=level)


def kappa(variable, first, second, weights=None):
    pairs = [(first[unit], second[unit]) for unit in first if unit in second]
    scale = list(range(len(variable["categories"]))) or sorted({v for two in pairs for v in two})
    columns = ([scale.index(value) for value in side] for side in zip(*pairs, strict=True))
    return cohen_kappa_score(*columns, labels=range(len(scale)), weights=weights)


def recompute(variable, answers, coders, statistic):
    """None where no public package computes it."""
    if statistic in WEIGHTS:
        return kappa(variable, *(answers[coder] for coder in coders), WEIGHTS[statistic])
    coders = [coder for coder in answers if coder.startswith("person")] + coders[1:]
    if statistic == "light_kappa":
        pairs = [(answers[a], answers[b]) for a in coders for b in coders if a < b]
        return np.nanmean([kappa(variable, a, b) for a, b in pairs if a.keys() & b.keys()])
    units, domain = by_unit(answers, coders)
    if statistic == "alpha":
        return alpha(variable["level"], units, domain)
    is_even = len({len(values) for values in units}) == 1  # statsmodels needs that
    return fleiss_kappa(counts(units, domain)) if is_even else None


def main():
    warnings.simplefilter("ignore")  # about pairs whose kappa is undefined
    scheme = json.loads((HERE / "scheme.json").read_text(encoding="utf-8"))
    variables = {variable["name"]: variable for variable in scheme["variables"]}
    answers = {name: defaultdict(dict) for name in variables}
    for row in read("codings.csv"):
        if row["status"] == "answered":
            value = parse(variables[row["variable"]], row["value"])
            answers[row["variable"]][row["coder"]][row["unit"]] = value
    out, differing = csv.writer(sys.stdout, lineterminator="\n"), 0
    out.writerow(["variable", "coders", "statistic", "reported", "recomputed"])
    for row in read("reported.csv"):
        name, coders, statistic, reported = row.values()
        if reported:
            value = recompute(variables[name], answers[name], coders.split(), statistic)
            out.writerow([*row.values(), value])
            differing += value is not None and not abs(value - float(reported)) < 1e-8
    if differing:
        sys.exit(f"Figures that differ from the report: {differing}.")
    print("Every recomputed figure matches the report.", file=sys.stderr)


if __name__ == "__main__":
    main()
