"""Answers. A row is never changed, only marked as replaced, so the history stays."""

from typing import Any

from django.db import models

from coding.codebook.answers import Answer, Status
from coding.models.projects import Coder
from coding.models.rounds import Assignment, Round
from coding.models.schemes import CategoryIdentity, VariableIdentity
from coding.models.tweets import Tweet


class StoredAnswer(models.Model):
    variable = models.ForeignKey(
        VariableIdentity, models.RESTRICT, db_index=False, related_name="+"
    )
    status = models.CharField(max_length=12, choices=[(s.value, s.value) for s in Status])
    category = models.ForeignKey(
        CategoryIdentity, models.RESTRICT, null=True, db_index=False, related_name="+"
    )
    # For variables that take no single category: a number, a text or a list of category ids.
    value = models.JSONField(null=True)
    given_at = models.DateTimeField()
    replaced_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def answer(self) -> Answer:
        return Answer(Status(self.status), self.category_id, self.value)

    @staticmethod
    def fields_of(answer: Answer) -> dict[str, Any]:
        return {"status": answer.status, "category_id": answer.category, "value": answer.value}


class Coding(StoredAnswer):
    """One coder's independent answer for one variable of one tweet."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, db_index=False, related_name="codings"
    )
    save_key = models.CharField(max_length=40)  # makes a repeated save harmless

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["assignment", "variable"],
                condition=models.Q(replaced_at=None),
                name="one_current_coding",
            ),
            models.UniqueConstraint(
                fields=["assignment", "save_key", "variable"], name="saved_once"
            ),
        )


class Decision(StoredAnswer):
    """The adjudicated answer, or a training round's known one. Never part of a reliability."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="decisions")
    tweet = models.ForeignKey(Tweet, models.RESTRICT, related_name="decisions")
    decided_by = models.ForeignKey(Coder, models.RESTRICT, related_name="+")
    reason = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["round", "variable", "tweet"],
                condition=models.Q(replaced_at=None),
                name="one_current_decision",
            ),
        )


class Exposure(models.Model):
    """From this moment a person could see the answers of a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="exposures")
    coder = models.ForeignKey(Coder, models.CASCADE, related_name="exposures")
    at = models.DateTimeField(auto_now_add=True)
    gave_up_blindness = models.BooleanField(default=False)  # with tweets still to code

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "coder"], name="exposed_once"),)
