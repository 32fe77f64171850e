"""Stored analyses."""

from analysis.models.labels import DayCounts, FinalLabel, Labelling, LabelSet
from analysis.models.machines import Machine, Reply
from analysis.models.reports import Report, ReportPart
from analysis.models.sentiment import SentimentPart, SentimentSetup
from analysis.models.terms import StopList, TermAnalysis, TermPart
from analysis.models.tokens import TokenBlock

__all__ = [
    "DayCounts",
    "FinalLabel",
    "LabelSet",
    "Labelling",
    "Machine",
    "Reply",
    "Report",
    "ReportPart",
    "SentimentPart",
    "SentimentSetup",
    "StopList",
    "TermAnalysis",
    "TermPart",
    "TokenBlock",
]
