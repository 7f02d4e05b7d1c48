"""What a bot reads from a game and its states."""

import random

import pytest

from tabletop_rules import playout
from tabletop_rules.quixo import Quixo, Seating
from tests.helpers import play


def cells_in(game, bitboard):
    return [cell for bit, cell in enumerate(game.cells) if bitboard >> bit & 1]


@pytest.mark.parametrize("symbols", ["XO", "XOZ", "XOX", "XOXO"])
def test_bitboards_hold_each_seats_cubes(symbols):
    game = Quixo(seating=Seating(symbols, blank_first_round=True))
    state = playout(game, random.Random(1), max_moves=25)
    assert [cells_in(game, cubes) for cubes in state.bitboards] == [
        [cell for cell in game.cells if state.owner(cell) == seat] for seat in range(game.players)
    ]


def test_the_lines_are_rows_then_columns_then_diagonals():
    game = Quixo(size=3)
    lines = " ".join("".join(cells_in(game, line)) for line in game.line_bitboards)
    assert lines == "a1b1c1 a2b2c2 a3b3c3 a1a2a3 b1b2b3 c1c2c3 a1b2c3 c1b2a3"


def test_a_states_counts():
    game = Quixo(move_limit=9, seating=Seating(blank_first_round=True))
    state = play(game, game.initial_state(), "a1-e1")
    assert (state.moves, state.blank_turns) == (1, 1)
    assert play(Quixo(), Quixo().initial_state(), "a1-e1").moves == 0


@pytest.mark.parametrize("name", ["turn", "moves", "blank_turns", "bitboards", "board", "lines"])
def test_a_state_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(Quixo().initial_state(), name, 0)
