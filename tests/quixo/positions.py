"""Boards, symmetries and a judge that several tests of Quixo share."""

import itertools

from tabletop_rules import Outcome
from tabletop_rules.quixo import PASS, Move

SYMMETRIES = list(itertools.product([False, True], repeat=3))


def turned_cell(cell, size, symmetry):
    (x, y), (swap, flip_x, flip_y) = (ord(cell[0]) - 97, int(cell[1]) - 1), symmetry
    x, y = (y, x) if swap else (x, y)
    return f"{chr(97 + (size - 1 - x if flip_x else x))}{size - y if flip_y else y + 1}"


def turned(game, state, symmetry):
    size = game.size
    names = [[f"{chr(97 + x)}{y}" for x in range(size)] for y in range(size, 0, -1)]
    cubes = {
        turned_cell(name, size, symmetry): cube
        for name, cube in zip(itertools.chain(*names), "".join(state.board), strict=True)
    }
    board = ["".join(cubes[name] for name in row) for row in names]
    return game.load_state(game.dump_state(state) | {"board": board})


def turned_move(game, move, symmetry):
    if move is PASS:
        return move
    take, put = (turned_cell(cell, game.size, symmetry) for cell in (move.take, move.put))
    return Move(take, put, move.partner)


def corners(position):
    if all(position.state.owner(cell) == position.mover for cell in ("a1", "c3")):
        return Outcome(winners=position.team, reason=f"corners of {position.seating.symbols}")
    return None


BLOCKED = ("32322", "2...0", "21..2", "3...3", "32330")
