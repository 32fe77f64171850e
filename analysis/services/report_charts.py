"""A report's charts for the paper. A job of their own, so that no verdict waits for them."""

from base64 import b64encode

from django.db import transaction

from analysis.selectors import reports as stored_reports
from analysis.selectors.reports import Stored
from coding.errors import InputError
from coding.models import Job, Round
from coding.services import jobs, projects

KIND = "report-charts"


def job_for(round: Round, report: Stored, variable_id: int) -> Job | None:
    return (
        round.project.jobs.filter(
            kind=KIND, options__report=report["id"], options__variable=variable_id
        )
        .defer("result")
        .last()
    )


@transaction.atomic
def request(round: Round, report: Stored, variable_id: int) -> Job:
    projects.lock(round.project)
    if (job := job_for(round, report, variable_id)) and job.state != Job.State.FAILED:
        return job
    options = {"round": round.pk, "report": report["id"], "variable": variable_id}
    return Job.objects.create(project=round.project, kind=KIND, options=options)


def draw(run: jobs.Run) -> None:
    """The result lists each chart with its name, title, SVG and PNG."""
    from analysis.charts import drawing, reliability

    options = run.job.options
    round = run.job.project.rounds.filter(pk=options["round"]).first()
    report = stored_reports.stored(round) if round else None
    entry = stored_reports.variable(report, options["variable"])
    if not report or not entry or report["id"] != options["report"]:
        raise InputError("The report has changed since these charts were asked for.")
    charts = reliability.charts(report["variables"], stored_reports.whole_variable(entry))
    drawn = []
    for name, title, chart in charts:
        svg = drawing.svg(chart)
        png = b64encode(drawing.png(svg)).decode()
        drawn.append({"name": name, "title": title, "svg": svg, "png": png})
    run.finish(drawn)
