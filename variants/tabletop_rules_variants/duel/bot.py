"""A small bot that looks to the end of its own turn."""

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
"""How many more tokens a row is expected to take, for each cell right of a player's own."""


@attrs.frozen
class DuelBot:
    """Plays the turn that leaves it furthest ahead, counting the room left in each row."""

    def choose(self, game: Any, state: DuelState, seat: int, rng: random.Random, /) -> QwixxAction:
        """Return the best action for the active seat. It uses no chance."""
        actor = game.to_act(state)
        if actor != seat or state.dice is None:
            raise authoring.out_of_turn_error(seat, () if actor is None else (actor,))
        return max(choices(state), key=lambda action: _lead(turn.play(state, action), seat))


def _lead(state: DuelState, seat: int) -> float:
    """Estimate by how much a seat will win, if it finishes its turn as well as it can."""
    if state.phase is Phase.COLOR:
        return max(_lead(turn.play(state, action), seat) for action in choices(state))
    if state.phase is Phase.OVER:
        return WIN * (state.board.score(seat) - state.board.score(1 - seat))
    return _prospects(state.board, seat) - _prospects(state.board, 1 - seat)


def _prospects(board: Board, seat: int) -> float:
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
