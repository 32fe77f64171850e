"""Where a study stands on the way from tweets to export."""

from dataclasses import dataclass

from django.db.models import Sum
from django.template.defaultfilters import pluralize
from django.urls import reverse

from coding.models import Job, Member, Project, Round
from coding.selectors import corpus, rounds


@dataclass(frozen=True)
class Step:
    title: str
    done: bool
    state: str
    action: str
    url: str


def steps(project: Project) -> list[Step]:
    def url(name: str, *ids: int) -> str:
        return reverse(name, args=[project.pk, *ids])

    def step(title: str, state: str, see: str, advice: str, action: str, begin: str) -> Step:
        if state:
            return Step(title, True, state, "", url(see))
        return Step(title, False, advice, action, url(begin))

    tweets = corpus.size(project)
    schemes = ", ".join(scheme.name for scheme in project.schemes.all())
    samples = ", ".join(map(str, project.samples.all()))
    members = list(project.members.all())
    latest = project.rounds.last()
    return [
        step(
            *("Tweets", f"{tweets:,} tweet{pluralize(tweets)}" * bool(tweets), "tweets"),
            *("Bring a spreadsheet, an API dump or a scraper's file.", "Import tweets", "imports"),
        ),
        step(
            *("Scheme", schemes, "schemes"),
            *("Say what to ask about each tweet.", "Write a scheme", "schemes"),
        ),
        step(
            *("Sample", samples, "samples"),
            *("Draw the tweets to code at random.", "Draw a sample", "new-sample"),
        ),
        step(
            *("Coders", _people(members) if members[1:] or latest else "", "people"),
            *("Agreement takes two. Each joins by a link.", "Invite coders", "people"),
        ),
        *(_later_steps(latest) if latest else _without_a_round(url("new-round"))),
        *_results(url("results"), project),
        Step("Export", False, "Codings for R, Python or Excel.", "Export codings", url("export")),
    ]


def _people(members: list[Member]) -> str:
    waiting = sum(member.user_id is None for member in members)
    count = f"{len(members)} {pluralize(len(members), 'person,people')}"
    return f"{count}, {waiting} yet to join" if waiting else count


def _results(url: str, project: Project) -> list[Step]:
    """A step only for studies that code in earnest; a reliability test can end without it."""
    if not project.rounds.filter(purpose=Round.Purpose.PRODUCTION).exists():
        return []
    is_seen = project.jobs.filter(kind="final_labels", state=Job.State.DONE).exists()
    state = "Decide the disagreements in each round, then read the shares of the categories."
    return [Step("Results", is_seen, state, "See the results", url)]


def _without_a_round(url: str) -> list[Step]:
    return [
        Step("Coding", False, "Give the sample to the coders, blind.", "Open a round", url),
        Step("Reliability", False, "Learn how far they agree, and where not.", "", ""),
    ]


def _later_steps(round: Round) -> list[Step]:
    work = rounds.people(round).aggregate(done=Sum("done"), of=Sum("assigned"))
    state = f"{work['done']:,} of {work['of']:,} coded in “{round.name}”"
    page, report = (
        reverse(name, args=[round.project_id, round.pk]) for name in ("round", "report")
    )
    coding = Step("Coding", work["done"] == work["of"], state, "Follow the round", page)
    if round.is_training:
        new_round = reverse("new-round", args=[round.project_id])
        advice = "Training does not count. Follow it with a pilot or a reliability round."
        return [coding, Step("Reliability", False, advice, "Open a round", new_round)]
    is_read = round.project.jobs.filter(
        kind="report", options__round=round.pk, state=Job.State.DONE
    ).filter(fingerprint=rounds.fingerprint(round))
    state = f"The report on “{round.name}”" + (", so far" if not coding.done else "")
    return [coding, Step("Reliability", is_read.exists(), state, "Read the report", report)]
