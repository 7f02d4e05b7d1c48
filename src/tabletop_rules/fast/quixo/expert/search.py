"""Alpha-beta search for Quixo, compiled, with a transposition table.

It keeps its own stack of frames, and does not recurse. So Numba can cache it, and it can stop at
any position for a look at the clock, and then go on.

A score is for the side that is to move. A ply is a move counted from the root, and a win at some
ply scores WIN less that ply. Moves that look poor are searched less deeply but never left out, so
every win or loss that the search reports is certain.
"""

import functools
from typing import Any

import numpy as np

from tabletop_rules.fast.quixo.expert.network import NETWORK, score_of
from tabletop_rules.fast.quixo.kernel import (
    MOVE,
    Lines,
    barred_cubes,
    has_line,
    lines_of,
    may_take,
    moves_of,
    must_pass,
    pushed,
    ring_of,
)
from tabletop_rules.fast.runtime.compiled import STEP, U64, Array, inlined, kernel, pasted, scramble
from tabletop_rules.quixo import Quixo, QuixoState, Seating

WIN = 30_000
DECIDED = 29_000  # Scores beyond this are wins and losses.
INFINITY = 31_000
UNFINISHED = 32_000
MAX_DEPTH = 60

_MOVE_BITS = 8
_MOVE_SLOTS = 1 << _MOVE_BITS
_NO_MOVE = _MOVE_SLOTS - 1
_TABLE_SIZE = 1 << 17
_DRAWN_SIZE = 1 << 12
_NEVER = 1 << 30

# How the current move is being searched. Each way is tried only if the one before promised a gain.
_REDUCED, _NULL_WINDOW, _FULL_WINDOW = range(3)

_ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("lower", np.int16),
        ("upper", np.int16),
        ("depth", np.int16),
        ("move", np.int16),
    ],
    align=True,
)
_FRAME = np.dtype(
    [
        ("mine", np.uint64),
        ("theirs", np.uint64),
        ("later", np.uint64),
        ("key", np.uint64),
        ("depth", np.int64),
        ("alpha", np.int64),
        ("beta", np.int64),
        ("best", np.int64),
        ("best_move", np.int64),  # It stays for the next position at this ply to try first.
        ("stage", np.int64),
        ("tried", np.int64),
        ("count", np.int64),
        ("queue", np.int32, (_MOVE_SLOTS,)),  # A move's first score, above its id's bits.
    ],
    align=True,
)
_SEARCH = np.dtype(
    [
        ("network", NETWORK),
        ("table", _ENTRY, (_TABLE_SIZE,)),
        ("frames", _FRAME, (MAX_DEPTH + 2,)),
        ("drawn", np.uint64, (_DRAWN_SIZE,)),  # A hash set of the keys of drawn positions.
        ("drawn_count", np.int64),
        ("moves", MOVE, (_MOVE_SLOTS,)),  # By action id, so the pass follows the moves.
        ("pass_id", np.int64),
        ("lines", [(name, np.uint64) for name in Lines._fields]),
        ("ring", np.uint64),
        ("players", np.int64),
        ("counts_repetitions", np.bool_),
        ("seat", np.int64),  # This and the next two are the root's.
        ("blank_turns", np.int64),
        ("moves_left", np.int64),
        ("first_ply", np.int64),
        ("ply", np.int64),
        ("nodes", np.int64),
    ],
    align=True,
)


@functools.cache
def _moves_of(size: int, seating: Seating) -> Array:
    return moves_of(Quixo(size=size, seating=seating))


def new_search(game: Quixo, root: QuixoState, network: Array) -> Any:
    """Return all that a search from one state works with."""
    search = np.zeros(1, _SEARCH)[0]
    moves = _moves_of(game.size, game.seating)
    search["network"] = network[0]
    search["moves"][: len(moves)] = moves
    search["moves"]["kept"][len(moves)] = ~U64(0)
    search["pass_id"], search["ring"] = len(moves), ring_of(moves)
    search["lines"] = tuple(lines_of(game))
    search["players"], search["seat"] = game.players, root.turn
    search["counts_repetitions"] = game.repetitions is not None
    search["blank_turns"] = root.blank_turns
    limit = game.move_limit
    search["moves_left"] = _NEVER if limit is None else min(limit - root.moves, _NEVER)
    return search


@inlined
def _key_of(mine: Any, theirs: Any, later: Any, seat: Any) -> Any:
    return scramble(scramble(scramble(mine + STEP) + theirs) + later) + U64(seat) * STEP


@inlined
def _drawn_slot(search: Any, key: Any) -> Any:
    """Return where a key is in the set of drawn positions, or else the free place for it."""
    slot = key % U64(_DRAWN_SIZE)
    while search.drawn[slot] != U64(0) and search.drawn[slot] != key:
        slot = (slot + U64(1)) % U64(_DRAWN_SIZE)
    return slot


@kernel
def add_drawn(search: Any, mine: Any, theirs: Any, later: Any, seat: int) -> None:
    """Have the search count it as a draw to reach a board."""
    # A full set would make lookups loop. A board that is left out is still a draw at the root.
    if search.drawn_count < _DRAWN_SIZE // 2:
        key = _key_of(mine, theirs, later, seat)
        search.drawn[_drawn_slot(search, key)] = key
        search.drawn_count += 1


@inlined
def _seat_at(search: Any, ply: Any) -> Any:
    return (search.seat + ply) & (search.players - 1)


@inlined
def _moved_by(score: Any, plies: Any) -> Any:
    """Bring a win or a loss some plies nearer. The table counts them from its own position."""
    return score + plies * ((score > DECIDED) - (score < -DECIDED))


@kernel
def _look_at_moves(search: Any, ply: int, table_move: Any) -> None:
    """Score each move by the board that it leaves. Queue it, unless that is its final score."""
    frame, seat, lines = search.frames[ply], _seat_at(search, ply), search.lines
    has_teams, is_last = search.players > 2, ply + 1 >= search.moves_left
    only_blanks = ply < search.blank_turns
    barred = barred_cubes(frame.mine, frame.theirs, frame.later, seat, only_blanks, has_teams)
    passes = must_pass(search.ring, barred)
    # Where a dot points matters only at the team's next move, two plies on, or to repetitions.
    # Otherwise the two ways to point it score the same, and one is enough.
    dots_matter = frame.depth > 2 or search.counts_repetitions
    last_best = frame.best_move if frame.best_move < search.pass_id else 0
    first_move = search.pass_id if passes else last_best

    for place in range(1 if passes else search.pass_id):
        move_id = first_move if place == 0 else 0 if place == first_move else place
        move = search.moves[move_id]
        if not may_take(move.taken, barred) or (move.to_partner and not dots_matter):
            continue
        search.nodes += 1
        mine, theirs, _ = pushed(move, frame.mine, frame.theirs, frame.later, seat, False)
        if has_line(theirs, lines):
            score = ply + 1 - WIN
        elif has_line(mine, lines):
            frame.best, frame.best_move, frame.count = WIN - ply - 1, move_id, 0
            return
        elif is_last:
            score = 0
        else:
            score = -score_of(search.network, theirs, mine)
            if frame.depth > 1:
                promise = INFINITY if move_id == table_move else score
                frame.queue[frame.count] = promise << _MOVE_BITS | move_id
                frame.count += 1
                continue
        if score > frame.best:
            frame.best, frame.best_move = score, move_id
            if score >= frame.beta:
                frame.count = 0
                return


@kernel
def _open(search: Any, ply: int) -> int:
    """Start on a frame's position. Return its score, or UNFINISHED if it has moves to search."""
    frame = search.frames[ply]
    key = _key_of(frame.mine, frame.theirs, frame.later, _seat_at(search, ply))
    if search.drawn[_drawn_slot(search, key)] == key:
        return 0
    if WIN - ply - 1 <= frame.alpha:  # Even a win at once would come too late.
        return WIN - ply - 1

    # In the first round, or near the move limit, a board's score depends on its ply too.
    if ply < search.blank_turns or search.moves_left <= 2 * MAX_DEPTH:
        key = scramble(key + U64(ply))
    frame.key = key
    table_move = np.int64(_NO_MOVE)
    if frame.depth > 1:
        entry = search.table[key % U64(_TABLE_SIZE)]
        if entry.key == key:
            lower, upper = _moved_by(entry.lower, -ply), _moved_by(entry.upper, -ply)
            if entry.depth >= frame.depth and ply > 0:  # The root must find its move too.
                if lower >= frame.beta or lower == upper:
                    return int(lower)
                if upper <= frame.alpha:
                    return int(upper)
            table_move = np.int64(entry.move)

    frame.best, frame.count, frame.tried = -INFINITY, 0, 0
    _look_at_moves(search, ply, table_move)
    if frame.count == 0:
        return int(frame.best)
    _take_next_move(frame)
    return UNFINISHED


@kernel
def _take_next_move(frame: Any) -> None:
    """Bring the most promising move that is left to the head of the queue."""
    queue, head = frame.queue, frame.tried
    best, promise = head, queue[head]
    for place in range(head + 1, frame.count):
        if queue[place] > promise:
            best, promise = place, queue[place]
    queue[best], queue[head] = queue[head], promise
    frame.stage = _FULL_WINDOW if head == 0 else _REDUCED if _reduction(frame) else _NULL_WINDOW


@inlined
def _reduction(frame: Any) -> Any:
    """Return how much less deeply a move is first searched, for being late in the order."""
    lateness = (frame.tried >= 3) + (frame.tried >= 8)
    return min(lateness, frame.depth - 2)


@pasted
def _descend(search: Any, ply: Any) -> None:
    """Set up the next frame for the current move."""
    frame, child = search.frames[ply], search.frames[ply + 1]
    move = search.moves[frame.queue[frame.tried] % _MOVE_SLOTS]
    child.theirs, child.mine, child.later = pushed(
        move, frame.mine, frame.theirs, frame.later, _seat_at(search, ply), search.players > 2
    )
    alpha = max(frame.alpha, frame.best)
    child.depth = frame.depth - 1 - (_reduction(frame) if frame.stage == _REDUCED else 0)
    child.alpha = -frame.beta if frame.stage == _FULL_WINDOW else -alpha - 1
    child.beta = -alpha


@kernel
def _note_score(search: Any, ply: int, score: int) -> int:
    """Take in the score of the current move. Return the frame's own score, or UNFINISHED."""
    frame = search.frames[ply]
    if score > max(frame.alpha, frame.best) and (
        frame.stage == _REDUCED or (frame.stage == _NULL_WINDOW and score < frame.beta)
    ):
        frame.stage += 1
        return UNFINISHED
    if score > frame.best:
        frame.best, frame.best_move = score, frame.queue[frame.tried] % _MOVE_SLOTS
    frame.tried += 1
    if frame.best < frame.beta and frame.tried < frame.count:
        _take_next_move(frame)
        return UNFINISHED

    entry, stored = search.table[frame.key % U64(_TABLE_SIZE)], _moved_by(frame.best, ply)
    entry.key, entry.depth = frame.key, frame.depth
    entry.lower = stored if frame.best > frame.alpha else -INFINITY
    entry.upper = stored if frame.best < frame.beta else INFINITY
    entry.move = frame.best_move if frame.best > frame.alpha else _NO_MOVE
    return int(frame.best)


@kernel
def begin(
    search: Any, ply: int, mine: Any, theirs: Any, later: Any, depth: int, alpha: int, beta: int
) -> None:
    """Start a search of an unfinished board at some ply. `depth` is at least 1."""
    frame = search.frames[ply]
    frame.mine, frame.theirs, frame.later = mine, theirs, later
    frame.depth, frame.alpha, frame.beta = depth, alpha, beta
    search.first_ply = search.ply = ply


@kernel
def go_on(search: Any, nodes: int) -> int:
    """Look at about so many more positions. Return the board's score, or UNFINISHED."""
    ply, stop_at = search.ply, search.nodes + nodes
    while search.nodes < stop_at:
        search.nodes += 1
        score = _open(search, ply)
        while score != UNFINISHED:
            if ply == search.first_ply:
                return score
            ply -= 1
            score = _note_score(search, ply, -score)
        _descend(search, ply)
        ply += 1
    search.ply = ply
    return UNFINISHED
