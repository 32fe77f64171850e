"""Who gets which tweets, also when coders come and go."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coding import overlap
from coding.errors import InputError
from coding.models import Coding, Tweet
from coding.selectors import queue
from coding.selectors import rounds as design
from coding.services import codings, projects, queues, rounds
from tests.studies import fields, invented_tweets


@pytest.fixture
def team(empty_study):
    study = empty_study
    study.add_tweets(invented_tweets(120))
    return [study.bea, study.cas, study.member("Dre"), study.member("Els")]


def order(study, round, member):
    return list(queue.upcoming(study.queue(round, member)).values_list("tweet", flat=True))


def team_sizes(round):
    return Counter(len(coders) for coders in design.teams(round).values())


def test_everyone_gets_every_tweet_in_an_order_of_their_own(empty_study, team):
    round = empty_study.round(team)
    orders = [order(empty_study, round, member) for member in team]
    assert all(sorted(each) == design.tweet_ids(round) for each in orders)
    assert len(set(map(tuple, orders))) == 4


def test_two_coders_a_tweet_gives_every_pair_the_same_share(empty_study, team):
    round = empty_study.round(team, overlap="fixed", overlap_size=2)
    pairs = Counter(frozenset(coders) for coders in design.teams(round).values())
    assert list(pairs.values()) == [20] * 6


def test_a_shared_subset_is_spread_through_each_queue(empty_study, team):
    round = empty_study.round(team, overlap="shared", overlap_size=20)
    assert team_sizes(round) == {4: 20, 1: 100}
    shared = design.for_everyone(round)
    for member in team:
        places = [at for at, t in enumerate(order(empty_study, round, member)) if t in shared]
        assert min(places) < 10 < 35 < max(places)


@given(st.integers(2, 9), st.integers(1, 4), st.integers(1, 150), st.integers(0, 2**32 - 1))
def test_work_and_pairs_are_balanced(coders, each, tweets, seed):
    each = min(each, coders)
    dealt = overlap.fill({}, dict.fromkeys(range(tweets), each), range(coders), seed=seed)
    assert Counter(t for own in dealt.values() for t in set(own)) == dict.fromkeys(
        range(tweets), each
    )
    loads = [len(own) for own in dealt.values()]
    shared = [len({*a} & {*b}) for a, b in combinations(dealt.values(), 2)]
    assert max(loads) - min(loads) <= 2
    assert max(shared) - min(shared) <= 3


def test_a_drop_outs_open_work_is_handed_on_and_their_codings_stay(empty_study, team):
    study = empty_study
    round = study.round(team, overlap="fixed", overlap_size=2)
    study.code(round, study.bea, "EN", limit=10)
    leaving = study.queue(round, study.bea)
    in_her_browser = queue.upcoming(leaving)[0]
    queues.drop_out(leaving)
    assert (team_sizes(round), design.shortfall(round)) == ({2: 120}, {})
    assert (leaving.assigned, Coding.objects.count()) == (10, 10)
    with pytest.raises(InputError, match="handed on"):
        codings.submit(leaving, codings.Submission(in_her_browser.pk, "a.1", fields(round, "EN")))


def test_what_cannot_be_handed_on_is_listed_until_a_coder_is_added(study):
    round = study.round()
    study.code(round, study.bea, "EN", limit=5)
    queues.drop_out(study.queue(round, study.bea))
    assert list(design.shortfall(round).values()) == [1] * 7
    assert "7 tweets" in study.client(study.admin).get(study.url("shortfall", round)).text
    assert queues.add_coder(round, study.member("Dre").coder).assigned == 12
    assert design.shortfall(round) == {}


def test_a_newcomer_takes_a_share_but_nothing_that_a_browser_may_hold(empty_study, team):
    study = empty_study
    round = study.round(team[:2], overlap="fixed", overlap_size=1)
    head = order(study, round, study.bea)[: queue.LOADED_AHEAD]
    assert queues.add_coder(round, team[2].coder).assigned == 40
    assert order(study, round, study.bea)[: queue.LOADED_AHEAD] == head
    assert team_sizes(round) == {1: 120}


@pytest.mark.parametrize("seed", range(4))
def test_no_tweet_gets_more_coders_than_designed_whatever_happens(empty_study, team, seed):
    study, chance = empty_study, random.Random(seed)
    round = study.round(team[:3], overlap="fixed", overlap_size=2, seed=seed)
    for _ in range(12):
        member = chance.choice(team)
        own = round.participants.filter(coder=member.coder, dropped_out=False).first()
        if own is None:
            queues.add_coder(round, member.coder)
        elif chance.random() < 0.4:
            queues.drop_out(own)
        else:
            study.code(round, member, "EN", limit=4)
        assert max(team_sizes(round), default=0) <= 2
        assert (
            sum(design.shortfall(round).values()) + sum(p.assigned for p in design.people(round))
            == 240
        )
        assert all(p.assigned == p.assignments.count() for p in design.people(round))


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"overlap": "fixed", "overlap_size": 3}, "from 1 to 2 coders"),
        ({"overlap": "shared", "overlap_size": 13}, "from 1 to 12 tweets"),
        ({"masks_handles": True, "shown_columns": ["author"]}, "cannot show the author"),
    ],
)
def test_an_impossible_design_is_refused(study, design, message):
    with pytest.raises(InputError, match=message):
        study.round(**design)
    assert not study.project.rounds.exists()


def test_only_a_round_in_which_no_one_has_coded_can_be_deleted(study):
    unused, used = study.round(), study.round()
    study.add_twitter(unused)
    study.code(used, study.bea, "EN", limit=1)
    rounds.delete(unused)
    with pytest.raises(InputError, match="stays"):
        rounds.delete(used)
    assert list(study.project.rounds.all()) == [used]


def test_a_language_code_is_suggested_for_a_category_that_names_the_language(study):
    labels = [{"label": label} for label in ("Dutch", "French", "Other")]
    round = study.round(version=study.scheme({"variables": [{"name": "L", "categories": labels}]}))
    page = study.client(study.admin).get(study.url("add-machine", round)).context
    names = dict(page["targets"])
    suggested = {value: names[new or page["otherwise"]] for value, _, new in page["rows"]}
    assert suggested == {"nl": "Dutch", "fr": "French", "en": "Other", "de": "Other"}


def test_the_mapping_page_suggests_and_stores_a_column_as_a_coder(study):
    round, client = study.round(), study.client(study.admin)
    page = client.get(study.url("add-machine", round)).context
    rows = page["rows"]
    sent = {
        "old": [r[0] for r in rows],
        "new": [r[2] for r in rows],
        "otherwise": page["otherwise"],
    }
    client.post(study.url("add-machine", round), {"name": "Twitter", **sent})
    names = round.version.codebook.variables[0].labels
    stored = Coding.objects.values_list("assignment__tweet__lang", "category")
    assert Counter((lang, names[category]) for lang, category in stored) == {
        ("nl", "NL"): 3,
        ("fr", "FR"): 3,
        ("en", "EN"): 3,
        ("de", "other/unknown"): 3,
    }


def test_a_column_that_no_tweet_has_cannot_be_a_coder(study):
    Tweet.objects.update(lang="")
    round = study.round()
    page = study.client(study.admin).get(study.url("add-machine", round))
    assert "Add the language detector instead" in page.text
    with pytest.raises(InputError, match="anything in Language"):
        study.add_twitter(round)


def test_notes_and_waiting_answers_outlive_being_handed_on_and_back(study):
    round = study.round()
    own = study.queue(round, study.bea)
    noted, answered = queue.upcoming(own)[:2]
    codings.submit(own, codings.Submission(noted.pk, "a.1", note="No category fits"))
    queues.drop_out(own)
    assert "No category fits" in study.client(study.admin).get(study.url("notes", round)).text
    queues.add_coder(round, study.bea.coder)
    waiting = codings.Submission(answered.pk, "a.2", fields(round, "EN"), tweet=answered.tweet_id)
    assert codings.submit(own, waiting).tweet_id == answered.tweet_id


def test_no_work_is_handed_to_someone_who_has_left_the_project(study):
    dre = study.member("Dre")
    round = study.round([study.bea, study.cas, dre], overlap="fixed", overlap_size=1)
    study.code(round, study.bea, "EN")
    projects.remove_member(study.bea)
    queues.drop_out(study.queue(round, study.cas))
    assert [study.queue(round, member).left for member in (study.bea, dre)] == [0, 8]


def test_renaming_a_coder_keeps_their_answers_and_outdates_the_report(study):
    round, client = study.round(), study.client(study.admin)
    study.code(round, study.bea, "EN")
    client.get(study.url("report", round))
    client.post(study.url("rename", "people", study.bea.coder), {"name": "Coder 1"})
    assert Coding.objects.filter(assignment__participant__coder__name="Coder 1").count() == 12
    assert client.get(study.url("api-report", round)).json()["stale"]
    taken = client.post(study.url("rename", "people", study.cas.coder), {"name": "Coder 1"})
    assert "already" in taken.text


def test_a_crowds_progress_comes_in_pages(study):
    crowd = [*(study.member(f"Simulated {number}") for number in range(50)), study.admin]
    round, client = study.round(crowd, sample=study.sample(2)), study.client(study.admin)
    first, second = (client.get(study.url("round", round), {"page": n}) for n in (1, 2))
    shown = [row.participant.coder for page in (first, second) for row in page.context["rows"]]
    assert shown == [member.coder for member in crowd]
    assert len(second.context["rows"]) == 1
    assert "You have 2 tweets to code" in first.text
