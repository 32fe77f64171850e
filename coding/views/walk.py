"""Going through a round's tweets one page at a time, with a way back."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from coding.models import Round
from coding.selectors import queue
from coding.views.forms import number_in

_STEPS_BACK = 20


@dataclass(frozen=True)
class Walk:
    """The address keeps the trail, so that two tabs do not disturb each other."""

    request: HttpRequest
    base: str  # a tweet's page is below it
    tweet: int

    @property
    def _trail(self) -> list[int]:
        return [n for n in map(number_in, self.request.GET.get("trail", "").split("-")) if n]

    def on_to(self, tweet: int | None) -> str | None:
        return self._address(tweet, [*self._trail, self.tweet]) if tweet else None

    def context(self, round: Round) -> dict[str, Any]:
        trail = self._trail
        return {
            "round": round,
            "codebook": round.version.codebook,
            "tweet": queue.shown(round, [self.tweet])[self.tweet],
            "tweet_id": self.tweet,
            "back": self._address(trail[-1], trail[:-1]) if trail else None,
        }

    def _address(self, tweet: int, trail: list[int]) -> str:
        query = "-".join(map(str, trail[-_STEPS_BACK:]))
        return f"{self.base}{tweet}/" + f"?trail={query}" * bool(query)
