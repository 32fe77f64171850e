"""SIGKILL for the real web server and workers, while people code."""

import psutil

from tests.installations import wait_until
from tests.live_studies import LiveStudy, stored_answers, tweets_file

TWEETS = "SELECT count(*) FROM coding_tweet"
MANY = 100_000


def is_halfway(study, kind):
    state, progress = study.job(kind, "state, progress") or ("", 0)
    return state == "running" and progress > 0


def test_no_confirmed_answer_is_lost_and_every_job_finishes(installation):
    with LiveStudy(installation) as study:
        for _ in range(2):
            study.kill("granian")
            study.wait_for_saves()

        page = study.admin.start_import(tweets_file(MANY))
        wait_until(lambda: is_halfway(study, "import"))
        study.kill("granian", "intercoder.worker")
        study.skip_the_wait_for_dead_workers()
        wait_until(lambda: is_halfway(study, "upkeep"), seconds=180)
        study.kill("--queue=long")
        study.skip_the_wait_for_dead_workers()
        study.wait_for_jobs()
        study.wait_for_saves()
        assert study.job("import", "state, attempts") == ("done", 2)
        assert study.job("upkeep", "state, attempts") == ("done", 2)
        assert study.one(TWEETS) == 200 + MANY
        assert f"{MANY:,}" in study.admin.fetch(page).text
        assert f"{MANY:,}" in study.admin.fetch("/projects/1/tweets/?search=busy").text

        # The whole server this time, as when a container is killed.
        study.admin.fetch("/projects/1/tweets/overview/")
        wait_until(lambda: study.job("overview") == ("running",))
        assert study.admin.fetch("/projects/1/rounds/1/report/").status_code == 200
        children = psutil.Process(installation.server.pid).children(recursive=True)
        installation.server.kill()
        installation.server.wait()
        wait_until(lambda: not any(map(is_alive, children)))
        study.skip_the_wait_for_dead_workers()
        installation.start()
        study.wait_for_jobs()
        study.wait_for_saves()
        assert study.job("overview", "state, attempts") == ("done", 2)
        assert study.job("report") == ("done",)
    assert study.failures == {"no reply"}
    assert stored_answers(installation) == study.confirmed


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_an_import_that_is_killed_each_time_fails_visibly_and_leaves_nothing(installation):
    with LiveStudy(installation) as study:
        page = study.admin.start_import(tweets_file(MANY))
        for attempt in (1, 2, 3):
            wait_until(lambda n=attempt: study.job("import", "attempts") == (n,))
            wait_until(lambda: is_halfway(study, "import"))
            study.kill("--queue=long")
            study.skip_the_wait_for_dead_workers()
        wait_until(lambda: "stopped before it could finish" in study.admin.fetch(page).text)
        assert "Busy tweet" not in study.admin.fetch("/projects/1/tweets/?page=9999").text
        assert study.admin.post(f"{page}undo/")
        study.wait_for_jobs()
        assert study.one(TWEETS) == 200
    assert study.failures == set()
    assert stored_answers(installation) == study.confirmed
