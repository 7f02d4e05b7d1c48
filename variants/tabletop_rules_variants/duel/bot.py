"""A simple bot that searches to the end of its own turn."""

import random
from typing import Any

import attrs

from tabletop_rules import authoring
from tabletop_rules.qwixx import CLASSIC, Phase, QwixxAction, row_points
from tabletop_rules_variants.duel import turn
from tabletop_rules_variants.duel.model import PENALTY_POINTS, PLACES, ROWS, Board, DuelState
from tabletop_rules_variants.duel.turn import choices

WIN = 1000
TOKENS_PER_FREE_CELL = 0.25
"""The tokens a player is expected to add to a row, per cell right of their last token there."""


@attrs.frozen
class DuelBot:
    """Maximizes its estimated lead at the end of its turn, counting free cells as future points."""

    def choose(self, game: Any, state: DuelState, seat: int, rng: random.Random, /) -> QwixxAction:
        """Return the best action for the active seat. `rng` is not used."""
        actor = game.to_act(state)
        if actor != seat or state.dice is None:
            raise authoring.out_of_turn_error(seat, () if actor is None else (actor,))
        return max(choices(state), key=lambda action: _lead(turn.play(state, action), seat))


def _lead(state: DuelState, seat: int) -> float:
    """Estimate `seat`'s winning margin, assuming that it makes the best choices this turn."""
    if state.phase is Phase.COLOR:
        return max(_lead(turn.play(state, action), seat) for action in choices(state))
    if state.phase is Phase.OVER:
        return WIN * (state.board.score(seat) - state.board.score(1 - seat))
    return _estimated_score(state.board, seat) - _estimated_score(state.board, 1 - seat)


def _estimated_score(board: Board, seat: int) -> float:
    """Estimate a seat's final score."""
    points: float = PENALTY_POINTS * board.penalties.count(seat)
    closed_rows = board.closed_rows
    for row in ROWS:
        last = board.front(row, seat)
        passed = PLACES[last][1] + 1 if last else 0
        free = 0 if row in closed_rows else len(CLASSIC.cells[row]) - passed
        whole, part = divmod(board.tokens_in(row, seat) + TOKENS_PER_FREE_CELL * free, 1)
        points += row_points(int(whole)) + part * (whole + 1)
    return points
