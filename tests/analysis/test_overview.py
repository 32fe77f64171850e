import html
import random
import re

import pytest

from analysis.selectors import overview_hashtags, overview_places
from analysis.services import overview
from coding.models import Column, ColumnValue, Job
from coding.selectors import corpus
from coding.selectors.filters import TweetFilter
from coding.services import blindness, imports


def page(study, query="", member=None):
    client, url = study.client(member or study.admin), f"{study.url('overview')}?{query}"
    client.get(url)  # starts the job
    return client.get(url)


def counts(rows):
    return [(row["label"], row["count"]) for row in rows]


def add(study, **cells):
    rows = [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    study.add_tweets([{"id": str(n + 1), "text": f"Tweet {n}"} | row for n, row in enumerate(rows)])
    return study


def test_languages_are_ranked_and_named(empty_study):
    shown = page(add(empty_study, lang=["in", "tl", "tl", "qme", ""]), "highlight=in").context
    assert counts(shown["head"]) == [("Tagalog", 2), ("Indonesian", 1), ("Media links only", 1)]
    assert [row["is_chosen"] for row in shown["head"]] == [False, True, False]
    assert shown["languages"]["unlabelled"]["count"] == 1
    assert shown["lacking"] == "times, hashtags, authors or coordinates"


def test_a_hashtag_counts_once_a_tweet_in_any_spelling(empty_study):
    texts = ["#Café #cafe", "#Café", "#CAFE #ov", "cafe #1 http://a.example/#top"]
    shown = page(add(empty_study, text=texts)).context
    assert counts(shown["hashtags"]) == [("#Café", 3), ("#ov", 1)]


def test_a_common_hashtag_outlasts_the_forgetting_of_rare_ones(empty_study, monkeypatch):
    monkeypatch.setattr(overview_hashtags, "MOST_KEPT", 6)
    study = add(empty_study, text=[f"#rare{n}" + " #late" * (n >= 30) for n in range(50)])
    assert counts(page(study).context["hashtags"])[0] == ("#late", 20)


@pytest.mark.parametrize(
    ("last", "unit", "periods"),
    [
        ("2021-01-03T23:59", "minute", 2),
        ("2021-01-04T03:00", "ten minutes", 20),
        ("2021-01-06T00:00", "hour", 50),
        ("2021-01-31T00:00", "day", 29),
        ("2021-07-05T00:00", "week", 28),  # the first tweet is on a Sunday, this on a Monday
        ("2024-12-31T00:00", "month", 48),
        ("2040-01-01T00:00", "year", 20),
    ],
)
def test_periods_fit_the_span_and_empty_ones_are_zero(empty_study, last, unit, periods):
    shown = page(add(empty_study, created_at=["2021-01-03T23:58:00Z", f"{last}:00Z"]))
    time = shown.context["time"]
    assert time["unit"] == unit
    assert [period["count"] for period in time["periods"]] == [1, *[0] * (periods - 2), 1]
    assert_links_agree(empty_study, shown)


def located(study, **cells):
    return overview_places.located(corpus.tweets(add(study, **cells).project), TweetFilter())


def test_the_plot_has_true_proportions_and_leaves_out_a_stray(empty_study):
    # At 60° north a degree of longitude is half a degree of latitude, so this is a square.
    found = located(empty_study, lat=[59, 61] * 40 + [-33], lon=[10, 14] * 40 + [151])
    assert found["frame"]["ratio"] == pytest.approx(1)
    assert (found["all"]["count"], found["shown"]["count"]) == (81, 80)
    assert [tuple(dot.values()) for dot in found["dots"]] == [(10, 59, 40), (14, 61, 40)]


def test_the_date_line_does_not_split_the_plot(empty_study):
    found = located(empty_study, lat=[-17, -16], lon=[179, -179])
    assert [dot["x"] for dot in found["dots"]] == [179, 181]


def assert_links_agree(study, shown):
    link = rf'href="({study.url("tweets")}\?[^"]*)">([\d,]+)'
    links = set(re.findall(link, shown.text))
    assert len(links) > 2
    client = study.client(study.admin)
    for url, count in links:
        assert client.get(html.unescape(url)).context["page"].paginator.count == int(count), url


@pytest.mark.parametrize(
    "query",
    [
        "",
        "lang=nl,fr&retweets=without&since=2021-04-07&until=2021-04-20",
        "search=bike OR",
        'search="bike',
        "search=-bike&box=170,-20,-170,20",
        "column=Author&value=Ann&column=author&value=a, b&box=-179,-20,179,20",
    ],
)
def test_every_number_links_to_as_many_tweets(empty_study, query):
    chance = random.Random(1)
    pools = {
        "text": ["bike #Ov", "RT @a: #ov #東京", "#東京都 bike", "#fiets_2 #Ov"],
        "author": ["Ann", "ann", "a, b", "<script>x</script>", ""],
        "lang": ["nl", "fr", "en", ""],
        "place": ["Gent & co", ""],
        "created_at": ["", *(f"2021-04-{day:02}T23:59:59Z" for day in range(1, 29, 4))],
        "lat": [-17, -16.5, 3],
        "lon": [178.25, 179.5, -178, 160],
    }
    study = add(empty_study, **{name: chance.choices(pool, k=80) for name, pool in pools.items()})
    shown = page(study, query)
    assert "<script>x" not in shown.text
    assert_links_agree(study, shown)


def test_a_result_is_reused_until_the_imports_change(study, monkeypatch):
    stored = Job.objects.filter(kind=overview.KIND)
    first = page(study).context["job"]
    assert page(study, "scale=log&highlight=nl").context["job"] == first
    more = study.add_tweets([{"id": "1", "text": "One more"}])
    assert page(study).context["totals"]["all"]["count"] == 13
    assert first not in stored.all()
    imports.undo(more)
    assert page(study).context["totals"]["all"]["count"] == 12
    monkeypatch.setattr(overview, "MOST_STORED", 2)
    for code in ("nl", "fr", "xx"):
        page(study, f"lang={code}")
    assert stored.count() == 2


def test_a_filter_on_a_computed_column_follows_its_values(study):
    column = Column.objects.create(project=study.project, name="Tone", kind=Column.Kind.COMPUTED)
    assert "No tweet matches" in page(study, "column=Tone&value=glad").text
    ColumnValue.objects.create(column=column, tweet=corpus.tweets(study.project)[0], value="glad")
    assert page(study, "column=Tone&value=glad").context["totals"]["all"]["count"] == 1


def test_a_blind_admin_learns_nothing_of_their_own_tweets(study):
    sample = study.sample(size=4)
    own = corpus.tweets(study.project).filter(sampled__sample=sample)[0]
    narrow = f"column=id&value={own.source_id}"
    assert page(study, narrow).context["totals"]["all"]["count"] == 1
    round = study.round([study.admin, study.bea], sample=sample)
    assert "No tweet matches" in page(study, narrow).text
    shown = page(study)
    assert shown.context["totals"]["all"]["count"] == 8
    assert_links_agree(study, shown)
    blindness.give_up(study.admin, round)
    assert page(study).context["totals"]["all"]["count"] == 12


def test_a_bad_filter_starts_no_job_and_a_coder_is_refused(study):
    assert "is no day" in page(study, "since=soon").text
    assert page(study, member=study.bea).status_code == 403
    assert not Job.objects.filter(kind=overview.KIND).exists()


def test_a_failed_job_is_run_again_only_on_request(study):
    Job.objects.filter(pk=page(study).context["job"].pk).update(state="failed", result=None)
    assert "Try again" in page(study).text
    study.client(study.admin).post(study.url("overview"))
    assert page(study).context["totals"]["all"]["count"] == 12
