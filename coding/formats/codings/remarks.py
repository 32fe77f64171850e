"""What the reader has to say about a sheet: a fact for everyone, and advice for the command."""

from typing import Literal, NamedTuple

from coding.errors import InputError

Topic = Literal["columns", "round", "repeats", "labels", "order"]


class Note(NamedTuple):
    fact: str
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.fact} {self.advice}".strip()


class Unclear(InputError):
    """A sheet cannot be read until the user says more about `topic`."""

    def __init__(self, topic: Topic, fact: str, advice: str = "") -> None:
        super().__init__(str(Note(fact, advice)))
        self.topic, self.fact, self.advice = topic, fact, advice
