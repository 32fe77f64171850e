import copy
import json

import pytest

from analysis.models import FinalLabel
from analysis.selectors import labels
from analysis.services import final_labels
from coding.errors import InputError
from coding.models import Round
from coding.selectors.filters import TweetFilter
from coding.services import decisions, jobs, schemes
from tests.adjudicated import ON, coded_round, decide, tweet_ids, variable, variable_of
from tests.studies import invented_tweets

OFF = {"Relevant": "no"}
FOR, AGAINST = ON | {"Stance": "for"}, ON | {"Stance": "against"}


def compute(study):
    jobs.run(final_labels.request(study.project).pk, final_labels.compute)
    assert final_labels.newest_job(study.project).error == ""


def exported(study, query=""):
    compute(study)
    response = study.client(study.admin).get(study.url("api-final", "json") + query)
    return json.loads(b"".join(response.streaming_content))


def final(study, name):
    rows = [row for row in exported(study) if row["variable"] == name]
    return [(r["status"] if r["value"] is None else r["value"], r["source"]) for r in rows]


def choose(study, rounds, dawid_skene=False, means=False):
    final_labels.choose(study.project, rounds, uses_dawid_skene=dawid_skene, uses_means=means)


def test_each_label_says_where_it_came_from(study):
    round = coded_round(
        study,
        [FOR, FOR, FOR],
        [FOR, None, None],
        [FOR, AGAINST, AGAINST],
        [FOR, AGAINST, None],
        [FOR, FOR, AGAINST],
        [FOR, OFF, OFF],
        [FOR, OFF, None],
        [OFF, OFF, OFF],
        [None, None, None],
    )
    decide(study, round, 4, Stance="neutral")
    decide(study, round, 7, Relevant="yes")
    assert final(study, "Stance") == [
        ("for", "unanimous"),
        ("for", "single"),
        ("against", "majority"),
        ("open", "no_majority"),
        ("neutral", "decision"),
        ("not_asked", "condition"),
        ("open", "waiting"),
        ("open", "nobody_asked"),
    ]
    decide(study, round, 4, Relevant="no")
    assert final(study, "Stance")[4] == ("not_asked", "condition")


def test_a_coder_has_one_vote_and_pilots_count_only_if_chosen(study):
    first = coded_round(study, [FOR, AGAINST])
    same = {"sample": first.sample, "version": first.version}
    second = coded_round(study, [FOR], purpose=Round.Purpose.PRODUCTION, **same)
    pilot = coded_round(study, [AGAINST], purpose=Round.Purpose.PILOT, **same)
    assert final(study, "Stance") == [("open", "no_majority")]
    choose(study, [first, second, pilot])
    assert final(study, "Stance") == [("against", "unanimous")]
    with pytest.raises(InputError, match="training"):
        choose(study, [study.round(purpose=Round.Purpose.TRAINING, **same)])


def test_a_machine_has_no_vote(study):
    round = study.round([study.bea], sample=study.sample(tweet_filter=TweetFilter(lang=["nl"])))
    study.code(round, study.bea, "FR")
    study.add_twitter(round)
    assert set(final(study, "Language")) == {("FR", "single")}


def revised(study, round, change):
    document = copy.deepcopy(round.version.document)
    change(document["variables"][1]["categories"])
    scheme = round.version.scheme
    return schemes.save(study.project, name="Talk", document=document, scheme=scheme)


def test_versions_are_pooled_over_a_renaming_but_not_over_a_new_category(study):
    first = coded_round(study, [FOR])
    renamed = revised(study, first, lambda categories: categories[0].update(label="in favour"))
    second = coded_round(
        study, [None, ON | {"Stance": "in favour"}], sample=first.sample, version=renamed
    )
    assert final(study, "Stance") == [("in favour", "unanimous")]
    wider = revised(study, second, lambda categories: categories.append({"label": "mixed"}))
    coded_round(study, [None, None, AGAINST], sample=first.sample, version=wider)
    (row,) = exported(study, "?layout=wide")
    assert row["Stance in Talk, versions 1, 2"] == "in favour"
    assert row["Stance in Talk, version 3"] == "against"
    assert row["Relevant: source"] == "unanimous"
    assert (
        "kept apart"
        in study.client(study.admin)
        .get(study.url("results"), {"variable": study.project.label_sets.last().pk})
        .text
    )


def test_dawid_skene_sides_with_the_coder_who_is_usually_right(empty_study):
    study = empty_study
    study.add_tweets(invented_tweets(41))
    usual = [[FOR, FOR, FOR, FOR], [AGAINST] * 4, [FOR, FOR, FOR, AGAINST], [*[AGAINST] * 3, FOR]]
    round = coded_round(study, *usual * 10, [AGAINST, None, None, FOR])
    assert final(study, "Stance")[-1] == ("open", "no_majority")
    choose(study, [round], dawid_skene=True)
    assert final(study, "Stance")[-2:] == [("against", "majority"), ("against", "dawid_skene")]
    assert exported(study)[-1]["probability"] > 0.9


def test_dawid_skene_does_not_break_a_tie_between_two_coders(study):
    choose(study, [coded_round(study, [FOR, FOR], [FOR, AGAINST])], dawid_skene=True)
    assert final(study, "Stance")[1] == ("open", "no_majority")
    assert "three coders" in study.project.label_sets.last().remark


def test_numbers_are_averaged_only_if_chosen_and_sets_are_exported_as_lists(study):
    document = {"variables": [variable("N", "ratio"), variable("Topics", "multilabel", "abc")]}
    answers = [{"N": 1, "Topics": ["a", "b"]}, {"N": 2, "Topics": ["a", "b"]}]
    round = coded_round(study, answers, version=study.scheme(document))
    assert final(study, "N") == [("open", "no_majority")]
    choose(study, [round], means=True)
    assert final(study, "N") == [(1.5, "mean")]
    assert final(study, "Topics") == [(["a", "b"], "unanimous")]


def test_any_change_makes_them_stale_and_they_are_never_exported_so(study):
    round = coded_round(study, [FOR, AGAINST], [FOR, None])
    admin, stance = study.client(study.admin), variable_of(round, "Stance")
    changes = [
        lambda: decide(study, round, 0, Stance="for"),
        lambda: decide(study, round, 0, Stance="against"),
        lambda: decisions.withdraw(round, tweet_ids(round)[0], stance),
        lambda: study.code(round, study.cas, FOR),
        lambda: coded_round(study, [OFF], version=round.version),
        lambda: choose(study, [round]),
    ]
    for change in changes:
        compute(study)
        assert "out of date" not in admin.get(study.url("results")).text
        change()
        assert "out of date" in admin.get(study.url("results")).text
        assert "final.csv" not in admin.get(study.url("final-downloads")).text
        assert admin.get(study.url("api-final", "csv")).status_code == 409
        assert admin.get(study.url("api-final", "csv")).status_code == 200


def test_labels_are_a_column_that_keeps_its_key_and_goes_with_its_rounds(study):
    round = coded_round(study, [FOR, FOR], [FOR, AGAINST], [OFF, OFF])
    compute(study)
    key, ids = study.project.label_sets.get(name="Stance").column.key, tweet_ids(round)

    def having(value):
        chosen = TweetFilter.parse({"column": [key], "value": [value]}).tweets(study.project)
        return [ids.index(tweet.pk) for tweet in chosen]

    assert [having(value) for value in ("for", "[open]", "[not asked]")] == [[0], [1], [2]]
    decide(study, round, 1, Stance="for")
    compute(study)
    assert having("for") == [0, 1]
    choose(study, [study.round()])
    compute(study)
    assert not FinalLabel.objects.exists()
    with pytest.raises(InputError, match="no column"):
        having("for")


def test_the_command_exports_the_same_without_a_job(study):
    with pytest.raises(InputError, match="no final labels"):
        final_labels.table_now(study.project, layout="long")
    coded_round(study, [FOR, FOR], [FOR, AGAINST], [OFF, None])
    table = final_labels.table_now(study.project, layout="long")
    rows = [dict(zip(table.header, row, strict=True)) for row in table.rows]
    assert labels.labelling_of(study.project).pk is None
    assert rows == exported(study)


def test_an_admin_who_codes_blind_learns_no_label(study):
    round = coded_round(study, [FOR, FOR])
    compute(study)
    study.round([study.admin], sample=round.sample, purpose=Round.Purpose.PILOT)
    admin, label_set = study.client(study.admin), study.project.label_sets.get(name="Stance")
    for url in (
        study.url("results"),
        study.url("result-tweets", label_set, round.sample),
        study.url("api-final", "csv"),
        study.url("api-tweets", "csv"),
    ):
        assert admin.get(url).status_code in (403, 409), url
        assert study.client(study.bea).get(url).status_code == 403
    table = admin.get(study.url("tweets"), {"column": label_set.column.key, "value": "for"})
    assert table.status_code == 403


def test_an_admin_who_codes_blind_cannot_count_or_draw_by_a_label(study):
    round = coded_round(study, [FOR, FOR])
    compute(study)
    column = study.project.label_sets.get(name="Stance").column
    by_label = {"column": [column.name], "value": ["for"]}
    drawn = study.sample(tweet_filter=TweetFilter.parse(by_label))
    study.round([study.admin], sample=round.sample)
    admin, new = study.client(study.admin), study.url("new-sample")
    design = {"name": "S", "method": "equal", "size": 4, "seed": 1, "stratify_by": column.key}
    assert admin.get(new).status_code == 200
    assert admin.get(new, by_label).status_code == 403
    assert admin.post(new, design).status_code == 403
    assert admin.get(study.url("sample", drawn)).status_code == 403


def test_the_export_of_tweets_holds_no_label_that_could_be_stale(study):
    coded_round(study, [FOR, FOR])
    compute(study)
    response = study.client(study.admin).get(study.url("api-tweets", "csv"))
    assert b"Stance" not in b"".join(response.streaming_content)
