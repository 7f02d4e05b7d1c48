"""Quixo's observation and mask, compiled. They equal those of `Encodable`."""

from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.quixo.kernel import cubes_of, may_take, must_pass
from tabletop_rules.fast.runtime.compiled import U64, Array, inlined
from tabletop_rules.quixo import Quixo

_BITS_OF_BYTE = np.array([[byte >> bit & 1 for bit in range(8)] for byte in range(256)], np.float32)


class Shape(NamedTuple):
    """What an observation depends on, besides the board."""

    players: int
    area: int
    first_round: int  # How many turns at the start may take only blanks.
    move_limit: float  # Infinite if there is none.


def shape_of(game: Quixo) -> Shape:
    """Read what a game's observations depend on."""
    # A limit beyond the largest float is as good as none.
    limited = game.move_limit is not None and game.move_limit.bit_length() < 1000
    move_limit = float(game.move_limit or 0) if limited else float("inf")
    return Shape(game.players, len(game.cells), game.initial_state().blank_turns, move_limit)


@inlined
def write_observation(
    rows: Array, index: int, shape: Shape, board: Any, seat: Any, played: Any, observer: Any
) -> None:
    """Fill a row with what an observer sees when `seat` is to move, after `played` moves."""
    mine, theirs, later = board
    players, area = shape.players, shape.area
    for place in range(players):
        owner = (observer + place) & (players - 1)
        cubes = cubes_of(owner, mine, theirs, later, seat)
        # Eight cells at a time, of which the last eight may overlap those before. Unsigned
        # indices spare Numba the test for a negative one.
        for cell in range(0, area, 8):
            first = U64(min(cell, area - 8))
            byte, column = cubes >> first & U64(255), U64(place * area) + first
            for bit in range(8):
                rows[index, column + U64(bit)] = _BITS_OF_BYTE[byte, bit]
        rows[index, U64(players * area + place)] = owner == seat
    rows[index, -2] = max(shape.first_round - played, 0) / players
    rows[index, -1] = played / shape.move_limit


@inlined
def write_mask(rows: Array, index: int, taken: Array, ring: Any, barred: Any) -> None:
    """Fill a row with whether each action id is legal, given the cube that each move takes."""
    for move in range(len(taken)):
        rows[index, move] = may_take(taken[move], barred)
    rows[index, -1] = must_pass(ring, barred)
