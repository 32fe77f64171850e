"""Celery tasks."""

from analysis.services import reports
from coding.tasks import SHORT, register

register(reports.KIND, reports.compute, queue=SHORT)
