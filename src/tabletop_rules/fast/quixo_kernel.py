"""Random games of Quixo, compiled."""

from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.compiled import (
    STEP,
    U64,
    Array,
    below,
    first_counter,
    inlined,
    kernel,
    scramble,
)
from tabletop_rules.quixo import Move, Quixo, QuixoState

# The columns of the table of moves.
TAKE, PUT, SLID, KEPT, ROTATION, TO_PARTNER = range(6)


class Lines(NamedTuple):
    """A board's lines, in the form that `has_line` needs."""

    row_starts: Any
    row_ends: Any
    diagonal: Any
    antidiagonal: Any
    # Shifts that fold each column onto its first cell.
    fold_1: Any
    fold_2: Any
    fold_3: Any


class Start(NamedTuple):
    """A state, as seen by the seat that is to move."""

    mine: Any
    theirs: Any
    later: Any  # The cubes that point at the later seat of a team.
    seat: int
    blank_turns: int
    moves_left: int


def lines_of(game: Quixo) -> Lines:
    """Read a game's lines."""
    size, lines = game.size, game.line_bitboards
    folds, covered = [], 1
    for _ in range(3):
        reach = min(covered, size - covered)
        folds.append(reach * size)
        covered += reach
    columns, diagonals = lines[size : 2 * size], lines[2 * size :]
    return Lines(*map(U64, (columns[0], columns[-1], *diagonals, *folds)))


def moves_of(game: Quixo) -> Array:
    """Read a game's moves, in the order of their action ids."""
    actions = map(game.decode_action, range(game.action_count))
    rows = [_row_of(game, action) for action in actions if isinstance(action, Move)]
    return np.array(rows, dtype=np.uint64)


def _row_of(game: Quixo, move: Move) -> list[int]:
    """Return a move's row in the table of moves."""
    take, put = game.cells.index(move.take), game.cells.index(move.put)
    stride = 1 if take // game.size == put // game.size else game.size
    step = stride if take > put else -stride
    slid = sum(1 << cell for cell in range(put, take, step))
    everything = (1 << len(game.cells)) - 1
    kept = everything & ~(slid | 1 << take)
    return [1 << take, 1 << put, slid, kept, step % 64, move.partner]


def arguments(game: Quixo, state: QuixoState) -> tuple[Any, ...]:
    """Return what `play` needs to know about a game and one of its states."""
    owned, side = state.bitboards, state.turn % 2
    endless = np.iinfo(np.int32).max
    left = endless if game.move_limit is None else min(game.move_limit - state.moves, endless)
    start = Start(
        mine=U64(sum(owned[side::2])),
        theirs=U64(sum(owned[1 - side :: 2])),
        later=U64(sum(owned[2:])),
        seat=state.turn,
        blank_turns=state.blank_turns,
        moves_left=left,
    )
    moves = moves_of(game)
    ring = np.bitwise_or.reduce(moves[:, TAKE])
    # Numba drops the code behind a test for None, so two players pay nothing for teams.
    return moves, lines_of(game), ring if game.players > 2 else None, start


@inlined
def rotated(cubes: Any, by: Any) -> Any:
    """Rotate 64 bits to the left, which serves for a shift in either direction."""
    return cubes << (by & U64(63)) | cubes >> (U64(64) - by & U64(63))


@inlined
def has_line(cubes: Any, lines: Lines) -> Any:
    """Return whether some cubes fill a row, a column or a diagonal."""
    # Adding 1 at the start of a row carries to its end only if all between is full.
    rows = ((cubes & ~lines.row_ends) + lines.row_starts) & cubes & lines.row_ends
    columns = cubes & cubes >> lines.fold_1
    columns &= columns >> lines.fold_2
    columns &= columns >> lines.fold_3
    return (
        (rows | columns != U64(0))
        | (cubes & lines.diagonal == lines.diagonal)
        | (cubes & lines.antidiagonal == lines.antidiagonal)
    )


@kernel
def play(
    moves: Array,
    lines: Lines,
    team_ring: Any,
    start: Start,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: None,
    log: Array | None,
) -> None:
    """Play a game for each of `lengths`. `log`, if given, takes each game's action ids."""
    players, count = winners.shape[1], len(moves)
    for game in range(len(lengths)):
        counter = first_counter(seed, first + game)
        # Bits are drawn one try ahead, so that they are ready after a mispredicted branch.
        bits = scramble(counter)
        mine, theirs, later = start.mine, start.theirs, start.later
        length, winning_side = 0, -1
        while length < start.moves_left:
            seat = start.seat + length
            barred = theirs | (mine if length < start.blank_turns else U64(0))
            is_later = seat & 2 != 0
            must_pass = False
            if team_ring is not None:
                barred |= mine & (~later if is_later else later)
                must_pass = team_ring & ~barred == 0

            move = U64(count)
            while not must_pass:
                counter += STEP
                move, bits = below(bits, count), scramble(counter)
                if not moves[move, TAKE] & barred:
                    slid, kept, by = moves[move, SLID], moves[move, KEPT], moves[move, ROTATION]
                    mine = mine & kept | rotated(mine & slid, by) | moves[move, PUT]
                    theirs = theirs & kept | rotated(theirs & slid, by)
                    if team_ring is not None:
                        later = later & kept | rotated(later & slid, by)
                        later |= moves[move, PUT] * (U64(is_later) ^ moves[move, TO_PARTNER])
                    break
            if log is not None and length < log.shape[1]:
                log[game, length] = move

            length += 1
            if has_line(theirs, lines) | has_line(mine, lines):
                winning_side = (seat + has_line(theirs, lines)) & 1
                break
            mine, theirs = theirs, mine
        lengths[game] = length
        for seat in range(players):
            winners[game, seat] = seat & 1 == winning_side
