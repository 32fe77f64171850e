from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coding import sampling
from coding.errors import InputError
from coding.models import Tweet
from coding.selectors.filters import TweetFilter
from coding.services import samples
from tests.studies import invented_tweets


def ids(sample):
    return sorted(sample.entries.values_list("tweet__source_id", flat=True))


def test_a_simple_sample_is_the_one_that_pandas_draws_from_the_export(empty_study):
    rows = invented_tweets(300)
    empty_study.add_tweets(rows[:100])
    empty_study.add_tweets(rows[100:])
    sample = empty_study.sample(25, seed=42)
    assert ids(sample) == sorted(pd.DataFrame(rows).sample(25, random_state=42)["id"])
    assert {entry.probability for entry in sample.entries.all()} == {25 / 300}


@pytest.mark.parametrize(
    ("method", "expected"),
    [("proportional", {"nl": 8, "fr": 3, "de": 1}), ("equal", {"nl": 5, "fr": 5, "de": 2})],
)
def test_strata_get_their_share_and_their_probability(empty_study, method, expected):
    sizes = {"nl": 70, "fr": 28, "de": 2}
    empty_study.add_tweets(invented_tweets(100, list(Counter(sizes).elements())))
    sample = empty_study.sample(12, method=method, options=samples.Options(stratify_by="lang"))
    stored = Counter(sample.entries.values_list("tweet__lang", "stratum", "probability"))
    assert stored == {(lang, lang, n / sizes[lang]): n for lang, n in expected.items()}


def test_days_can_be_strata(study):
    sample = study.sample(12, method="equal", options=samples.Options(stratify_by="day"))
    assert min(sample.entries.values_list("stratum", flat=True)) == "2021-04-01"


@given(st.lists(st.integers(1, 60), min_size=1, max_size=8), st.booleans(), st.data())
def test_an_allocation_is_complete_and_possible(sizes, equal, data):
    total = data.draw(st.integers(len(sizes), sum(sizes)))
    quotas = sampling.allocate(sizes, total, equal=equal)
    assert sum(quotas) == total
    assert all(1 <= quota <= size for quota, size in zip(quotas, sizes, strict=True))
    if equal:
        assert all(q == size or q >= max(quotas) - 1 for q, size in zip(quotas, sizes, strict=True))


def test_tweets_are_drawn_as_often_as_their_stored_probability_says():
    strata = ["a"] * 15 + ["b"] * 5
    draws = [sampling.draw(strata, 6, seed=seed, equal=True) for seed in range(1500)]
    counts = Counter((each.place, each.probability) for draw in draws for each in draw)
    assert len(counts) == 20
    assert all(n / 1500 == pytest.approx(chance, abs=0.045) for (_, chance), n in counts.items())


def test_retweets_repeats_and_earlier_samples_can_be_left_out(empty_study):
    texts = ["Sun! https://t.co/a", "sun!  https://t.co/b", "RT @a: Rain", "Snow", "Hail"]
    empty_study.add_tweets([{"id": str(n), "text": text} for n, text in enumerate(texts, 1)])
    earlier = empty_study.sample(tweet_filter=TweetFilter(search="hail"))
    options = samples.Options(
        without_retweets=True, without_repeats=True, without_samples=[earlier.pk]
    )
    sample = empty_study.sample(method="all", options=options)
    assert (ids(sample), sample.population) == (["1", "4"], 2)
    assert TweetFilter.parse(earlier.filter) == TweetFilter(search="hail")


def test_tweets_without_text_are_not_drawn(study):
    Tweet.objects.filter(lang="de").update(text="")
    sample = study.sample()
    assert (sample.size, "tweets without text" in sample.description) == (9, True)


def test_more_than_there_is_cannot_be_drawn(study):
    with pytest.raises(InputError, match="only 12 tweets"):
        study.sample(13)
    with pytest.raises(InputError, match="has 4 values"):
        study.sample(3, method="equal", options=samples.Options(stratify_by="lang"))


@pytest.mark.parametrize(("agreement", "published"), [(0.85, 141), (0.90, 100), (0.95, 54)])
def test_the_planner_gives_lacy_and_riffes_sizes(agreement, published):
    assert sampling.reliability_size(10_000, agreement=agreement, standard_error=0.03) == published


def test_the_page_draws_from_the_filter_in_its_address(study):
    sent = {"name": "Dutch", "method": "simple", "size": 2, "seed": 5}
    reply = study.client(study.admin).post(f"{study.url('new-sample')}?lang=nl", sent, follow=True)
    assert "2 from 3 tweets where the language is nl, with seed 5" in reply.text


def test_a_sample_that_a_round_uses_stays(study):
    with pytest.raises(InputError, match="uses this sample"):
        samples.delete(study.round().sample)
