"""The rules of Quixo as compiled functions, and a kernel that plays random games.

A board is three bitboards (integers with one bit per cell), from the viewpoint of the seat to move.
`mine` holds the cubes of that seat's side, and `theirs` the other side's. In a team game, `later`
holds the cubes whose dot points at a team's second seat, which is seat 2 or 3.
"""

from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.runtime.compiled import (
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

# A move is a record rather than an array row, because Numba does not reference-count records.
MOVE = np.dtype(
    [
        ("taken", np.uint64),  # `taken`, `pushed_in`, `slid` and `kept` are bitboards.
        ("pushed_in", np.uint64),
        ("slid", np.uint64),
        ("kept", np.uint64),
        ("rotation", np.uint64),  # The `by` argument of `rotated` that slides the cubes one cell.
        ("to_partner", np.uint64),
    ],
    align=True,
)
NOBODY = -1


class Lines(NamedTuple):
    """The bitmasks and shifts with which `has_line` detects a complete line."""

    row_starts: Any
    row_ends: Any
    diagonal: Any
    antidiagonal: Any
    # Right shifts with which `has_line` ANDs all the cells of each column into its first cell.
    fold_1: Any
    fold_2: Any
    fold_3: Any


class Board(NamedTuple):
    """The three bitboards from the viewpoint of `seat`, which is the seat to move."""

    mine: Any
    theirs: Any
    later: Any
    seat: int


def board_of(state: QuixoState) -> Board:
    """Convert a `QuixoState` to a `Board`."""
    owned, side = state.bitboards, state.turn % 2
    mine, theirs, later = sum(owned[side::2]), sum(owned[1 - side :: 2]), sum(owned[2:])
    return Board(U64(mine), U64(theirs), U64(later), state.turn)


class Start(NamedTuple):
    """The state at which playouts begin."""

    board: Board
    blank_turns: int
    moves_left: int


def lines_of(game: Quixo) -> Lines:
    """Return the `Lines` for the game's board size."""
    size, lines = game.size, game.line_bitboards
    folds, covered = [], 1
    for _ in range(3):
        reach = min(covered, size - covered)
        folds.append(reach * size)
        covered += reach
    columns, diagonals = lines[size : 2 * size], lines[2 * size :]
    return Lines(*map(U64, (columns[0], columns[-1], *diagonals, *folds)))


def moves_of(game: Quixo) -> Array:
    """Return the game's moves as an array of `MOVE` records, indexed by action id."""
    actions = map(game.decode_action, range(game.action_count))
    rows = [_fields_of(game, action) for action in actions if isinstance(action, Move)]
    return np.array(rows, dtype=MOVE)


def ring_of(moves: Array) -> Any:
    """Return a bitboard of the cells on the edge of the board (the "ring")."""
    return np.bitwise_or.reduce(moves["taken"])


def _fields_of(game: Quixo, move: Move) -> tuple[int, ...]:
    """Return the field values of the `MOVE` record for `move`."""
    take, put = game.cells.index(move.take), game.cells.index(move.put)
    stride = 1 if take // game.size == put // game.size else game.size
    step = stride if take > put else -stride
    slid = sum(1 << cell for cell in range(put, take, step))
    everything = (1 << len(game.cells)) - 1
    kept = everything & ~(slid | 1 << take)
    return 1 << take, 1 << put, slid, kept, step % 64, move.partner


def arguments(game: Quixo, state: QuixoState) -> tuple[Any, ...]:
    """Return the first four arguments of `play`, for games that start from `state`."""
    endless = np.iinfo(np.int32).max
    left = endless if game.move_limit is None else min(game.move_limit - state.moves, endless)
    start = Start(board_of(state), state.blank_turns, left)
    moves = moves_of(game)
    # Numba compiles out branches on a `None` argument, so team logic costs two players nothing.
    return moves, lines_of(game), ring_of(moves) if game.players > 2 else None, start


@inlined
def rotated(cubes: Any, by: Any) -> Any:
    """Rotate 64 bits left by `by`. A rotation can replace a shift in either direction."""
    return cubes << (by & U64(63)) | cubes >> (U64(64) - by & U64(63))


@inlined
def has_line(cubes: Any, lines: Lines) -> Any:
    """Return whether the bitboard `cubes` fills a row, a column or a diagonal."""
    # Adding 1 at a row's first bit carries into its last bit only if all earlier bits are set.
    rows = ((cubes & ~lines.row_ends) + lines.row_starts) & cubes & lines.row_ends
    columns = cubes & cubes >> lines.fold_1
    columns &= columns >> lines.fold_2
    columns &= columns >> lines.fold_3
    return (
        (rows | columns != U64(0))
        | (cubes & lines.diagonal == lines.diagonal)
        | (cubes & lines.antidiagonal == lines.antidiagonal)
    )


@inlined
def is_later(seat: Any) -> Any:
    """Return whether `seat`, taken modulo 4, is its team's second seat: seat 2 or 3."""
    return seat & 2 != 0


@inlined
def barred_cubes(
    mine: Any, theirs: Any, later: Any, seat: Any, only_blanks: Any, has_teams: Any
) -> Any:
    """Return a bitboard of the cubes that the seat to move may not take."""
    barred = theirs | (mine if only_blanks else U64(0))
    if has_teams:
        barred |= mine & (~later if is_later(seat) else later)
    return barred


@inlined
def may_take(cube: Any, barred: Any) -> Any:
    """Return whether an edge cube may be taken. If so, every move that takes it is legal."""
    return cube & barred == 0


@inlined
def legal_move_count(moves: Array, barred: Any) -> int:
    """Return how many moves are legal."""
    count = 0
    for move in range(len(moves)):
        count += may_take(moves[move].taken, barred)
    return count


@inlined
def must_pass(ring: Any, barred: Any) -> Any:
    """Return whether no cube on the edge may be taken."""
    return ring & ~barred == 0


@inlined
def pushed(
    move: Any, mine: Any, theirs: Any, later: Any, seat: Any, has_teams: Any
) -> tuple[Any, Any, Any]:
    """Return `(mine, theirs, later)` after a legal `move`, still from the mover's viewpoint."""
    slid, kept, by = move.slid, move.kept, move.rotation
    new_mine = mine & kept | rotated(mine & slid, by) | move.pushed_in
    new_theirs = theirs & kept | rotated(theirs & slid, by)
    new_later = later
    if has_teams:
        points_at_later = U64(is_later(seat)) ^ move.to_partner
        new_later = later & kept | rotated(later & slid, by) | move.pushed_in * points_at_later
    return new_mine, new_theirs, new_later


@inlined
def pulled_back(move: Any, cubes: Any) -> Any:
    """Undo `move` on the bitboard `cubes`. The cube that the move took is omitted."""
    back = U64(64) - move.rotation
    return cubes & move.kept | rotated(cubes, back) & move.slid


@inlined
def winning_side(mine: Any, theirs: Any, seat: Any, lines: Lines) -> Any:
    """Return the side (0 or 1) that has won after a move by `seat`, or else `NOBODY`."""
    if has_line(theirs, lines) | has_line(mine, lines):
        return (seat + has_line(theirs, lines)) & 1
    return NOBODY


@inlined
def cubes_of(owner: Any, mine: Any, theirs: Any, later: Any, seat: Any) -> Any:
    """Return the cubes of the seat `owner`, given bitboards from the viewpoint of `seat`."""
    side = theirs if (owner ^ seat) & 1 else mine
    return side & (later if is_later(owner) else ~later)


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
    """Play `len(lengths)` random games from `start`, and fill `lengths` and `winners`.

    If `log` is not `None`, each of its rows receives as many of a game's action ids as fit.
    """
    players, count = winners.shape[1], len(moves)
    has_teams = team_ring is not None
    for game in range(len(lengths)):
        counter = first_counter(seed, first + game)
        # Generate random bits one attempt early, so they are ready after a mispredicted branch.
        bits = scramble(counter)
        mine, theirs, later, first_seat = start.board
        length, winner = 0, NOBODY
        while length < start.moves_left:
            seat = first_seat + length
            barred = barred_cubes(mine, theirs, later, seat, length < start.blank_turns, has_teams)
            # Two players never pass: an opponent who owned the whole edge would already have won.
            passes = False
            if team_ring is not None:
                passes = must_pass(team_ring, barred)

            move = U64(count)
            while not passes:
                counter += STEP
                move, bits = below(bits, count), scramble(counter)
                if may_take(moves[move].taken, barred):
                    mine, theirs, later = pushed(moves[move], mine, theirs, later, seat, has_teams)
                    break
            if log is not None and length < log.shape[1]:
                log[game, length] = move

            length += 1
            winner = winning_side(mine, theirs, seat, lines)
            if winner != NOBODY:
                break
            mine, theirs = theirs, mine
        lengths[game] = length
        for seat in range(players):
            winners[game, seat] = seat & 1 == winner
