"""A coding that was acknowledged is there, once."""

import gzip
import threading
from datetime import timedelta

import pytest
from django.db import connection

from coding.codebook.ready import READY
from coding.errors import InputError
from coding.models import Coding, Round
from coding.selectors import queue as queues
from coding.services import codings, rounds
from tests.studies import Study, fields, invented_tweets


@pytest.fixture
def queue(study):
    return study.queue(study.round(), study.bea)


def submit(queue, assignment, label, key, **more):
    given = fields(queue.round, label)
    return codings.submit(queue, codings.Submission(assignment.pk, key, given, **more))


def labels(assignment, **which):
    names = assignment.participant.round.version.codebook.variables[0].labels
    return [names[c.category_id] for c in assignment.codings.filter(**which).order_by("pk")]


def test_a_correction_keeps_the_earlier_answer_as_history(queue):
    first = queues.upcoming(queue)[0]
    submit(queue, first, "EN", "a.1")
    submit(queue, first, "FR", "a.2")
    assert labels(first) == ["EN", "FR"]
    assert labels(first, replaced_at=None) == ["FR"]
    assert queue.done == 1


def test_a_save_that_arrives_again_after_its_correction_changes_nothing(queue):
    first = queues.upcoming(queue)[0]
    for label, key in (("EN", "a.1"), ("FR", "a.2"), ("EN", "a.1")):
        submit(queue, first, label, key)
    assert labels(first) == ["EN", "FR"]
    assert labels(first, replaced_at=None) == ["FR"]


def test_an_overtaken_save_of_the_same_browser_does_not_win(queue):
    first = queues.upcoming(queue)[0]
    submit(queue, first, "FR", "a.10")
    submit(queue, first, "EN", "a.9")
    assert labels(first, replaced_at=None) == ["FR"]


def test_an_answer_that_waited_offline_does_not_undo_a_later_one_from_elsewhere(queue):
    first = queues.upcoming(queue)[0]
    submit(queue, first, "FR", "laptop.1")
    submit(queue, first, "EN", "phone.1", age=timedelta(hours=1))
    assert labels(first) == ["FR", "EN"]
    assert labels(first, replaced_at=None) == ["FR"]


def test_skipping_only_defers(queue):
    before = list(queues.upcoming(queue))
    codings.submit(queue, codings.Submission(before[0].pk, "a.1", skip=True, note="Hard one"))
    after = list(queues.upcoming(queue))
    assert after == [*before[1:], before[0]]
    assert (after[-1].note, queue.done) == ("Hard one", 0)


def test_a_closed_round_takes_nothing_new_but_confirms_what_it_has(study, queue):
    first, second = queues.upcoming(queue)[:2]
    submit(queue, first, "EN", "a.1")
    rounds.set_open(queue.round, is_open=False)
    queue = study.queue(queue.round, study.bea)
    submit(queue, first, "EN", "a.1")
    with pytest.raises(codings.RoundClosed):
        submit(queue, second, "EN", "a.2")


def test_no_one_can_save_into_another_queue(study, queue):
    other = queues.upcoming(study.queue(queue.round, study.cas))[0]
    with pytest.raises(InputError):
        submit(queue, other, "EN", "a.1")
    assert not Coding.objects.exists()


def test_not_asked_cannot_tell_and_not_yet_coded_stay_apart(study):
    round = study.round(version=study.scheme(READY["stance"]))
    study.code(round, study.bea, {"Relevance": "Not relevant", "Stance": "Against"}, limit=1)
    study.code(round, study.bea, {"Relevance": "Relevant", "Stance": "cannot-tell"}, limit=1)
    stance = Coding.objects.filter(variable=round.version.codebook.variables[1].id).order_by("pk")
    assert [(c.status, c.category) for c in stance] == [("not_asked", None), ("cannot_tell", None)]


def test_the_plain_form_saves_goes_on_and_goes_back(study, queue):
    client, page = study.client(study.bea), study.url("code", queue.round)
    first, second = queues.upcoming(queue)[:2]
    assert f'action="{page}{first.pk}/"' in client.get(page).text
    shown = client.post(f"{page}{first.pk}/", fields(queue.round, "NL"), follow=True).text
    assert f'action="{page}{second.pk}/"' in shown
    assert f'id="back" href="{page}{first.pk}/"' in shown
    assert client.get(f"{page}{first.pk}/").text.count('aria-pressed="true"') == 1
    assert labels(first) == ["NL"]


def test_the_plain_form_keeps_a_note_when_it_refuses(study, queue):
    first = queues.upcoming(queue)[0]
    reply = study.client(study.bea).post(study.url("code", queue.round, first), {"note": "Mine"})
    assert "has no answer yet" in reply.text
    assert ">Mine</textarea>" in reply.text


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"assignment": 1}',
        '{"assignment": "x", "key": "a.1"}',
        '{"assignment": 1e30, "key": "a.1"}',
        '{"assignment": ID, "key": "a.1", "fields": []}',
        '{"assignment": ID, "key": "a.1", "fields": {"v1": 3}}',
        '{"assignment": ID, "key": "a.1", "fields": {}}',
    ],
)
def test_a_malformed_save_is_refused_in_words(study, queue, body):
    body = body.replace("ID", str(queues.upcoming(queue)[0].pk))
    url = f"{study.url('queue', queue.round)}?queue={queue.pk}"
    reply = study.client(study.bea).post(url, body, content_type="application/json")
    assert (reply.status_code, bool(reply.json()["detail"])) == (422, True)


def test_answers_left_in_a_browser_wait_while_someone_else_is_signed_in(study, queue):
    url = f"{study.url('queue', queue.round)}?queue={queue.pk}"
    assert study.client(study.cas).post(url, "{}", "application/json").status_code == 401


@pytest.mark.django_db(transaction=True)
def test_many_tabs_at_once_leave_one_answer_for_each_tweet(tmp_path):
    study = Study(tmp_path)
    study.add_tweets(invented_tweets(10))
    round = study.round()
    assignments = list(queues.upcoming(study.queue(round, study.bea)))

    def tab(number):
        queue = study.queue(round, study.bea)
        for each in assignments:
            submit(queue, each, ("EN", "FR")[number % 2], f"tab{number % 4}.{each.pk}")
        connection.close()

    tabs = [threading.Thread(target=tab, args=[number]) for number in range(6)]
    for each in tabs:
        each.start()
    for each in tabs:
        each.join()
    assert Coding.objects.filter(replaced_at=None).count() == 10
    assert study.queue(round, study.bea).done == 10


def test_confirming_an_answer_outranks_one_given_earlier_elsewhere(queue):
    first = queues.upcoming(queue)[0]
    submit(queue, first, "EN", "laptop.1", age=timedelta(minutes=10))
    submit(queue, first, "EN", "laptop.2")
    submit(queue, first, "FR", "phone.1", age=timedelta(minutes=5))
    assert labels(first, replaced_at=None) == ["EN"]


def test_an_answer_leaves_a_note_from_another_tab_alone(queue):
    first = queues.upcoming(queue)[0]
    codings.submit(queue, codings.Submission(first.pk, "a.1", flagged=True, note="Hm"))
    saved = submit(queue, first, "EN", "a.2")
    assert (saved.flagged, saved.note) == (True, "Hm")


def test_a_round_that_closes_during_a_save_refuses_it(queue):
    rounds.set_open(Round.objects.get(), is_open=False)
    with pytest.raises(codings.RoundClosed):
        submit(queue, queues.upcoming(queue)[0], "EN", "a.1")


def test_long_posts_travel_compressed(empty_study):
    study, text = empty_study, "A long post. " * 300
    study.add_tweets([{"id": "1", "text": text}])
    round, client = study.round(), study.client(study.bea)
    for url in (study.url("code", round), study.url("queue", round)):
        query = {"queue": study.queue(round, study.bea).pk}
        reply = client.get(url, query, headers={"Accept-Encoding": "gzip"})
        assert text.strip() in gzip.decompress(reply.content).decode()
