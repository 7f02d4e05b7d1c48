"""What a tree search plays for, and how it weighs trying against repeating."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from tabletop_rules.core.protocols import Outcome

_EXPLORATION = 0.7


class Tried(Protocol):
    """An action that a search has tried at least once."""

    visits: int
    total: float


T = TypeVar("T", bound=Tried)


class Payoffs:
    """The rewards of one search: 1 for a win, or in solitaire the score."""

    def __init__(self, players: int) -> None:
        self._players = players
        # Scores span more than 0 to 1, so exploration grows with the span seen so far.
        self._low, self._high = 0.0, 1.0

    def rewards(self, outcome: Outcome | None) -> Sequence[float]:
        """Return each seat's reward. A game that was cut off counts as a draw."""
        if self._players == 1 and outcome is not None and outcome.scores is not None:
            score = outcome.scores[0]
            self._low, self._high = min(self._low, score), max(self._high, score)
            return outcome.scores
        if outcome is None or not outcome.winners:
            return [0.5] * self._players
        return [float(seat in outcome.winners) for seat in range(self._players)]

    def most_promising(self, tried: Iterable[T], visits: int) -> T:
        """Return the action with the highest upper confidence bound. `visits` are their node's."""
        reach = _EXPLORATION * (self._high - self._low) * math.sqrt(math.log(visits))
        return max(tried, key=lambda c: c.total / c.visits + reach / math.sqrt(c.visits))
