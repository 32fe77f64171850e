"""Opens the rounds that `benchmarks.study` works in. It runs inside the installation."""

import json

from django.conf import settings

from coding.models import Project
from tests.studies import Study


def prepare(coders: int) -> None:
    """Print the session cookies of an admin and of the coders."""
    study = Study(settings.DATA_FOLDER, project=Project.objects.get())
    team = [study.member(f"Simulated {number}") for number in range(coders)]
    study.round(team, sample=study.sample(2000))
    finished = study.round(team[:4], sample=study.sample(100, seed=2))
    for number, member in enumerate(team[:4]):
        labels = ("EN", "FR", "NL", "EN", "FR", "NL", ("EN", "FR")[number % 2])
        study.code(finished, member, lambda tweet, labels=labels: labels[tweet.pk % 7])
    study.add_twitter(finished)
    name = settings.SESSION_COOKIE_NAME
    cookies = (study.client(member).cookies[name].value for member in (study.admin, *team))
    print(json.dumps([f"{name}={value}" for value in cookies]))
