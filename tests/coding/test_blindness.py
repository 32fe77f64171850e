"""No coder sees another's answer, a machine's, or a field that the round does not display."""

import re

import pytest

from coding.errors import InputError
from coding.selectors import blindness, columns, queue
from coding.services import codings, machines
from coding.services import columns as recoding
from coding.services.samples import Options
from tests.studies import fields, invented_tweets


def everything_shown(study, round, member):
    client, own = study.client(member), study.queue(round, member)
    urls = ["/", study.url("code", round), study.url("review", round)]
    urls += [f"{study.url('queue', round)}?queue={own.pk}"]
    urls += [study.url("code", round, each) for each in own.assignments.all()]
    replies = [client.get(url) for url in urls]
    assert {reply.status_code for reply in replies} == {200}
    return [re.sub(r'value="\w{24,64}"', "", reply.text) for reply in replies]  # random keys


def test_what_a_coder_gets_does_not_depend_on_anyone_elses_answers(study):
    round = study.round()
    study.code(round, study.bea, "EN", limit=3)
    before = everything_shown(study, round, study.bea)
    study.code(round, study.cas, "FR")
    study.queue(round, study.cas).assignments.update(note="I think French", flagged=True)
    study.add_twitter(round)
    assert everything_shown(study, round, study.bea) == before


def test_a_coder_gets_only_the_fields_that_the_round_displays(empty_study):
    study = empty_study
    hidden = {
        "id": "7770001",
        "lang": "qqx",
        "created_at": "1999-01-02T03:04:05Z",
        "guess": "secret",
    }
    study.add_tweets([{"text": "Plain words", "author": "someone", "topic": "trains", **hidden}])
    topic = columns.pick(columns.of(study.project), "topic")
    round = study.round(shown_columns=["author", topic.key])
    shown = " ".join(everything_shown(study, round, study.bea))
    assert all(word in shown for word in ("Plain words", "someone", "trains"))
    assert not any(word in shown for word in ("7770001", "qqx", "1999", "secret"))


def test_handles_are_masked_also_in_the_tweet_that_is_answered(empty_study):
    study = empty_study
    study.add_tweets(
        [
            {"id": "1", "text": "Ask @Jan_1 or mail a@b.be, see https://x.com/Jan_1/status/5"},
            {"id": "2", "text": "@piet.bsky.social no.", "reply_to": "1"},
        ]
    )
    round = study.round(masks_handles=True, shows_context=True)
    first, second = queue.shown(
        round, list(round.sample.entries.values_list("tweet", flat=True))
    ).values()
    assert first.text == "Ask @user or mail a@b.be, see https://x.com/user/status/5"
    assert (second.text, second.context) == ("@user no.", [("In reply to", first.text)])


def test_a_column_that_coders_see_cannot_be_a_coder_nor_can_its_recoding(study):
    round = study.round(shown_columns=["lang"])
    recoded = recoding.recode(study.project, name="Short", source="lang", mapping={"de": "other"})
    variable = round.version.codebook.variables[0]
    for key in ("lang", recoded.key):
        with pytest.raises(InputError, match="independent"):
            machines.add_column_coder(
                round,
                name="Twitter",
                column=columns.of(study.project)[key],
                variable=variable,
                mapping={},
                otherwise=variable.categories[0].id,
            )


class TestAnAdminWhoCodes:
    @pytest.fixture
    def round(self, study):
        round = study.round([study.admin, study.bea], sample=study.sample(5))
        study.code(round, study.bea, "FR")
        study.code(round, study.admin, "EN", limit=4)
        return round

    @staticmethod
    def statuses(study, round):
        urls = [study.url(name, round) for name in ("report", "api-report", "notes")]
        urls += [study.url(name, "csv") for name in ("api-codings", "api-tweets")]
        client = study.client(study.admin)
        return {client.get(url).status_code for url in urls}

    def test_sees_no_results_until_done(self, study, round):
        assert self.statuses(study, round) == {403}
        study.code(round, study.admin, "EN")
        assert self.statuses(study, round) == {200}
        assert blindness.breaches(round) == []

    def test_cannot_look_up_their_tweets_in_the_table(self, study, round):
        own = set(round.sample.entries.values_list("tweet__text", flat=True))
        client = study.client(study.admin)
        rows = client.get(study.url("tweets")).context["rows"]
        assert {tweet.text for tweet, _ in rows} == {t["text"] for t in invented_tweets(12)} - own
        found = client.get(study.url("tweets"), {"search": f'"{own.pop()}"'})
        assert found.context["page"].paginator.count == 0

    def test_cannot_change_answers_after_seeing_results(self, study, round):
        study.code(round, study.admin, "EN")
        study.client(study.admin).get(study.url("report", round))
        own = study.queue(round, study.admin)
        change = codings.Submission(own.assignments.first().pk, "late.1", fields(round, "FR"))
        with pytest.raises(InputError, match="final"):
            codings.submit(own, change)

    def test_can_give_up_blindness_and_the_report_says_so(self, study, round):
        client = study.client(study.admin)
        client.post(study.url("give-up-blindness", round))
        study.code(round, study.admin, "FR")
        assert self.statuses(study, round) == {200}
        statement = r"Ada gave up blindness on [\d-]+, and has coded 1 of these tweets since"
        assert re.search(statement, client.get(study.url("report", round)).text)
        assert re.match(
            statement, client.get(study.url("api-report", round)).json()["blindness"][0]
        )

    def test_is_kept_from_other_rounds_on_the_same_tweets_only(self, study, round):
        apart = study.sample(3, options=Options(without_samples=[round.sample_id]))
        client = study.client(study.admin)
        for sample, status in ((round.sample, 403), (apart, 200)):
            assert client.get(study.url("report", study.round(sample=sample))).status_code == status

    def test_having_seen_an_earlier_round_on_the_same_tweets_is_stated(self, study):
        pilot = study.round()
        study.client(study.admin).get(study.url("report", pilot))
        again = study.round([study.admin, study.bea], sample=pilot.sample)
        study.code(again, study.admin, "EN", limit=2)
        (sentence,) = blindness.breaches(again)
        assert sentence.startswith(f"Ada saw the results of “{pilot.name}”")
        assert "coded 2 of these" in sentence

    def test_learns_nothing_by_closing_the_round_or_computing_labels(self, study, round):
        study.code(round, study.admin, "EN")
        study.code(study.round(version=round.version), study.cas, "NL")
        client = study.client(study.admin)
        client.post(study.url("set-open", round))
        client.post(study.url("refresh-results"), {"export": ""})
        rows = client.get(study.url("tweets")).context["rows"]
        assert [cells for _, cells in rows] == [[]] * 7


def test_training_makes_earlier_answers_final_and_later_ones_are_reported(study):
    earlier = study.round()
    study.code(earlier, study.bea, "EN")
    study.code(earlier, study.cas, "EN")
    same = {"sample": earlier.sample, "version": earlier.version}
    training, client = study.round(purpose="training", **same), study.client(study.admin)
    client.post(study.url("take-over", training), {"round": earlier.pk})
    client.post(study.url("set-open", training), {"open": ""})
    study.code(training, study.bea, "FR", limit=3)
    assert study.queue(earlier, study.bea).assignments.filter(fixed=True).count() == 3
    later = study.round(**same)
    study.code(later, study.bea, "EN")
    assert blindness.breaches(earlier) == []
    assert blindness.breaches(later) == [
        "Bea had seen the known answers to 3 of these tweets in training."
    ]


def test_masked_handles_do_not_show_through_a_recoded_author(study):
    recoded = recoding.recode(study.project, name="Who", source="author", mapping={"a": "b"})
    with pytest.raises(InputError, match="cannot show the author"):
        study.round(masks_handles=True, shown_columns=[recoded.key])
