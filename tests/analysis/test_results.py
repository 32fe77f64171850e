import html
import re

import pytest

from analysis.selectors import populations, shares
from analysis.services import final_labels, share_charts
from coding.models import Sample
from coding.selectors import columns
from coding.selectors.filters import TweetFilter
from coding.services.samples import Options
from tests.adjudicated import variable
from tests.analysis.test_final_labels import compute, exported
from tests.studies import invented_tweets

SCHEME = {
    "variables": [
        variable("Dutch", "nominal", ["yes", "no"], cannot_tell=True),
        variable("Topics", "multilabel", ["a", "b"]),
        variable("Length", "ratio"),
    ]
}
EQUAL = {"method": Sample.Method.EQUAL, "options": Options(stratify_by="lang")}


@pytest.fixture
def study(empty_study):
    """Forty tweets: thirty in Dutch and ten in French."""
    empty_study.add_tweets(invented_tweets(40, ("nl", "nl", "nl", "fr")))
    empty_study.version = empty_study.scheme(SCHEME)
    return empty_study


def truthfully(tweet):
    if tweet.lang == "nl":
        return {"Dutch": "yes", "Topics": ["a", "b"], "Length": 10}
    return {"Dutch": "no", "Topics": ["b"], "Length": 2}


def code(study, *samples, limit=None):
    rounds = [study.round([study.bea], sample=each, version=study.version) for each in samples]
    for round in rounds:
        study.code(round, study.bea, truthfully, limit)
    return populations.of_rounds([round.pk for round in rounds])


def summary(study, population, name="Dutch"):
    compute(study)
    return shares.summary(shares.count(study.project.label_sets.get(name=name), population))


def values(group):
    return [each.value for each in group.estimates]


def test_equal_strata_are_weighted_back(study):
    (population,) = code(study, study.sample(10, **EQUAL))
    assert values(summary(study, population).overall) == pytest.approx([0.75, 0.25])
    assert summary(study, population).overall.counts == [5, 5]
    assert values(summary(study, population, "Topics").overall) == pytest.approx([0.75, 1])
    assert values(summary(study, population, "Length").overall) == pytest.approx([8])
    weights = {(row["stratum"], row["weight"]) for row in exported(study)}
    assert weights == {("nl", 6), ("fr", 2)}
    assert "<strong>40 tweets</strong>" in study.client(study.admin).get(study.url("results")).text


def test_uncoded_tweets_and_empty_strata_are_counted(study):
    (population,) = code(study, study.sample(10, **EQUAL), limit=1)
    found = summary(study, population)
    assert found.uncoded == 9
    assert found.unrepresented == (10 if values(found.overall)[0] else 30)


@pytest.mark.parametrize("leaves_out", [True, False])
def test_draws_from_the_same_strata_are_one_sample(study, leaves_out):
    first = study.sample(8, **EQUAL)
    options = Options("lang", without_samples=[first.pk] * leaves_out)
    second = study.sample(12, seed=2, method=Sample.Method.PROPORTIONAL, options=options)
    (population,) = code(study, first, second)
    assert population.sizes == {"nl": 30, "fr": 10}
    assert values(summary(study, population).overall) == pytest.approx([0.75, 0.25])


def test_a_sample_of_the_rest_is_pooled_with_the_first_standing_for_itself(study):
    first = study.sample(4, seed=3)
    rest = Options("lang", without_samples=[first.pk])
    (population,) = code(study, first, study.sample(6, method=Sample.Method.EQUAL, options=rest))
    assert (population.size, population.sizes[None]) == (40, 4)
    assert values(summary(study, population).overall) == pytest.approx([0.75, 0.25])
    assert sum(r["weight"] for r in exported(study) if r["variable"] == "Dutch") == 40


def test_a_census_takes_in_any_sample_and_has_no_interval(study):
    (population,) = code(study, study.sample(10, **EQUAL), study.sample(method=Sample.Method.ALL))
    assert summary(study, population).overall.estimates == [(0.75, 0, None), (0.25, 0, None)]


def test_samples_without_common_weights_are_shown_apart(study):
    apart = code(study, study.sample(10), study.sample(12, **EQUAL))
    assert [each.sampled for each in apart] == [12, 10]
    assert "no random sample of one population" in populations.why_apart(apart)
    french = study.sample(5, tweet_filter=TweetFilter(lang=["fr"]))
    assert "different sets" in populations.why_apart(code(study, french, study.sample(10)))
    before = study.sample(10)
    study.add_tweets(invented_tweets(44)[40:])
    assert [each.size for each in code(study, before, study.sample(11))] == [44, 40]
    assert "shown apart" in study.client(study.admin).get(study.url("results")).text


def test_a_sample_from_elsewhere_gets_no_weights_or_intervals(study):
    sample = study.sample(10, **EQUAL)
    Sample.objects.update(method="")
    sample.entries.update(stratum="", probability=1)
    (population,) = code(study, sample)
    assert [(e.value, e.interval) for e in summary(study, population).overall.estimates] == [
        (0.5, None)
    ] * 2
    assert {row["weight"] for row in exported(study)} == {None}


def test_counts_made_ahead_follow_the_labels_and_their_population(study, monkeypatch):
    monkeypatch.setattr(final_labels, "_WORTH_COUNTING_AHEAD", 1)
    first = study.sample(4, seed=3)
    (population,) = code(study, first)
    assert summary(study, population).overall.tweets == 4
    rest = Options("lang", without_samples=[first.pk])
    (pooled,) = code(study, first, study.sample(6, method=Sample.Method.EQUAL, options=rest))
    compute(study)
    label_set = study.project.label_sets.get(name="Dutch")
    assert shares.summary(shares.count(label_set, population)).overall.tweets == 4
    monkeypatch.delattr(shares, "counted_rows")
    found = shares.summary(shares.count(label_set, pooled)).overall
    assert (found.tweets, values(found)) == (10, pytest.approx([0.75, 0.25]))
    assert label_set.day_counts.count() == 1


def test_a_sample_shown_apart_is_counted_as_its_tweets_are_listed(study, monkeypatch):
    monkeypatch.setattr(final_labels, "_WORTH_COUNTING_AHEAD", 1)
    code(study, study.sample(tweet_filter=TweetFilter(lang=["fr"])))
    later = study.sample(8, tweet_filter=TweetFilter(lang=["fr", "de"]))
    round = study.round([study.bea], sample=later, version=study.version)
    study.code(round, study.bea, truthfully, 3)
    compute(study)
    study.code(round, study.bea, truthfully)
    label_set = study.project.label_sets.get(name="Dutch")
    _, population = populations.of_rounds(label_set.rounds)
    counted = shares.summary(shares.count(label_set, population)).overall.tweets
    assert counted == shares.labelled(label_set, population).count() == 8


def test_groups_by_time_and_column(study):
    (population,) = code(study, study.sample())
    compute(study)
    label_set = study.project.label_sets.get(name="Dutch")
    known = columns.of(study.project)
    weeks = shares.over_time(shares.count(label_set, population, known["day"]), "week").groups
    # 1 April 2021 was a Thursday, and days 1 to 12 have two tweets.
    assert [(each.key, each.tweets) for each in weeks[:2]] == [
        ("2021-03-29", 8),
        ("2021-04-05", 14),
    ]
    by_language = shares.by_column(shares.count(label_set, population, known["lang"]))
    assert [(each.key, values(each)) for each in by_language.groups] == [
        ("nl", [1, 0]),
        ("fr", [0, 1]),
    ]


def test_a_chart_follows_the_figures_and_goes_with_them(study):
    code(study, study.sample())
    compute(study)
    admin, charts = study.client(study.admin), study.project.jobs.filter(kind=share_charts.KIND)

    def page(by):
        return admin.get(study.url("results"), {"by": by}).text.partition('id="breakdown"')[2]

    assert "Drawing the chart" in page("week")
    assert "<svg" in page("week")
    assert "Drawing" in page("day")
    assert 'id="over-time"' not in page("lang") + page("year")
    assert charts.count() == 2
    code(study, study.sample(5))
    compute(study)
    assert not charts.exists()


@pytest.mark.parametrize("by", ["", "lang", "place"])
def test_every_count_links_to_that_many_tweets(study, by):
    code(study, study.sample(14, **EQUAL))
    compute(study)
    admin = study.client(study.admin)
    for label_set in study.project.label_sets.all():
        page = admin.get(study.url("results"), {"variable": label_set.pk, "by": by}).text
        links = re.findall(r'href="([^"]+/results/\d[^"]+)">(\d+)(?: tweets?)?</a>', page)
        assert len(links) >= 3
        for link, count in links:
            assert admin.get(html.unescape(link)).context["page"].paginator.count == int(count)


@pytest.mark.parametrize(
    "query", ["category=0", "status=x", "source=x", "by=week&value=x", "by=x", "by=day"]
)
def test_a_bad_address_is_refused(study, query):
    (population,) = code(study, study.sample(4))
    compute(study)
    url = study.url("result-tweets", study.project.label_sets.first(), population.key)
    assert study.client(study.admin).get(f"{url}?{query}").status_code in (400, 404)


def test_the_page_says_what_to_do_and_rounds_can_be_chosen(study):
    admin = study.client(study.admin)
    assert "there is none yet" in admin.get(study.url("results")).text
    pilot = study.round(purpose="pilot")
    assert "at least one" in admin.post(study.url("choose-labels")).text
    page = admin.post(study.url("choose-labels"), {"rounds": pilot.pk}, follow=True).text
    assert "No tweet has an answer" in page
    assert "40 of the 40 tweets" in page
    assert final_labels.newest_job(study.project).state == "done"
