import krippendorff
import numpy as np
import pytest

from analysis.agreement.planning import interval_widths
from analysis.agreement.ratings import Ratings


def simulated(random, tweets):
    truth = random.choice(3, (tweets, 1), p=[0.7, 0.2, 0.1])
    return np.where(random.random((tweets, 3)) < 0.85, truth, random.integers(3, size=(tweets, 3)))


def test_the_planned_width_is_the_spread_of_alpha_over_fresh_studies_of_that_size():
    random = np.random.default_rng(1)
    pilot = Ratings.from_matrix(simulated(random, 400), level="nominal")
    for size, width in interval_widths(pilot, [100, 800]):
        studies = (simulated(random, size).T for _ in range(400))
        alphas = [krippendorff.alpha(each, level_of_measurement="nominal") for each in studies]
        assert width == pytest.approx(np.ptp(np.quantile(alphas, [0.025, 0.975])), rel=0.2)


@pytest.mark.parametrize("rows", [[["a", None]], [["a", "a"], ["b", "b"]]])
def test_a_pilot_without_overlap_or_disagreement_promises_nothing(rows):
    assert interval_widths(Ratings.from_matrix(rows, level="nominal"), [50]) == [(50, None)]


def test_the_planner_uses_a_pilot_once_its_report_has_been_read(study):
    pilot, client = study.round(purpose="pilot"), study.client(study.admin)
    study.code(pilot, study.bea, lambda tweet: ("EN", "FR")[tweet.pk % 2])
    study.code(pilot, study.cas, lambda tweet: ("EN", "FR", "EN", "EN")[tweet.pk % 4])
    assert "Once you have read" in client.get(study.url("pilot-plan")).text
    client.get(study.url("report", pilot))
    assert client.get(study.url("pilot-plan")).text.count("about 0.") == 5
