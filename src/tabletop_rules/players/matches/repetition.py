"""Noticing that bots go round in circles."""

import collections
from collections.abc import Hashable

from tabletop_rules.core.protocols import CHANCE, Chance

_RETURNS_TO_CUT_OFF = 5


class RepetitionWatch:
    """Counts how often each position of one game comes back. Use a new watch for each game.

    Bots that choose alike in like positions would repeat a cycle for ever. Chance may break a
    cycle, so a roll starts the count afresh.

    Args:
        start: The position before the first move, so that coming back to it counts as a return.
    """

    def __init__(self, start: Hashable = None) -> None:
        self._visits = collections.Counter[Hashable]()
        if start is not None:
            self._visit(start)

    def returned_too_often(self, actor: int | Chance, state_after: Hashable) -> bool:
        """Note a move, and return whether its position is back for the fifth time since a roll.

        Call it after every move, rolls included. The first visit to a position is not a return.
        """
        if actor is CHANCE:
            self._visits.clear()
        return self._visit(state_after) >= _RETURNS_TO_CUT_OFF

    def _visit(self, state: Hashable) -> int:
        """Count a visit, and return how many came before it."""
        try:
            earlier = self._visits[state]
        except TypeError:  # A game that breaks the law of hashable states can still be played.
            return 0
        self._visits[state] = earlier + 1
        return earlier
