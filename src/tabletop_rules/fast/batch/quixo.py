"""The compiled engine of a batch of Quixo games."""

from typing import Any, NamedTuple

import numpy as np

from tabletop_rules.fast.batch.engine import (
    NO_ACTION,
    OWN_SEAT,
    TERMINATED,
    TRUNCATED,
    Decisions,
    Results,
    first_counters,
)
from tabletop_rules.fast.quixo.kernel import (
    NOBODY,
    Lines,
    barred_cubes,
    cubes_of,
    lines_of,
    may_take,
    moves_of,
    must_pass,
    pushed,
    ring_of,
    winning_side,
)
from tabletop_rules.fast.runtime.compiled import (
    STEP,
    U64,
    Array,
    below,
    inlined,
    kernel,
    pasted,
    scramble,
)
from tabletop_rules.fast.runtime.supported import RANDOM_BOT, Lineup
from tabletop_rules.quixo import Quixo, QuixoState

# One game of a batch: its three bitboards and its move count. A new game is all zeros.
_GAME = np.dtype(
    [("mine", np.uint64), ("theirs", np.uint64), ("later", np.uint64), ("played", np.int64)],
    align=True,
)
_BITS_OF_BYTE = np.array([[byte >> bit & 1 for bit in range(8)] for byte in range(256)], np.float32)


class Shape(NamedTuple):
    """The game settings that are needed to build an observation."""

    players: int
    area: int
    first_round: int  # The number of opening turns in which only blank cubes may be taken.
    move_limit: float  # Infinite if there is none.


def _shape_of(game: Quixo) -> Shape:
    """Return the settings of `game` that are needed to build an observation."""
    # A move limit too large for a float is treated as no limit.
    limited = game.move_limit is not None and game.move_limit.bit_length() < 1000
    move_limit = float(game.move_limit or 0) if limited else float("inf")
    return Shape(game.players, len(game.cells), game.initial_state().blank_turns, move_limit)


class Rules(NamedTuple):
    """The game settings that the kernels need. The table of moves is passed separately."""

    shape: Shape
    lines: Lines
    ring: Any
    first_player: int
    max_moves: int  # The lower of the game's limit and the batch's.


class QuixoEngine:
    """A `CompiledEngine` for two players or two teams, on a board of any size."""

    game_bytes = _GAME.itemsize

    def __init__(self, game: Quixo, max_moves: int) -> None:
        self._game, self._moves = game, moves_of(game)
        self._taken = self._moves["taken"].copy()  # Contiguous, so the mask loop vectorizes.
        self._rules = Rules(
            shape=_shape_of(game),
            lines=lines_of(game),
            ring=ring_of(self._moves),
            first_player=game.first_player,
            max_moves=min(max_moves, game.move_limit or max_moves),
        )

    def begin(self, size: int, key: Any) -> None:
        """Create `size` games, each with an empty board."""
        self._games = np.zeros(size, _GAME)
        self._finals = np.zeros(size, _GAME)
        self._counters = first_counters(size, key)

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int) -> None:
        """Write each game's seat to act, observation and action mask to `decisions`."""
        rows = (array[first:stop] for array in (self._games, *decisions))
        _observe(self._taken, self._rules, observer, *rows)

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int) -> None:
        """Play an id in each game, and restart the games that end. Quixo has no scores."""
        outputs = (results.ended, results.winners, results.observations)
        rows = (array[first:stop] for array in (self._games, self._finals, ids, *outputs))
        _step(self._moves, self._rules, observer, *rows)

    def choose(self, first: int, stop: int, lineup: Lineup, ids: Array) -> None:
        """In each game where a bot is to act, write the bot's action id to `ids`."""
        rows = (array[first:stop] for array in (self._games, self._counters, ids))
        _choose(self._moves, self._rules, lineup.kinds, *rows)

    def restart(self, first: int, stop: int, chosen: Array) -> None:
        """Restart each game for which `chosen` is true."""
        self._games[first:stop][chosen[first:stop]] = 0

    def state(self, index: int) -> QuixoState:
        """Return game `index` as a `QuixoState`."""
        return self._to_state(self._games, index)

    def final_state(self, index: int) -> QuixoState:
        """Return the final state of the last game that ended at `index`."""
        return self._to_state(self._finals, index)

    def _to_state(self, games: Array, index: int) -> QuixoState:
        game = self._game
        seat, owned = _seat_and_cubes(self._rules, games, index)
        played = int(games[index]["played"])
        symbols = game.seating.symbols if game.players == 2 else "0123"
        cells = ["."] * len(game.cells)
        for symbol, cubes in zip(symbols, owned.tolist(), strict=True):
            for cell in range(len(cells)):
                if cubes >> cell & 1:
                    cells[cell] = symbol
        rows = ["".join(cells[start:][: game.size]) for start in range(0, len(cells), game.size)]
        return game.load_state(
            {
                "board": rows[::-1],
                "turn": seat,
                "blank_turns": max(self._rules.shape.first_round - played, 0),
                "moves": 0 if game.move_limit is None else played,
            }
        )


@inlined
def _seat_after(rules: Rules, played: Any) -> Any:
    """Return the seat to move after `played` moves. With 2 or 4 players, `&` acts as a modulo."""
    return (rules.first_player + played) & (rules.shape.players - 1)


@inlined
def _read(rules: Rules, game: Any) -> tuple[Any, Any, Any]:
    """Return a game's board, its seat to move, and the number of moves played."""
    return (game.mine, game.theirs, game.later), _seat_after(rules, game.played), game.played


@inlined
def _write(game: Any, board: Any, played: int) -> None:
    game.mine, game.theirs, game.later = board
    game.played = played


@inlined
def _barred(rules: Rules, board: Any, seat: Any, played: Any) -> Any:
    mine, theirs, later = board
    only_blanks, has_teams = played < rules.shape.first_round, rules.shape.players > 2
    return barred_cubes(mine, theirs, later, seat, only_blanks, has_teams)


@kernel
def _seat_and_cubes(rules: Rules, games: Array, index: int) -> tuple[int, Array]:
    (mine, theirs, later), seat, _ = _read(rules, games[index])
    owned = np.empty(rules.shape.players, np.uint64)
    for owner in range(len(owned)):
        owned[owner] = cubes_of(owner, mine, theirs, later, seat)
    return seat, owned


@pasted
def _write_observation(
    rows: Array, index: int, shape: Shape, board: Any, seat: Any, played: Any, observer: Any
) -> None:
    """Write the observation of `observer` to `rows[index]`. `seat` is the seat to move."""
    mine, theirs, later = board
    players, area = shape.players, shape.area
    for place in range(players):
        owner = (observer + place) & (players - 1)
        cubes = cubes_of(owner, mine, theirs, later, seat)
        # Write eight cells at a time; the last group may overlap the previous group. Indices are
        # unsigned so that Numba skips its check for negative indices.
        for cell in range(0, area, 8):
            first = U64(min(cell, area - 8))
            byte, column = cubes >> first & U64(255), U64(place * area) + first
            for bit in range(8):
                rows[index, column + U64(bit)] = _BITS_OF_BYTE[byte, bit]
        rows[index, U64(players * area + place)] = owner == seat
    rows[index, -2] = max(shape.first_round - played, 0) / players
    rows[index, -1] = played / shape.move_limit


@pasted
def _write_mask(rows: Array, index: int, taken: Array, ring: Any, barred: Any) -> None:
    """Write the action mask to `rows[index]`. `taken` holds the cube that each move takes."""
    for move in range(len(taken)):
        rows[index, move] = may_take(taken[move], barred)
    rows[index, -1] = must_pass(ring, barred)


@kernel
def _observe(
    taken: Array,
    rules: Rules,
    observer: int,
    games: Array,
    seats: Array,
    observations: Array,
    masks: Array,
) -> None:
    for index in range(len(games)):
        board, seat, played = _read(rules, games[index])
        seats[index] = seat
        viewer = seat if observer == OWN_SEAT else observer
        _write_observation(observations, index, rules.shape, board, seat, played, viewer)
        _write_mask(masks, index, taken, rules.ring, _barred(rules, board, seat, played))


@kernel
def _step(
    moves: Array,
    rules: Rules,
    observer: int,
    games: Array,
    finals: Array,
    ids: Array,
    ended: Array,
    winners: Array,
    final_observations: Array,
) -> None:
    players = rules.shape.players
    for index in range(len(games)):
        move = ids[index]
        if move == NO_ACTION:
            continue
        (mine, theirs, later), seat, played = _read(rules, games[index])
        if move < len(moves):  # The last id is the pass.
            mine, theirs, later = pushed(moves[move], mine, theirs, later, seat, players > 2)
        played += 1
        winner = winning_side(mine, theirs, seat, rules.lines)
        board = (theirs, mine, later)  # As the next seat sees it.
        if winner == NOBODY and played < rules.max_moves:
            _write(games[index], board, played)
            continue

        ended[index] = TRUNCATED if winner == NOBODY else TERMINATED
        for other in range(players):
            winners[index, other] = other & 1 == winner
        viewer = seat if observer == OWN_SEAT else observer
        next_seat = _seat_after(rules, played)
        _write_observation(final_observations, index, rules.shape, board, next_seat, played, viewer)
        _write(finals[index], board, played)
        _write(games[index], (U64(0), U64(0), U64(0)), 0)


@kernel
def _choose(
    moves: Array, rules: Rules, bot_kinds: Array, games: Array, counters: Array, ids: Array
) -> None:
    for index in range(len(games)):
        board, seat, played = _read(rules, games[index])
        if bot_kinds[seat] != RANDOM_BOT:
            continue
        barred = _barred(rules, board, seat, played)
        move = U64(len(moves))
        while not must_pass(rules.ring, barred):
            counters[index] += STEP
            move = below(scramble(counters[index]), len(moves))
            if may_take(moves[move].taken, barred):
                break
        ids[index] = move
