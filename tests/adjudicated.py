"""Rounds whose every answer a test spells out."""

from coding.selectors import rounds
from coding.services import codings, decisions
from tests.studies import fields

ON = {"Relevant": "yes"}
tweet_ids = rounds.tweet_ids


def variable(name, level, labels=(), **more):
    return {"name": name, "level": level, "categories": [{"label": x} for x in labels], **more}


def scheme(stances=("for", "neutral", "against")):
    only_if = {"variable": "Relevant", "categories": ["yes"]}
    return {
        "variables": [
            variable("Relevant", "nominal", ["yes", "no"]),
            variable("Stance", "nominal", stances, ask_if=only_if, cannot_tell=True),
        ]
    }


def coded_round(study, *rows, **design):
    """A row for each tweet, with the answers of Bea, Cas, Dan and Eve. None is not yet coded."""
    if not hasattr(study, "dan"):
        study.dan, study.eve = study.member("Dan"), study.member("Eve")
    members = [study.bea, study.cas, study.dan, study.eve][: len(rows[0])]
    design["version"] = design.get("version") or study.scheme(scheme())
    design["sample"] = design.get("sample") or study.sample(len(rows))
    round = study.round(members, **design)
    for member, answers in zip(members, zip(*rows, strict=True), strict=True):
        queue = study.queue(round, member)
        for assignment, given in zip(queue.assignments.order_by("tweet_id"), answers, strict=True):
            if given is not None:
                codings.submit(
                    queue, codings.Submission(assignment.pk, "a.1", fields(round, given))
                )
    return round


def variable_of(round, name):
    return next(each for each in round.version.codebook.variables if each.name == name)


def decide(study, round, place, reason="", **given):
    for name, value in given.items():
        (values,) = fields(round, {name: value}).values()
        tweet, by = tweet_ids(round)[place], study.admin.coder
        decisions.decide(round, tweet, variable_of(round, name), values, by=by, reason=reason)
