"""What a round's stored report holds."""

import json

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score

from analysis.models import ReportPart
from analysis.selectors import report_methods, report_parts
from analysis.selectors import reports as stored_reports
from analysis.services import reports
from coding.errors import InputError
from coding.models import Round
from coding.services import blindness, decisions, jobs, rounds, samples
from tests.reports import NAMES, computed, entries, every_level, given, matrix, number, their_alpha
from tests.studies import invented_tweets


def by_language(tweet):
    return {"nl": "NL", "fr": "FR", "en": "EN"}.get(tweet.lang, "other/unknown")


def finished(study, **design):
    round = study.round(**design)
    study.code(round, study.bea, by_language)
    study.code(round, study.cas, lambda tweet: "EN" if tweet.lang == "de" else by_language(tweet))
    return round


def train(study, version, sample, members):
    training = study.round(members, version=version, sample=sample, purpose=Round.Purpose.TRAINING)
    Round.objects.filter(pk=training.pk).update(is_open=True)
    for member in members:
        study.code(training, member, "FR")
    return training


def methods(round):
    return report_methods.paragraph(round, computed(round))


def test_every_level_gives_the_alpha_of_a_public_package(empty_study):
    found = entries(every_level(empty_study))
    levels = {"Topic": "nominal", "Tone": "ordinal", "Score": "interval", "Count": "ratio"}
    assert list(found) == [*levels, "Frames"]
    for name, level in levels.items():
        assert found[name]["statistics"]["alpha"]["value"] == pytest.approx(
            their_alpha(matrix(name), level)
        )
    sets = [(who, n, frozenset(given(who, n)["Frames"])) for who in NAMES for n in range(40)]
    assert found["Frames"]["statistics"]["alpha_nominal"]["value"] == pytest.approx(
        AnnotationTask(sets).alpha()
    )


def test_only_those_who_were_asked_and_could_tell_are_scored(empty_study):
    found = entries(every_level(empty_study))
    assert found["Topic"]["cannot_tell"] == np.isnan(matrix("Topic")).sum() > 0
    tone = matrix("Tone")
    assert found["Tone"]["not_asked"] == np.isnan(tone).sum() > 0
    assert found["Tone"]["n_pairable_units"] == (np.isfinite(tone).sum(axis=0) > 1).sum()
    both = tone[:2, np.isfinite(tone[:2]).all(axis=0)]
    assert found["Tone"]["pairs"][0]["statistics"]["kappa_quadratic"]["value"] == pytest.approx(
        cohen_kappa_score(*both, labels=range(4), weights="quadratic")
    )


def test_an_unfinished_round_counts_only_the_people_who_have_begun(study):
    round = study.round([study.bea, study.cas, study.member("Dirk")])
    assert computed(round)["variables"][0]["verdict"]["grade"] == "undefined"
    study.code(round, study.bea, by_language)
    study.code(round, study.cas, by_language, limit=5)
    report = computed(round)
    assert (report["coded"], report["assigned"]) == (17, 36)
    assert report["variables"][0]["coders"] == ["Bea", "Cas"]
    assert report["variables"][0]["n_pairable_units"] == 5
    for statement in ("2 people coded 12 tweets", "5 were coded by 2 people", "17 of 36"):
        assert statement in methods(round)


def test_a_report_stays_as_it_was_until_it_is_refreshed(study):
    round = study.round()
    study.code(round, study.bea, by_language)
    study.code(round, study.cas, by_language, limit=6)
    first = computed(round)
    assert computed(round)["id"] == first["id"]
    study.code(round, study.cas, "EN")
    assert stored_reports.stored(round) == first | {"stale": True}
    second = computed(round)
    assert (second["stale"], second["variables"][0]["n_pairable_units"]) == (False, 12)
    kept = ReportPart.objects.values_list("report__job", flat=True)
    assert set(kept) == {second["id"]}
    with pytest.raises(InputError, match="refreshed just now"):
        list(report_parts.of(first["variables"][0], "coders"))


def test_parts_outlive_other_rounds_reports_but_not_their_own_round(study):
    gone, kept, last = study.round(), finished(study), finished(study)
    for round in (gone, kept):
        computed(round)
    rounds.delete(gone)
    computed(last)
    owners = ReportPart.objects.values_list("report__round", flat=True)
    assert set(owners) == {kept.pk, last.pk}


def test_a_report_that_was_overtaken_changes_nothing(study):
    round = finished(study)
    older, newer = reports.request(round), reports.request(round, column="author")
    assert reports.request(round) == newer
    for job in (newer, older):
        jobs.run(job.pk, reports.compute)
    assert stored_reports.stored(round)["id"] == newer.pk
    assert entries(round)["Language"]["column"]["name"] == "Author"


def test_decisions_and_training_never_enter_a_figure(study):
    version, sample = study.scheme(), study.sample()
    training = train(study, version, sample, [study.bea, study.cas])
    round = finished(study, version=version, sample=sample)
    (variable,) = version.codebook.variables
    for tweet in sample.entries.values_list("tweet", flat=True):
        chosen = [str(variable.categories[0].id)]
        decisions.decide(round, tweet, variable, chosen, by=study.admin.coder, reason="")
    entry = entries(round)["Language"]
    assert entry["statistics"]["alpha"]["value"] == pytest.approx(
        their_alpha([[0, 1, 2, 3] * 3, [0, 1, 2, 2] * 3])
    )
    assert (entry["coders"], entry["n_pairable_values"]) == (["Bea", "Cas"], 24)
    assert stored_reports.rounds_with(round, variable.id) == [round]
    with pytest.raises(InputError, match="training round has no reliability"):
        reports.request(training)


def test_unequal_chances_name_the_figure_as_the_samples(empty_study):
    study = empty_study
    study.add_tweets(invented_tweets(80, languages=("nl", "nl", "nl", "de")))
    sample = study.sample(40, method="equal", options=samples.Options(stratify_by="lang"))
    round = study.round(sample=sample)
    study.code(round, study.bea, by_language)
    study.code(round, study.cas, lambda t: "NL" if number(t) % 16 == 3 else by_language(t))
    entry = entries(round)["Language"]
    # 20 Dutch tweets weigh 1.5 and 20 German ones 0.5, of which 5 are disputed.
    dutch, other = 2 * 20 * 1.5 + 5 * 0.5, 35 * 0.5
    weighted = 1 - 79 * 5 * 0.5 / (dutch * other)
    assert entry["statistics"]["alpha_weighted"]["value"] == pytest.approx(weighted)
    assert "the sample's alpha is" in entry["verdict"]["headline"]
    assert f"inclusion probabilities, it was {weighted:.3f}" in methods(round)
    page = study.client(study.admin).get(study.url("report", round)).text
    assert f"<dd>{weighted:.3f}</dd>" in page
    assert "alpha_weighted" not in entries(finished(study))["Language"]["statistics"]


def test_alpha_by_a_column_is_alpha_on_its_tweets(empty_study):
    round = every_level(empty_study)

    def by_group():
        found = entries(round)["Topic"]["diagnosis"]["by_column"]
        return {each["group"]: each["alpha"]["value"] for each in found}

    def expected(*values):
        parts = (range(at, 40, len(values)) for at in range(len(values)))
        return pytest.approx(
            {v: their_alpha(matrix("Topic", p)) for v, p in zip(values, parts, strict=True)}
        )

    assert by_group() == expected("nl", "fr")
    jobs.run(reports.request(round, column="author").pk, reports.compute)
    assert by_group() == expected("author_0", "author_1", "author_2")
    jobs.run(reports.request(round, column="day").pk, reports.compute)
    days = set(np.flatnonzero(np.isfinite(matrix("Topic")).sum(axis=0) > 1) % 28)
    assert (by_group(), entries(round)["Topic"]["column"]["values_left_out"]) == ({}, len(days))


def test_the_course_of_a_coders_work_follows_their_own_order_unless_uploaded(empty_study):
    study = empty_study
    study.add_tweets(invented_tweets(40))
    round = study.round()
    study.code(round, study.bea, by_language)
    study.code(round, study.cas, by_language, limit=20)
    study.code(round, study.cas, lambda tweet: "FR" if tweet.lang == "nl" else "NL")
    tired = entries(round)["Language"]["diagnosis"]["with_others"][0]
    assert (tired["coder"], tired["notable"]) == ("Cas", True)
    assert [quarter["agreement"] for quarter in tired["quarters"]] == [1, 1, 0, 0]
    Round.objects.filter(pk=round.pk).update(is_uploaded=True)
    jobs.run(reports.request(round).pk, reports.compute)
    unordered = entries(round)["Language"]["diagnosis"]["with_others"]
    assert [(each["agreement"], each["quarters"]) for each in unordered] == [(0.5, [])] * 2


def test_the_methods_state_what_is_recorded_and_no_more(study):
    version, sample = study.scheme(), study.sample(8, seed=5)
    train(study, version, sample, [study.bea])
    round = finished(study, version=version, sample=sample, masks_handles=True)
    train(study, version, sample, [study.cas])  # too late to have prepared anyone
    text = methods(round)
    for statement in (
        f"2 people coded 8 tweets with version 1 of the scheme “{version.scheme.name}”",
        "a simple random sample of 8 from 12 tweets, with seed 5",
        "1 of the coders practised on 8 tweets",
        "Coding was not fully blind. Bea had seen the known answers to 8 of these tweets",
        "handles were masked",
        "jackknife",
        "Cohen's kappa was",
        "the Python package krippendorff",
    ):
        assert statement in text
    round.is_uploaded = True
    assert not any(word in methods(round) for word in ("blind", "random", "practised", "scheme"))


def test_the_methods_state_a_breach_of_blindness(study):
    round = study.round([study.admin, study.bea])
    blindness.give_up(study.admin, round)
    for member in (study.admin, study.bea):
        study.code(round, member, by_language)
    assert "Coding was not fully blind. Ada gave up blindness" in methods(round)
    assert "Coding was blind" not in methods(round)
    assert "practised" not in methods(round)


def test_the_command_computes_a_stale_report_and_prints_what_the_api_gives(installation):
    built = installation.python(
        "from pathlib import Path\n"
        "from tests.reports import every_level\n"
        "from tests.studies import Study\n"
        f"print(every_level(Study(Path({str(installation.folder)!r}))).name)"
    ).strip()
    printed = json.loads(installation.run("report", "Study", built, "--json").stdout)
    alpha = their_alpha(matrix("Topic"))
    assert printed["variables"][0]["statistics"]["alpha"]["value"] == pytest.approx(alpha)
    from_api = installation.python(
        "from django.test import Client\n"
        "from coding.models import User\n"
        "client = Client(headers={'host': 'localhost'})\n"
        "backend = 'coding.sessions.Backend'\n"
        "client.force_login(User.objects.get(name='Ada'), backend)\n"
        "from django.urls import reverse\n"
        "print(client.get(reverse('api-report', args=[1, 1])).text)"
    )
    assert json.loads(from_api) == printed
    text = installation.run("report", "Study", "1").stdout
    assert f"alpha is {alpha:.3f}" in text
    assert "3 people coded 40 tweets" in text
    refused = installation.run("report", "Study", "Pilot")
    assert (refused.returncode, refused.stderr) == (
        1,
        "Error: This project has no round “Pilot”.\n",
    )
