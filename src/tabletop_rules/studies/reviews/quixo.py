"""Converts the values of `QuixoBot`'s alpha-beta search into chances of winning."""

import functools
import math
from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import payoff, traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.quixo import QuixoBot, action_values, reason_for
from tabletop_rules.players.ranking import Advice
from tabletop_rules.quixo import Quixo, QuixoAction, QuixoState

# The worth of having the move, as a fraction of a full line's. A lead of one full line multiplies
# the odds of winning by e. Both figures were fitted to games between QuixoBots, on 3x3 to 5x5.
_TEMPO = 0.2


class AlphaBetaAdvisor:
    """Rates any game of Quixo, with its rules, in chances of winning."""

    def __init__(self, game: Game[Any, Any], bot: QuixoBot) -> None:
        if not isinstance(game, Quixo):
            raise UnsupportedError(f"QuixoBot judges only Quixo, not {brief(game)}.")
        self._game, self._bot, self._teams = game, bot, traits_of(game).teams
        # A review asks for the prospects of a position, and then for the ranking of its options.
        self._chances = functools.lru_cache(maxsize=1)(self._search)

    def rank(self, state: QuixoState, seat: int) -> list[Advice]:
        """Return the options of the seat to move, best first."""
        chances = self._chances(state)
        best = max(chances.values())
        return [
            Advice(action, best - chances[action], reason_for(self._game, state, action))
            for action in sorted(chances, key=lambda action: -chances[action])
        ]

    def prospects(self, state: QuixoState) -> tuple[float, ...]:
        """Return each seat's chance. The teams that are not to move share theirs evenly."""
        seats = range(self._game.players)
        if (outcome := self._game.outcome(state)) is not None:
            return tuple(payoff(outcome, seat, self._teams) for seat in seats)
        own, team = max(self._chances(state).values()), self._game.seating.team(state.turn)
        return tuple(own if seat in team else (1 - own) / (len(self._teams) - 1) for seat in seats)

    def _search(self, state: QuixoState) -> dict[QuixoAction, float]:
        values = action_values(self._bot, self._game, state, state.turn)
        rivals, full_line = len(self._teams) - 1, 2**self._game.size
        return {
            action: 1 / (1 + rivals * math.exp(-lead / full_line - _TEMPO))
            for action, lead in values.items()
        }
