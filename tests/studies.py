"""Builds studies for tests, through the same services as the pages."""

import itertools
import json

from django.test import Client
from django.urls import reverse

from coding import sessions
from coding.codebook.ready import READY
from coding.formats.records import ReadOptions
from coding.models import Member, Round, User
from coding.selectors import columns
from coding.services import (
    codings,
    corpus,
    imports,
    jobs,
    machines,
    projects,
    rounds,
    samples,
    schemes,
)

_serial = itertools.count(1)


def invented_tweets(count, languages=("nl", "fr", "en", "de")):
    return [
        {
            "id": str(1000 + n),
            "text": f"Invented tweet number {n}",
            "lang": languages[n % len(languages)],
            "author": f"author_{n % 3}",
            "created_at": f"2021-04-{n % 28 + 1:02}T12:00:00Z",
        }
        for n in range(count)
    ]


class Study:
    """A project with an admin, Ada, and two coders, Bea and Cas."""

    def __init__(self, folder, name="Study", project=None):
        self.folder = folder
        self.project = project or projects.create(name=name, admins=[])
        self.admin = self.member("Ada", Member.Role.ADMIN)
        self.bea, self.cas = self.member("Bea"), self.member("Cas")

    def member(self, name, role=Member.Role.CODER):
        user = User.objects.create(username=f"{name.lower()}{next(_serial)}", name=name)
        return projects.add_member(self.project, name=name, role=role, user=user)

    def client(self, member):
        client = Client()
        client.force_login(member.user, sessions.BACKEND)
        return client

    def url(self, name, *ids):
        return reverse(name, args=[self.project.pk, *(getattr(each, "pk", each) for each in ids)])

    def add_tweets(self, rows):
        path = self.folder / f"tweets-{next(_serial)}.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return self.add_file(path)

    def add_file(self, path, **options):
        done = imports.import_now(self.project, [path], ReadOptions(**options))
        jobs.run(corpus.upkeep_job(self.project).pk, corpus.upkeep)
        return done

    def scheme(self, document=READY["language"]):
        return schemes.save(self.project, name=f"Scheme {next(_serial)}", document=document)

    def sample(self, size=None, seed=1, **design):
        return samples.draw(
            self.project, name=f"Sample {next(_serial)}", size=size, seed=seed, **design
        )

    def round(self, members=None, *, sample=None, version=None, **design):
        round = Round(
            project=self.project,
            name=f"Round {next(_serial)}",
            sample=sample or self.sample(),
            version=version or self.scheme(),
            **{"seed": 7} | design,
        )
        coders = [member.coder for member in members or (self.bea, self.cas)]
        return rounds.open_round(round, coders=coders)

    def queue(self, round, member):
        return round.participants.select_related("round").get(coder=member.coder)

    def code(self, round, member, answer, limit=None):
        """Code open tweets. `answer` is as for `fields`, or a function from a tweet to that."""
        queue = self.queue(round, member)
        for assignment in queue.assignments.filter(done_at=None).order_by("position")[:limit]:
            given = answer(assignment.tweet) if callable(answer) else answer
            key = f"test.{next(_serial)}"
            codings.submit(queue, codings.Submission(assignment.pk, key, fields(round, given)))

    def add_twitter(self, round):
        """The language column as a coder, in a round on the ready language scheme."""
        variable = round.version.codebook.variables[0]
        en, fr, nl, other = variable.labels
        return machines.add_column_coder(
            round,
            name="Twitter",
            column=columns.of(self.project)["lang"],
            variable=variable,
            mapping={"en": en, "fr": fr, "nl": nl},
            otherwise=other,
        )


def fields(round, given):
    """Form fields from a label, or from a dict of variable names to labels, lists or values."""
    variables = {variable.name: variable for variable in round.version.codebook.variables}
    if not isinstance(given, dict):
        given = {next(iter(variables)): given}
    found = {}
    for name, values in given.items():
        ids = {label: category for category, label in variables[name].labels.items()}
        values = values if isinstance(values, list) else [values]
        found[variables[name].field] = [str(ids.get(value, value)) for value in values]
    return found
