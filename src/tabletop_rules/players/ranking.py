"""What a bot says of a player's options, and what a review and a hint ask of it."""

from collections.abc import Sequence
from typing import Any, Protocol, final, runtime_checkable

import attrs


@final
@attrs.frozen
class Advice:
    """One of a player's options, as a bot's `rank` sees it.

    Attributes:
        action: The option.
        cost: How much worse it is than the best. An expert gives the chance of winning that it
            loses, from 0 to 1. `QwixxBot` gives points, and adds 1,000 for throwing away a win or
            for ending the game with a loss.
        reason: A short phrase for the player.
    """

    action: Any
    cost: float
    reason: str


@runtime_checkable
class ChanceAdvisor(Protocol):
    """Judges by the chance of winning, as the experts and the solution of Quixo do."""

    def rank(self, game: Any, state: Any, seat: int, /) -> Sequence[Advice]:
        """Return every option, best first, with the chance of winning that it loses."""

    def win_chance(self, game: Any, state: Any, seat: int, /) -> float:
        """Return a seat's chance of winning, from 0 to 1, with a tie shared."""


@runtime_checkable
class ScoreAdvisor(Protocol):
    """Judges one solitaire game by its final score, as the solution of Qwixx does."""

    def costs(self, state: Any, /) -> dict[Any, float]:
        """Return the points that each option loses, best first."""

    def expected_score(self, state: Any, /) -> float:
        """Return the mean final score."""


def percentage(chance: float) -> str:
    """Write a chance from 0 to 1. Only nothing is 0%, and only certainty is 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"
