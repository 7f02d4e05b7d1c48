"""The compiled engine behind a batch of Qwixx games."""

from typing import Any

import numpy as np

from tabletop_rules.fast.batch.engine import (
    GAMES_IN_A_CALL,
    NO_ACTION,
    OWN_SEAT,
    TERMINATED,
    TRUNCATED,
    Decisions,
    Results,
    first_counters,
)
from tabletop_rules.fast.qwixx.bot import SCRATCH, Bots, bot_move, bots_of
from tabletop_rules.fast.qwixx.kernel import (
    MOST_MOVES,
    copy_state,
    legal_moves,
    random_move,
    roll,
    step,
    write_result,
)
from tabletop_rules.fast.qwixx.tables import (
    COLOR,
    FACES,
    OVER,
    PHASES,
    ROLL,
    SEATS,
    SHEET,
    STATE,
    WHITE,
    Struct,
    checked,
    compact,
    tables_of,
)
from tabletop_rules.fast.runtime.compiled import CACHE_LINE, STEP, U64, Array, inlined, kernel
from tabletop_rules.fast.runtime.supported import NO_BOT, QWIXX_BOT, RANDOM_BOT, Lineup
from tabletop_rules.fast.runtime.work import split_range
from tabletop_rules.qwixx import Qwixx, QwixxState

# One game of a batch: its random stream, the count of its seats' moves, and its state.
_GAME = np.dtype([("counter", np.uint64), ("moves", np.int64), ("state", STATE)], align=True)
# A lookup table from bool to float. A cast would compile to a branch, which the CPU mispredicts.
_FLAGS = np.array([0, 1], np.float32)


class QwixxEngine:
    """A `CompiledEngine` for any game of Qwixx without added rules."""

    def __init__(self, game: Qwixx, max_moves: int) -> None:
        self._game, self._max_moves = game, max_moves
        self._tables = tables_of(game)
        self._start = compact(game, game.initial_state())
        self.game_bytes = _stride(game.players)

    def begin(self, size: int, key: np.uint64) -> None:
        """Create `size` games, and make the first roll in each."""
        # The records overlap (see `_stride`). Store raw bytes, because copying or pickling a
        # record array would lose the overlap.
        room = size * self.game_bytes + _GAME.itemsize
        self._memory, self._final_memory = np.zeros(room, np.uint8), np.zeros(room, np.uint8)
        self._size = size
        self._games["counter"][:size] = first_counters(size, key)
        every_game = np.ones(size, np.bool_)
        for first, stop in split_range(0, size, GAMES_IN_A_CALL):
            self.restart(first, stop, every_game)

    @property
    def _games(self) -> Array:
        return self._records_in(self._memory)

    @property
    def _finals(self) -> Array:
        return self._records_in(self._final_memory)

    def _records_in(self, memory: Array) -> Array:
        # Add a spare record: a one-record array counts as contiguous, so Numba would recompile.
        return np.ndarray(self._size + 1, _GAME, memory, strides=(self.game_bytes,))

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int) -> None:
        """Write each game's seat to act, observation and action mask to `decisions`."""
        _observe(self._tables, self._games, first, stop, decisions, observer)

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int) -> None:
        """Play an id in each game, roll any dice, and restart the games that end."""
        rules = (self._tables, self._start, self._max_moves)
        _step(*rules, self._games, self._finals, first, stop, ids, results, observer)

    def restart(self, first: int, stop: int, chosen: Array) -> None:
        """Restart each game for which `chosen` is true."""
        _restart(self._tables, self._start, self._games, first, stop, chosen)

    def choose(self, first: int, stop: int, lineup: Lineup, ids: Array) -> None:
        """In each game where a bot is to act, write the bot's action id to `ids`."""
        games = (self._tables, self._games, first, stop)
        if QWIXX_BOT in lineup.kinds:
            _choose(*games, bots_of(self._game, lineup), np.zeros(1, SCRATCH)[0], ids)
        else:  # `_choose` would make the same choices, but would have to compile QwixxBot first.
            _choose_at_random(*games, lineup.kinds, ids)

    def state(self, index: int) -> QwixxState:
        """Return game `index` as a `QwixxState`."""
        return checked(self._game, self._games[index]["state"])

    def final_state(self, index: int) -> QwixxState:
        """Return the final state of the last game that ended at `index`."""
        return checked(self._game, self._finals[index]["state"])


def _stride(players: int) -> int:
    """Return the distance in bytes between consecutive game records.

    A record has a sheet for every possible seat, but kernels never touch the unused sheets, so the
    next record overlaps them. Two-player games then take a quarter of the memory, and stay in the
    CPU cache.
    """
    used = _GAME.itemsize - (SEATS - players) * SHEET.itemsize
    return (used + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE


@inlined
def _begin(tables: Struct, start: Struct, game: Struct) -> None:
    """Reset `game` to the state `start`, and make the first roll."""
    copy_state(tables, start, game.state)
    game.counter, game.moves = roll(tables, game.state, game.counter), 0


@kernel
def _restart(
    tables: Struct, start: Struct, games: Array, first: int, stop: int, chosen: Array
) -> None:
    for index in range(first, stop):
        if chosen[index]:
            _begin(tables, start, games[index])


@inlined
def _write_observation(tables: Struct, state: Struct, observer: Any, values: Array) -> None:
    """Overwrite `values` with the observation of `observer`: each sheet, then the shared state."""
    # Indices are unsigned because Numba's check for negative indices prevents vectorization.
    turn, cells = state.turn, U64(tables.pass_id)
    start = U64(0)
    seat: Any = np.int64(observer)
    for _ in range(tables.players):
        sheet = state.sheets[U64(seat)]
        for cell in range(cells):
            values[start + cell] = sheet.crossed[cell]
        start += cells
        values[start] = sheet.penalties / tables.penalties
        values[start + U64(1)] = _FLAGS[U64(seat == turn.active)]
        values[start + U64(2)] = turn.waiting >> seat & 1
        start += U64(3)
        seat = seat + 1 if seat + 1 < tables.players else 0

    for index in range(start, U64(len(values))):
        values[index] = 0
    values[start + turn.phase] = 1
    start += U64(PHASES)
    if turn.phase in (WHITE, COLOR):
        in_play = turn.colors << 2 | 0b11  # The two white dice come first.
        for die in range(FACES):
            if in_play >> die & 1:
                values[start + U64(die * tables.sides + turn.dice[die] - 1)] = 1
    start += U64(FACES * tables.sides)
    if turn.closed:
        for row in range(tables.row_count):
            values[start + U64(row)] = turn.closed >> row & 1
    values[start + tables.row_count] = _FLAGS[U64(turn.active_crossed)]


@kernel
def _observe(
    tables: Struct, games: Array, first: int, stop: int, decisions: Decisions, observer: int
) -> None:
    seats, observations, masks = decisions
    moves = np.empty(MOST_MOVES, np.uint8)
    masks[first:stop] = False
    for index in range(first, stop):
        state = games[index].state
        seats[index] = state.turn.seat
        seat = state.turn.seat if observer == OWN_SEAT else observer
        _write_observation(tables, state, seat, observations[index])
        last = legal_moves(tables, state, moves) - 1
        for place in range(MOST_MOVES):  # A fixed loop length avoids branch mispredictions.
            masks[U64(index), moves[U64(min(place, last))]] = True


@kernel
def _step(
    tables: Struct,
    start: Struct,
    max_moves: int,
    games: Array,
    finals: Array,
    first: int,
    stop: int,
    ids: Array,
    results: Results,
    observer: int,
) -> None:
    ended, winners, scores, final_observations = results
    for index in range(first, stop):
        if ids[index] == NO_ACTION:
            continue
        game = games[index]
        state = game.state
        seat = state.turn.seat if observer == OWN_SEAT else observer
        step(tables, state, np.uint8(ids[index]))
        game.moves += 1
        if state.turn.phase == ROLL:
            game.counter = roll(tables, state, game.counter)
        if state.turn.phase == OVER:
            ended[index] = TERMINATED
            write_result(tables, state, winners, scores, index)
        elif game.moves >= max_moves:
            ended[index] = TRUNCATED
        else:
            continue
        _write_observation(tables, state, seat, final_observations[index])
        copy_state(tables, state, finals[index].state)
        _begin(tables, start, game)


@kernel
def _choose(
    tables: Struct, games: Array, first: int, stop: int, bots: Bots, spare: Struct, ids: Array
) -> None:
    for index in range(first, stop):
        game = games[index]
        if bots.seats[game.state.turn.seat].kind != NO_BOT:
            game.counter += STEP
            ids[index] = bot_move(tables, game.state, bots, spare, game.counter)


@kernel
def _choose_at_random(
    tables: Struct, games: Array, first: int, stop: int, bot_kinds: Array, ids: Array
) -> None:
    moves = np.empty(MOST_MOVES, np.uint8)
    for index in range(first, stop):
        game = games[index]
        if bot_kinds[game.state.turn.seat] == RANDOM_BOT:
            game.counter += STEP
            ids[index] = random_move(tables, game.state, moves, game.counter)
