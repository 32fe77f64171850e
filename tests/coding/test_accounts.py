import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from coding.errors import InputError
from coding.models import ApiToken, Coding, Link, User
from coding.services import accounts, projects

ACCOUNT = {"name": "Dre", "username": "Dre", "password": "frietjes met mayo"}


def invite(study, name="Dre"):
    page = study.client(study.admin).post(study.url("people"), {"names": name, "role": "coder"})
    return re.search(r"/join/[^/]+/", page.text)[0], page.text


def test_the_first_admin_gets_the_projects_that_the_command_made(db, client):
    project = projects.create(name="From the command", admins=[])
    client.post(accounts.new_link(), ACCOUNT)
    assert client.get(f"/projects/{project.pk}/people/").status_code == 200


def test_an_invitation_works_once_and_only_by_a_post(empty_study, client):
    link, _ = invite(empty_study)
    assert client.get(link).status_code == client.get(link).status_code == 200
    client.post(link, ACCOUNT)
    assert empty_study.project.members.get(user__username="dre").coder.name == "Dre"
    assert Client().post(link, ACCOUNT | {"username": "eve"}).status_code == 404


def test_an_invitation_expires_and_is_not_stored_as_it_is(empty_study, client):
    link, _ = invite(empty_study)
    assert link.split("/")[2] not in str(list(Link.objects.values()))
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_an_admin_who_tries_an_invitation_does_not_spend_it(empty_study, client):
    link, _ = invite(empty_study)
    assert "already" in empty_study.client(empty_study.admin).post(link).text
    assert client.get(link).status_code == 200


def test_a_weak_password_does_not_spend_the_link(empty_study, client):
    link, _ = invite(empty_study)
    assert "too common" in client.post(link, ACCOUNT | {"password": "password"}).text
    assert client.post(link, ACCOUNT).status_code == 302


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("http://127.0.0.1:8000", True), ("http://localhost:9", True), ("https://a.example", False)],
)
def test_an_invitation_says_if_it_works_only_here(empty_study, settings, address, is_local):
    settings.PUBLIC_URL = address
    link, page = invite(empty_study)
    assert address + link in page
    assert ("only on this computer" in page) == is_local


def test_signing_in_ignores_case_and_is_throttled(db, client):
    Client().post(accounts.new_link(), ACCOUNT)
    assert Client().post("/sign-in/", ACCOUNT | {"username": "DRE"}).status_code == 302
    for attempt in range(10):
        client.post("/sign-in/", {"username": ("dre", "Dre")[attempt % 2], "password": "wrong"})
    assert client.post("/sign-in/", ACCOUNT).status_code == 429


def test_only_a_sign_in_link_lets_a_password_be_set_without_the_old_one(db, client):
    client.post(accounts.new_link(), ACCOUNT)
    new = dict.fromkeys(("new_password1", "new_password2"), "stoofvlees met friet")
    assert client.post("/account/", new).status_code == 200
    client.post(accounts.new_link(user=User.objects.get()))
    assert client.post("/account/", new).status_code == 302
    assert User.objects.get().check_password("stoofvlees met friet")


def test_a_token_works_until_it_is_revoked(study, client):
    secret = accounts.new_token(study.admin.user, name="Script")
    header = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/projects/", headers=header).json()["results"][0]["name"] == "Study"
    assert secret not in str(list(ApiToken.objects.values()))
    study.client(study.admin).post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert client.get("/api/v1/projects/", headers=header).status_code == 401


def test_a_coder_cannot_start_a_project(study):
    assert study.client(study.bea).post("/", {"name": "Mine"}).status_code == 403


def test_removing_a_coder_keeps_their_codings(study):
    round = study.round()
    study.code(round, study.bea, "EN")
    client = study.client(study.bea)
    projects.remove_member(study.bea)
    assert Coding.objects.filter(assignment__participant__coder__name="Bea").count() == 12
    assert client.get(study.url("code", round)).status_code == 404
    assert "Bea" in study.client(study.admin).get(study.url("round", round)).text


def test_a_removed_coder_comes_back_only_when_chosen_not_by_name(study, client):
    round, admin = study.round(), study.client(study.admin)
    projects.remove_member(study.bea)
    assert "already" in admin.post(study.url("people"), {"names": "Bea", "role": "coder"}).text
    page = admin.post(study.url("invite-coder"), {"coder": study.bea.coder_id})
    client.post(re.search(r"/join/[^/]+/", page.text)[0], ACCOUNT)
    assert client.get(study.url("code", round)).status_code == 200


def test_the_last_admin_stays(study):
    with pytest.raises(InputError, match="needs an admin"):
        projects.set_role(study.admin, role="coder")
    with pytest.raises(InputError, match="needs an admin"):
        projects.remove_member(study.admin)


def test_reloading_the_invitations_gives_links_and_spoils_none_until_one_is_used(empty_study):
    (first, _), (second, _) = invite(empty_study), invite(empty_study, "dre")
    assert Client().post(first, ACCOUNT).status_code == 302
    assert Client().get(second).status_code == 404
    assert empty_study.project.members.count() == 4


def test_a_crowd_is_listed_in_pages_and_found_by_name(empty_study):
    for number in range(60):
        empty_study.member(f"Émile {number}")
    admin, url = empty_study.client(empty_study.admin), empty_study.url("people")

    def names(**query):
        return [each.coder.name for each in admin.get(url, query).context["page"]]

    assert len(set(names() + names(page=2))) == len(names()) + 13 == 63
    assert names(find="éMILE 59") == ["Émile 59"]


def test_a_session_ends_when_it_expires(study):
    client = study.client(study.admin)
    assert client.get(study.url("tweets")).status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get(study.url("tweets")).status_code == 302
