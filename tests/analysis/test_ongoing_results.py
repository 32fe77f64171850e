"""Final labels stay right while a study goes on."""

import pytest

from coding.errors import InputError
from coding.selectors.filters import TweetFilter
from coding.services import schemes
from coding.services.samples import Options
from tests.studies import invented_tweets
from tests.uploads import Upload


def refreshed(study, **query):
    client = study.client(study.admin)
    client.post(study.url("refresh-results"))
    return client.get(study.url("results"), query).context


@pytest.mark.parametrize("coded", [0, 60])
def test_a_round_on_all_tweets_does_not_undo_an_earlier_samples_weights(empty_study, coded):
    study = empty_study
    study.add_tweets(invented_tweets(1000, ["nl"] * 9 + ["fr"]))
    strata = study.sample(100, method="equal", options=Options(stratify_by="lang"))
    first = study.round([study.bea], sample=strata)
    everything = study.round([study.bea], sample=study.sample(method="all"), version=first.version)
    for round, limit in ((first, None), (everything, coded)):
        study.code(round, study.bea, lambda tweet: tweet.lang.upper(), limit=limit)
    _, french, *_ = refreshed(study)["summary"].overall.estimates
    assert french.interval[0] <= 0.1 <= french.interval[1] < 0.3


def test_numbers_on_another_scale_are_not_pooled(study):
    old = study.scheme({"variables": [{"name": "Anger", "level": "interval", "maximum": 5}]})
    study.code(study.round(version=old), study.bea, "5")
    old.document["variables"][0]["maximum"] = 100
    new = schemes.save(study.project, name="Anger", document=old.document, scheme=old.scheme)
    study.code(study.round(version=new), study.bea, "100")
    assert len(refreshed(study)["sets"]) == 2


def test_a_majority_is_not_accepted_while_votes_are_still_to_come(study):
    team = [study.bea, study.cas, study.member("Dre"), study.member("Els")]
    round = study.round(team)
    for member, label, limit in zip(team, ("EN", "EN", "FR", "EN"), (12, 12, 12, 5), strict=True):
        study.code(round, member, label, limit=limit)
    accept = study.url("accept-majority", round, round.version.codebook.variables[0].id)
    study.client(study.admin).post(f"{accept}?tweets=12")
    assert round.decisions.count() == 5


def test_no_sample_is_drawn_by_labels_that_are_out_of_date(study):
    round = study.round()
    study.code(round, study.bea, "EN")
    refreshed(study)
    query = {"column": ["Language (final label)"], "value": ["EN"]}
    assert study.sample(tweet_filter=TweetFilter.parse(query)).size == 12
    study.code(round, study.cas, "FR")
    assert "out of date" in study.client(study.admin).get(study.url("tweets"), query).text
    with pytest.raises(InputError, match="out of date"):
        study.sample(tweet_filter=TweetFilter.parse(query))


def test_an_upload_joins_no_sample_and_takes_its_labels_along_when_deleted(study):
    upload = Upload(study, "text,Ann,Bo/One more tweet,a,a/And another one,b,b/A third,a,b")
    upload.finish()
    assert refreshed(study)["sets"]
    sample = study.sample()
    assert (sample.size, "came with uploaded codings" in sample.description) == (12, True)
    upload.post("delete-uploaded-codings")
    assert not study.project.columns.filter(kind="computed").exists()
