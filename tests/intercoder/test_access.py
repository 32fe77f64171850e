"""Every route against every role. A route that is not listed here fails the tests."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver, reverse

from coding.models import Import, SheetUpload
from coding.services import accounts
from coding.services import columns as recoding
from tests.studies import Study, invented_tweets

PUBLIC = "sign-in sign-out join"
SIGNED_IN = "projects account new-token revoke-token api-projects"
CODERS = "project code queue review"
ADMINS = """
    export job people invite-coder invite-again set-role remove-member tweets overview columns
    recode delete-column imports import reopen-import undo-import rejected schemes new-scheme
    upload-scheme scheme edit-scheme export-scheme samples new-sample pilot-plan sample
    delete-sample rounds new-round upload-codings uploaded-codings reopen-uploaded-codings
    delete-uploaded-codings round shortfall set-open delete-round give-up-blindness add-coder
    drop-out add-machine remove-machine known-answer take-over matches choose-labels
    final-downloads refresh-results report-status api-rounds rename
"""
# Admins again, but not while they have the round's tweets left to code.
UNBLINDED = """
    notes decide disputes decide-tweet accept-majority withdraw-accepted results result-tweets
    report report-paper report-document report-tables report-methods report-bundle report-chart
    report-rounds report-coders report-coder pair evidence api-codings api-tweets api-final
    api-report
"""
MARKUP = "<b>x</b>'\""


def routes(patterns=None, parameters=()):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        so_far = (*parameters, *each.pattern.converters)
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, so_far)
        else:
            yield each.name, so_far


def urls(ids, *groups, only_with=()):
    names = " ".join(groups).split()
    return [
        reverse(name, kwargs={parameter: ids[parameter] for parameter in parameters})
        for name, parameters in routes()
        if name in names and (not only_with or set(only_with) & set(parameters))
    ]


def statuses(client, url):
    """Of GET and POST, leaving out the one that the route does not take."""
    return {client.get(url).status_code, client.post(url).status_code} - {405}


@pytest.fixture
def ids(empty_study):
    """Of one thing of each kind, with markup wherever a user can put text."""
    study, client = empty_study, empty_study.client(empty_study.admin)
    study.project.name = f"Study {MARKUP}"
    study.project.save()
    marked = dict.fromkeys(("author", "place", f"topic {MARKUP}"), MARKUP)
    study.add_tweets({**t, **marked, "text": t["text"] + MARKUP} for t in invented_tweets(12))
    texts = dict.fromkeys(("definition", "examples"), MARKUP)
    categories = [{"label": f"{n} {MARKUP}", **texts} for n in "AB"]
    asked = {"name": MARKUP, "question": MARKUP, "categories": categories}
    version = study.scheme({"instructions": MARKUP, "variables": [asked]})
    version.scheme.name = MARKUP
    version.scheme.save()
    third = study.member(MARKUP)
    round = study.round([study.bea, third], version=version, shown_columns=["author"])
    for named in (round, round.sample):
        named.name = MARKUP
        named.save()
    for member, step in ((study.bea, 2), (third, 3)):
        study.code(round, member, lambda t, step=step: categories[t.pk % step > 0]["label"])
    study.queue(round, third).assignments.update(note=f"Secret note {MARKUP}")
    client.get(study.url("report", round))
    client.get(study.url("results"))
    sheet = f"id,{MARKUP[:8]},B\n1,{MARKUP[:8]},b\n2,b,b\n".encode()
    for name in ("upload-codings", "imports"):
        client.post(study.url(name), {"files": SimpleUploadedFile("<b>x.csv", sheet)})
    queue = study.queue(round, study.bea)
    accounts.new_token(study.admin.user, name=MARKUP)
    column = recoding.recode(study.project, name=MARKUP, source="lang", mapping={"nl": MARKUP})
    return {
        "project_id": study.project.pk,
        "round_id": round.pk,
        "job_id": study.project.jobs.last().pk,
        "member_id": third.pk,
        "column_id": column.pk,
        "import_id": Import.objects.first().pk,
        "scheme_id": version.scheme_id,
        "sample_id": round.sample_id,
        "upload_id": SheetUpload.objects.get().pk,
        "set_id": study.project.label_sets.get().pk,
        "population_id": round.sample_id,
        "queue_id": queue.pk,
        "assignment_id": queue.assignments.first().pk,
        "variable_id": version.codebook.variables[0].id,
        "tweet_id": round.sample.entries.first().tweet_id,
        "kind": "round",
        "thing_id": round.pk,
        "token_id": study.admin.user.tokens.get().pk,
        **{"at": 0, "first": 0, "second": 1, "name": "alpha", "ending": "csv"},
    }


def test_every_route_is_listed():
    listed = " ".join((PUBLIC, SIGNED_IN, CODERS, ADMINS, UNBLINDED)).split()
    assert sorted({name for name, _ in routes()}) == sorted(listed)


def test_no_one_gets_in_without_signing_in(ids):
    for url in urls(ids, SIGNED_IN, CODERS, ADMINS, UNBLINDED):
        for reply in (Client().get(url), Client().post(url)):
            assert reply.status_code == 401 or reply["Location"].startswith("/sign-in/"), url


def test_the_admin_of_another_project_finds_nothing_here(ids, tmp_path):
    other = Study(tmp_path, "Other")
    client = other.client(other.admin)
    for url in urls(ids, CODERS, ADMINS, UNBLINDED, "revoke-token"):
        assert statuses(client, url) == {404}, url
    things = {parameter for parameter in ids if parameter.endswith("_id")} - {"project_id"}
    under_their_own = ids | {"project_id": other.project.pk}
    for url in urls(under_their_own, CODERS, ADMINS, UNBLINDED, only_with=things):
        assert statuses(client, url) == {404}, url


def test_a_coder_reaches_only_their_own_queue(empty_study, ids):
    client = empty_study.client(empty_study.bea)
    for url in urls(ids, ADMINS, UNBLINDED):
        assert statuses(client, url) == {403}, url
    (beas_tweet,) = urls(ids, "code", only_with=["assignment_id"])
    colleague = empty_study.project.members.get(pk=ids["member_id"])
    assert statuses(empty_study.client(colleague), beas_tweet) == {404}


def test_an_admin_who_codes_blind_meets_neither_results_nor_their_tweets(empty_study, ids):
    study = empty_study
    study.round([study.admin], sample=study.project.samples.get())
    study.admin.coder.exposures.all().delete()
    client = study.client(study.admin)
    for url in urls(ids, UNBLINDED):
        assert statuses(client, url) == {403}, url
    for url in urls(ids, ADMINS):
        content = client.get(url).getvalue()
        assert b"Invented tweet" not in content, url
        assert b"Secret note" not in content, url


def test_users_text_stays_text_on_every_page(empty_study, ids):
    pages = 0
    for member, groups in ((empty_study.admin, (ADMINS, UNBLINDED)), (empty_study.bea, (CODERS,))):
        client = empty_study.client(member)
        for url in urls(ids, SIGNED_IN, *groups):
            reply = client.get(url, follow=True)
            if reply.status_code == 200 and "html" in reply["Content-Type"]:
                pages += 1
                assert b"<b>x" not in reply.getvalue(), url
                assert "default-src 'self'" in reply["Content-Security-Policy"], url
    assert pages > 40


def test_an_id_beyond_the_databases_range_is_not_found(empty_study):
    assert empty_study.client(empty_study.admin).get(f"/projects/{10**25}/").status_code == 404
