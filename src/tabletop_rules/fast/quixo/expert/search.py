"""A compiled alpha-beta search for Quixo, with a transposition table.

The search uses an explicit stack of frames instead of recursion. This lets Numba cache the compiled
code, and lets the search pause at any position so that the caller can check the clock.

Scores are from the viewpoint of the side to move. A ply is a number of moves from the root, and a
win at ply n scores `WIN - n`. Unpromising moves are searched less deeply but never skipped, so
every win or loss that the search reports is proved.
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
DECIDED = 29_000  # A score above DECIDED is a proved win, and below -DECIDED a proved loss.
INFINITY = 31_000
UNFINISHED = 32_000
MAX_DEPTH = 60

_MOVE_BITS = 8
_MOVE_SLOTS = 1 << _MOVE_BITS
_NO_MOVE = _MOVE_SLOTS - 1
_TABLE_SIZE = 1 << 17
_DRAWN_SIZE = 1 << 12
_NO_LIMIT = 1 << 30

# The stages of searching one move, cheapest first. A move advances to the next stage only if its
# score suggests that it beats the best move so far.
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
        ("best_move", np.int64),  # The next position at this ply tries this move first.
        ("stage", np.int64),
        ("tried", np.int64),
        ("count", np.int64),
        ("queue", np.int32, (_MOVE_SLOTS,)),  # Entries are priority << _MOVE_BITS | action id.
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
        ("moves", MOVE, (_MOVE_SLOTS,)),  # Indexed by action id. The pass has the highest id.
        ("pass_id", np.int64),
        ("lines", [(name, np.uint64) for name in Lines._fields]),
        ("ring", np.uint64),
        ("players", np.int64),
        ("counts_repetitions", np.bool_),
        ("seat", np.int64),  # `seat`, `blank_turns` and `moves_left` describe the root position.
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
    """Return a record with the network, tables and stack for one search from `root`."""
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
    search["moves_left"] = _NO_LIMIT if limit is None else min(limit - root.moves, _NO_LIMIT)
    return search


@inlined
def _key_of(mine: Any, theirs: Any, later: Any, seat: Any) -> Any:
    return scramble(scramble(scramble(mine + STEP) + theirs) + later) + U64(seat) * STEP


@inlined
def _drawn_slot(search: Any, key: Any) -> Any:
    """Return the index of `key` in the hash set `search.drawn`, or of the empty slot for it."""
    slot = key % U64(_DRAWN_SIZE)
    while search.drawn[slot] != U64(0) and search.drawn[slot] != key:
        slot = (slot + U64(1)) % U64(_DRAWN_SIZE)
    return slot


@kernel
def add_drawn(search: Any, mine: Any, theirs: Any, later: Any, seat: int) -> None:
    """Make the search score the given position as a draw whenever it is reached."""
    # Lookups in a full hash set would never end, so extra positions are dropped. A root move to
    # a dropped position still scores as a draw, because `Analysis` asks the game for its outcome.
    if search.drawn_count < _DRAWN_SIZE // 2:
        key = _key_of(mine, theirs, later, seat)
        search.drawn[_drawn_slot(search, key)] = key
        search.drawn_count += 1


@inlined
def _seat_at(search: Any, ply: Any) -> Any:
    return (search.seat + ply) & (search.players - 1)


@inlined
def _shift_score(score: Any, plies: Any) -> Any:
    """Return `score` with its win or loss `plies` moves sooner. Other scores are unchanged.

    The search counts plies from the root, but the transposition table counts them from the stored
    position.
    """
    return score + plies * ((score > DECIDED) - (score < -DECIDED))


@kernel
def _score_moves(search: Any, ply: int, table_move: Any) -> None:
    """Score the position after each legal move, without searching any deeper.

    Moves that need a deeper search go into the frame's queue. The others update `frame.best`.
    """
    frame, seat, lines = search.frames[ply], _seat_at(search, ply), search.lines
    has_teams, is_last = search.players > 2, ply + 1 >= search.moves_left
    only_blanks = ply < search.blank_turns
    barred = barred_cubes(frame.mine, frame.theirs, frame.later, seat, only_blanks, has_teams)
    passes = must_pass(search.ring, barred)
    # In a team game, a cube's dot says which partner may take it. That affects only repetitions
    # and the team's next move, two plies later. If neither applies, search just one direction.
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
                priority = INFINITY if move_id == table_move else score
                frame.queue[frame.count] = priority << _MOVE_BITS | move_id
                frame.count += 1
                continue
        if score > frame.best:
            frame.best, frame.best_move = score, move_id
            if score >= frame.beta:
                frame.count = 0
                return


@kernel
def _enter_frame(search: Any, ply: int) -> int:
    """Start searching the frame at `ply`. Return its score, or UNFINISHED if moves were queued."""
    frame = search.frames[ply]
    key = _key_of(frame.mine, frame.theirs, frame.later, _seat_at(search, ply))
    if search.drawn[_drawn_slot(search, key)] == key:
        return 0
    if WIN - ply - 1 <= frame.alpha:  # Even an immediate win cannot beat alpha.
        return WIN - ply - 1

    # In the first round, or near the move limit, a board's score depends on its ply too.
    if ply < search.blank_turns or search.moves_left <= 2 * MAX_DEPTH:
        key = scramble(key + U64(ply))
    frame.key = key
    table_move = np.int64(_NO_MOVE)
    if frame.depth > 1:
        entry = search.table[key % U64(_TABLE_SIZE)]
        if entry.key == key:
            lower, upper = _shift_score(entry.lower, -ply), _shift_score(entry.upper, -ply)
            if entry.depth >= frame.depth and ply > 0:  # The root also needs its best move.
                if lower >= frame.beta or lower == upper:
                    return int(lower)
                if upper <= frame.alpha:
                    return int(upper)
            table_move = np.int64(entry.move)

    frame.best, frame.count, frame.tried = -INFINITY, 0, 0
    _score_moves(search, ply, table_move)
    if frame.count == 0:
        return int(frame.best)
    _take_next_move(frame)
    return UNFINISHED


@kernel
def _take_next_move(frame: Any) -> None:
    """Swap the most promising untried move to the front of the queue, and set `frame.stage`."""
    queue, head = frame.queue, frame.tried
    best, priority = head, queue[head]
    for place in range(head + 1, frame.count):
        if queue[place] > priority:
            best, priority = place, queue[place]
    queue[best], queue[head] = queue[head], priority
    frame.stage = _FULL_WINDOW if head == 0 else _REDUCED if _reduction(frame) else _NULL_WINDOW


@inlined
def _reduction(frame: Any) -> Any:
    """Return the plies to cut from the current move's first search (late move reduction)."""
    lateness = (frame.tried >= 3) + (frame.tried >= 8)
    return min(lateness, frame.depth - 2)


@pasted
def _descend(search: Any, ply: Any) -> None:
    """Set up the frame at `ply + 1` with the position after the current move."""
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
def _record_score(search: Any, ply: int, score: int) -> int:
    """Record the current move's score. Return the frame's score if it is done, or UNFINISHED."""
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

    entry, stored = search.table[frame.key % U64(_TABLE_SIZE)], _shift_score(frame.best, ply)
    entry.key, entry.depth = frame.key, frame.depth
    entry.lower = stored if frame.best > frame.alpha else -INFINITY
    entry.upper = stored if frame.best < frame.beta else INFINITY
    entry.move = frame.best_move if frame.best > frame.alpha else _NO_MOVE
    return int(frame.best)


@kernel
def begin(
    search: Any, ply: int, mine: Any, theirs: Any, later: Any, depth: int, alpha: int, beta: int
) -> None:
    """Set up a search of an unfinished board at `ply`, for `go_on` to run. Requires depth >= 1."""
    frame = search.frames[ply]
    frame.mine, frame.theirs, frame.later = mine, theirs, later
    frame.depth, frame.alpha, frame.beta = depth, alpha, beta
    search.first_ply = search.ply = ply


@kernel
def go_on(search: Any, nodes: int) -> int:
    """Search about `nodes` more positions. Return the board's score if done, or UNFINISHED."""
    ply, stop_at = search.ply, search.nodes + nodes
    while search.nodes < stop_at:
        search.nodes += 1
        score = _enter_frame(search, ply)
        while score != UNFINISHED:
            if ply == search.first_ply:
                return score
            ply -= 1
            score = _record_score(search, ply, -score)
        _descend(search, ply)
        ply += 1
    search.ply = ply
    return UNFINISHED
