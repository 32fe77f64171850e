"""The real command, server and workers."""

import json
import socket
import urllib.error
import urllib.request

import psutil
import pytest
from django.core.management import call_command

from coding.errors import InputError
from intercoder import addresses
from tests.installations import wait_until


def status(url, **headers):
    try:
        with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as reply:
            return reply.status
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code


def processes(installation):
    return psutil.Process(installation.server.pid).children(recursive=True)


def have_ended(children):
    return not any(c.is_running() and c.status() != psutil.STATUS_ZOMBIE for c in children)


def test_serve_is_private_by_default_keeps_its_key_and_stops_everything(installation):
    (first_link,) = installation.start()
    print_key = "from django.conf import settings; print(settings.SECRET_KEY)"
    first_key = installation.python(print_key)
    if not installation.database:
        assert (installation.folder / "data" / "secret-key").stat().st_mode & 0o077 == 0
    assert status(first_link) == 200
    assert status(installation.url, Host="elsewhere.example") == 400
    children = processes(installation)
    sockets = [each for child in children for each in child.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert "--port" in installation.run("serve", "--port", installation.port).stderr
    installation.stop()
    wait_until(lambda: have_ended(children))

    (link,) = installation.start("serve", "--public-url", "https://Coding.example.edu/")
    assert link.startswith("https://coding.example.edu/join/")
    assert installation.python(print_key) == first_key
    assert status(first_link) == 404
    assert status(installation.url, Host="coding.example.edu") == 200
    children = processes(installation)
    installation.server.kill()
    wait_until(lambda: have_ended(children))


def test_an_import_whose_worker_is_killed_finishes_whole(installation):
    installation.python(
        "from django.core.files.base import ContentFile\n"
        "from coding.services import imports, projects\n"
        "rows = ''.join(f'{n},Invented tweet number {n}\\n' for n in range(1, 150_001))\n"
        "upload = ContentFile(('id,text\\n' + rows).encode(), 'tweets.csv')\n"
        "imports.queue(imports.stage(projects.create(name='Study', admins=[]), [upload]))"
    )
    installation.start()
    watch = (
        "import time; from coding.models import Job, Tweet\n"
        "for _ in range(6000):\n"
        "    if {}: break\n"
        "    time.sleep(0.01)\n"
    )
    worker = next(c for c in processes(installation) if "--queue=long" in c.cmdline())
    kill = f"import os; os.killpg({worker.pid}, 9); print(Job.objects.get().state)"
    assert installation.python(watch.format("Tweet.objects.exists()") + kill) == "running\n"
    tell = "job = Job.objects.first(); print(job.state, job.attempts, Tweet.objects.count())"
    outcome = installation.python(watch.format("not Job.objects.first().is_active") + tell)
    assert outcome == "done 2 150000\n"


def test_the_demo_computes_the_published_table_and_leaves_real_data_alone(installation):
    admin, coder = installation.start("demo")
    assert status(admin) == status(coder) == 200
    assert not (installation.folder / "data" / "intercoder.sqlite3").exists()
    installation.env["INTERCODER_DATA"] += "/demo"
    installation.env.pop("DATABASE_URL", None)
    token = installation.python(
        "from coding.models import User; from coding.services import accounts\n"
        "print(accounts.new_token(User.objects.get(is_owner=True), name='Test'), end='')"
    )
    request = urllib.request.Request(
        f"{installation.url}/api/v1/projects/1/rounds/2/report/",
        headers={"Authorization": f"Bearer {token}"},
    )
    with urllib.request.urlopen(request) as reply:
        (variable,) = json.load(reply)["variables"]
    (pair,) = (p for p in variable["pairs"] if p["coders"] == ["Simulated A", "Twitter"])
    published = {
        "chi2": 136.6476,
        "cramers_v": 0.6749016,
        "percent_agreement": 0.77,
        "cohen_kappa": 0.6766484,
        "ari": 0.5622102,
    }
    found = {name: pair["statistics"][name]["value"] for name in published}
    assert found == pytest.approx(published, rel=5e-7)


def test_the_web_process_leaves_heavy_libraries_alone(installation):
    heavy = "{'altair', 'nltk', 'pandas', 'pyarrow', 'scipy'}"
    code = f"import sys, intercoder.wsgi; print({heavy} & set(sys.modules))"
    assert installation.python(code) == "set()\n"


def test_listening_everywhere_allows_this_machines_names_only():
    found = addresses.environment(host="0.0.0.0", port=8000, public_url=None)
    names = found["INTERCODER_ALLOWED_HOSTS"].split(",")
    assert socket.gethostname() in names
    assert not {"*", "0.0.0.0", "127.0.0.1"} & set(names)
    assert found["INTERCODER_PUBLIC_URL"] == f"http://{names[0].lower()}:8000"


@pytest.mark.parametrize(
    "url", ["coding.example.edu", "https://a.example/path", "http://a:b", "ftp://a"]
)
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(InputError, match="public address"):
        addresses.origin(url)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
