"""Quixo's observation and mask, compiled. They equal those of `Encodable`."""

from typing import Any, NamedTuple

from tabletop_rules.fast.compiled import U64, Array, inlined
from tabletop_rules.fast.quixo_kernel import cubes_of, is_legal, must_pass
from tabletop_rules.quixo import Quixo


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
    row: Array, shape: Shape, board: Any, seat: Any, played: Any, observer: Any
) -> None:
    """Fill a row with what an observer sees when `seat` is to move, after `played` moves."""
    mine, theirs, later = board
    players, area = shape.players, shape.area
    for place in range(players):
        owner = (observer + place) & (players - 1)
        cubes = cubes_of(owner, mine, theirs, later, seat)
        # Unsigned indices spare Numba the test for a negative one.
        plane = U64(place * area)
        for cell in range(U64(area)):
            row[plane + U64(cell)] = cubes >> U64(cell) & U64(1) != 0
        row[players * area + place] = owner == seat
    row[-2] = max(shape.first_round - played, 0) / players
    row[-1] = played / shape.move_limit


@inlined
def write_mask(row: Array, moves: Array, ring: Any, barred: Any) -> None:
    """Fill a row with whether each action id is legal. The last is the pass."""
    for move in range(len(moves)):
        row[move] = is_legal(moves, move, barred)
    row[-1] = must_pass(ring, barred)
