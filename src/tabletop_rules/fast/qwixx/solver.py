"""Solves solitaire Qwixx by computing the expected score of every position.

A row is described by its "stage": either its first open column and number of crosses, or `LOCKED`.
A position is the four rows' stages and the number of penalties. The rows form a top pair and a
bottom pair. Symmetric positions are solved only once: two rows of a pair can be swapped if they
have the same numbers, and the two pairs can be swapped if they mirror each other, as 2 to 12
mirrors 12 to 2.

Trying all 46,656 rolls in each position would take an hour. But for fixed white dice, the best
value is the maximum of five values: the best play without a colored die, and the best play with
each of the four colored dice. Each of those four depends on only one die, so the expected maximum
can be computed with a single sort.
"""

import functools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, final

import numpy as np

from tabletop_rules._support.cores import cores
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.fast.qwixx.tables import DICE, ROWS, Struct, tables_of
from tabletop_rules.fast.runtime import solutions
from tabletop_rules.fast.runtime.compiled import U64, Array, inlined, kernel, pasted
from tabletop_rules.fast.runtime.supported import plain_qwixx, unsupported
from tabletop_rules.fast.runtime.work import share_out
from tabletop_rules.qwixx import (
    ROWS_TO_END,
    Cross,
    Layout,
    Phase,
    Qwixx,
    QwixxAction,
    QwixxState,
    Sheet,
    row_points,
)

LOCKED = 0
Stages = Mapping[tuple[int, int], int]


def _stages(layout: Layout, row: Sequence[Cross]) -> Stages:
    """Map each (first open column, crosses) of a row to a stage number, rightmost column first."""
    columns = range(len(row) - layout.lock_cells, -1, -1)
    stages = ((column, count) for column in columns for count in range(bool(column), column + 1))
    return {stage: number for number, stage in enumerate(stages, LOCKED + 1)}


def _numbers(row: Sequence[Cross]) -> list[int] | None:
    """Return the numbers in a row's cells, or `None` if the row has more than one color."""
    return [cell.number for cell in row] if len({cell.color for cell in row}) == 1 else None


def _pairs(first: int, second: int, alike: bool) -> Array:
    """Return a matrix of ids for pairs of stages. If `alike`, (a, b) has the same id as (b, a)."""
    one, other = np.indices((first, second))
    high, low = np.maximum(one, other), np.minimum(one, other)
    numbers: Array = high * (high + 1) // 2 + low if alike else one * second + other
    return numbers.astype(np.uint32)


class Positions:
    """Maps the positions of one layout to indexes in the table of values.

    A layout with fewer than four rows is padded with dummy rows that have a single stage and never
    close.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.stages = [_stages(layout, row) for row in layout.cells]
        missing = ROWS - len(layout.cells)
        sizes = [len(stages) + 1 for stages in self.stages] + [1] * missing
        numbers = [_numbers(row) for row in layout.cells] + [None] * missing
        if None in numbers[: len(layout.cells)]:
            # With mixed-color rows, one die serves several rows, so no rows can be swapped.
            numbers = [None] * ROWS
        alike = [numbers[row] is not None and numbers[row] == numbers[row + 1] for row in (0, 2)]
        self.top = _pairs(sizes[0], sizes[1], alike[0])
        self.bottom = _pairs(sizes[2], sizes[3], alike[1])
        # Flipping both dice maps a sum of 2 to 12, so an ascending row mirrors a descending row.
        turned = [2 * layout.sides + 2 - number for number in numbers[0] or ()]
        self.mirrored = all(alike) and turned == numbers[2]
        self.shape = (int(self.top.max()) + 1, int(self.bottom.max()) + 1, layout.penalties)

    def of(self, sheet: Sheet) -> tuple[int, int, int]:
        """Return the sheet's index in the value table: (top pair, bottom pair, penalties)."""
        stage = [0] * ROWS
        for row, cells in enumerate(self.layout.cells):
            if not sheet.is_locked(row):
                stage[row] = self.stages[row][
                    len(cells) - len(sheet.open_cells(row)), sheet.crosses(row)
                ]
        return self.top[stage[0], stage[1]], self.bottom[stage[2], stage[3]], sheet.penalties

    def crossings(self, tables: Struct) -> tuple[Array, Array]:
        """Return the stage after each cross, and the points that the cross gains.

        Both arrays are indexed by [row, stage, column]. An illegal cross leads to stage -1.
        """
        most_stages = max(map(len, self.stages)) + 1
        shape = (ROWS + 1, most_stages, max(map(len, self.layout.cells)))
        after, gains = np.full(shape, -1, np.int32), np.zeros(shape)
        cells = tables["moves"][: tables["pass_id"]][["row", "column", "crosses", "locks"]]
        for row, column, crosses, locks in cells.tolist():
            stages = self.stages[row]
            for (first, count), stage in stages.items():
                if column >= first and (not locks or count >= self.layout.crosses_to_lock):
                    after[row, stage, column] = LOCKED if locks else stages[column + 1, count + 1]
                    gains[row, stage, column] = row_points(count + crosses) - row_points(count)
        return after, gains

    def waves(self) -> list[Array]:
        """Return the (top pair, bottom pair) ids in groups ("waves"), in the order of solving.

        A wave holds the positions whose four stage numbers have the same sum. A cross lowers that
        sum and swapping rows preserves it, so a wave depends only on earlier waves. Only one of two
        mirrored positions is listed.
        """
        tops, bottoms = (
            members(pairs).sum(axis=1, dtype=np.int32) for pairs in (self.top, self.bottom)
        )
        sums = np.add.outer(tops, bottoms)
        if self.mirrored:
            sums[~np.tri(len(tops), dtype=np.bool_)] = -1
        return [
            np.stack(np.nonzero(sums == total), axis=1).astype(np.int32)
            for total in range(sums.max() + 1)
        ]


def members(pairs: Array) -> Array:
    """Invert a matrix from `_pairs`: return one (stage, stage) pair for each id."""
    _, first = np.unique(pairs, return_index=True)
    return np.stack(np.unravel_index(first, pairs.shape), axis=1).astype(np.int32)


_ILLEGAL = -1e9
_CHUNK_SIZE = 500  # Positions per kernel call. Few, to balance threads and respond to Ctrl-C.


def solve_positions(game: Qwixx, positions: Positions, values: Array) -> Iterator[float]:
    """Fill `values` using all cores, and yield the fraction done. Game-over positions stay 0."""
    tables, waves = tables_of(game), positions.waves()
    crossings = positions.crossings(tables)
    pairs = (positions.top, positions.bottom, members(positions.top), members(positions.bottom))

    def solve_chunk(wave: Array, first: int, stop: int) -> None:
        _solve_chunk(values, wave[first:stop], positions.mirrored, tables, *crossings, *pairs)

    done, total = 0, sum(map(len, waves))
    for wave in waves:
        share_out(functools.partial(solve_chunk, wave), len(wave), _CHUNK_SIZE, cores())
        done += len(wave)
        yield done / total


@inlined
def _closed(stage: Array, tables: Struct) -> tuple[int, int]:
    """Return the number of locked rows, and a bitmask of the dice that they remove."""
    count = removed = 0
    for row in range(tables.row_count):
        if stage[row] == LOCKED:
            count += 1
            removed |= 1 << tables.rows[row].die
    return count, removed


@pasted
def _expected_best(
    floor: float, worth: Array, first: int, second: int, ranked: Array, dice: Array, below: Array
) -> float:
    """Return the value of the best play, averaged over all rolls of the colored dice.

    `first` and `second` are the white faces. `floor` is the best value without a color cross, and
    `worth[die, number]` is the best value with that color cross. `ranked`, `dice` and `below` are
    scratch arrays.
    """
    sides = worth.shape[1] // 2
    count = 0
    for die in range(DICE):
        below[die] = sides
        for face in range(1, sides + 1):
            value = max(worth[die, U64(first + face)], worth[die, U64(second + face)])
            ranked[U64(count)], dice[U64(count)] = value, die
            count += value > floor
    for index in range(1, count):
        value, die, place = ranked[index], dice[index], index
        while place and ranked[U64(place - 1)] < value:
            ranked[U64(place)], dice[U64(place)] = ranked[U64(place - 1)], dice[U64(place - 1)]
            place -= 1
        ranked[U64(place)], dice[U64(place)] = value, die

    # Visit the faces from best to worst. `rolls` counts the rolls that show no face visited so far.
    total, rolls = 0.0, sides**DICE
    for index in range(count):
        below[U64(dice[index])] -= 1
        left = below[0] * below[1] * below[2] * below[3]
        total += (rolls - left) * ranked[index]
        rolls = left
    return float((total + rolls * floor) / sides**DICE)


@kernel
def _solve_chunk(
    values: Array,
    chunk: Array,
    mirrored: bool,
    tables: Struct,
    after: Array,
    gains: Array,
    tops: Array,
    bottoms: Array,
    top_members: Array,
    bottom_members: Array,
) -> None:
    """Compute `values` for `chunk`, a slice of one wave's (top pair, bottom pair) ids."""
    sides, penalties = np.int64(tables.sides), np.int64(tables.penalties)
    stage = np.zeros(ROWS + 1, np.int32)
    # `color_only[penalties, die, number]` is the value of a color cross after a white pass.
    # `worth[white_sum]` is the same, but after the best white move for that sum.
    color_only = np.empty((penalties, DICE, 2 * sides + 1))
    worth = np.empty((2 * sides + 1, penalties, DICE, 2 * sides + 1))
    white_only = np.empty((2 * sides + 1, penalties))
    ranked, dice = np.empty(DICE * sides + 1), np.empty(DICE * sides + 1, np.int64)
    below = np.empty(DICE, np.int64)

    def add_color_crosses(best: Array, gained: float, removed: int) -> None:
        for die in range(DICE):
            if removed >> die & 1:
                continue
            for number in range(2, 2 * sides + 1):
                cell = tables.moves[tables.ids[die, number]]
                row, column = cell.row, cell.column
                before = stage[row]
                if after[row, U64(before), column] >= 0:
                    stage[row] = after[row, U64(before), column]
                    upper = tops[U64(stage[0]), U64(stage[1])]
                    lower = bottoms[U64(stage[2]), U64(stage[3])]
                    stage[row] = before
                    gain = gained + gains[row, U64(before), column]
                    for taken in range(penalties):
                        value = gain + values[upper, lower, taken]
                        best[taken, die, number] = max(best[taken, die, number], value)

    for index in range(len(chunk)):
        top, bottom = chunk[index, 0], chunk[index, 1]
        stage[0], stage[1] = top_members[top, 0], top_members[top, 1]
        stage[2], stage[3] = bottom_members[bottom, 0], bottom_members[bottom, 1]
        closed, removed = _closed(stage, tables)
        if closed >= ROWS_TO_END:
            continue
        color_only.fill(_ILLEGAL)
        add_color_crosses(color_only, 0.0, removed)

        white_only.fill(_ILLEGAL)
        for white_sum in range(2, 2 * sides + 1):
            best = worth[white_sum]
            for entry in range(best.size):
                best.flat[entry] = color_only.flat[entry]
            for color in range(DICE):
                cell = tables.moves[tables.ids[color, white_sum]]
                row, column = cell.row, cell.column
                before = stage[row]
                if after[row, before, column] < 0:
                    continue
                stage[row], gain = after[row, before, column], gains[row, before, column]
                upper, lower = tops[stage[0], stage[1]], bottoms[stage[2], stage[3]]
                for taken in range(penalties):
                    value = gain + values[upper, lower, taken]
                    white_only[white_sum, taken] = max(white_only[white_sum, taken], value)
                closed, removed = _closed(stage, tables)
                if closed < ROWS_TO_END or not tables.ends_at_once:
                    add_color_crosses(best, gain, removed)
                stage[row] = before

        # Passing twice gives the same rows with one more penalty, so solve higher counts first.
        value = 0.0
        for taken in range(penalties - 1, -1, -1):
            total = 0.0
            for first in range(1, sides + 1):
                for second in range(first, sides + 1):
                    floor = max(white_only[first + second, taken], value - tables.penalty_points)
                    colors = worth[first + second, taken]
                    mean = _expected_best(floor, colors, first, second, ranked, dice, below)
                    total += mean if first == second else 2 * mean
            value = values[top, bottom, taken] = total / sides**2
            if mirrored:
                values[bottom, top, taken] = value


_TOOL = "solve_qwixx"
_MAX_VALUES = 12_000_000  # The largest table allowed; slightly above the classic sheet's size.


@final
class QwixxSolution:
    """The exact value of every state of one solitaire game. It is also a bot that plays perfectly.

    Create it with `solve_qwixx`. Pickling stores only the game; unpickling reloads the values from
    the disk cache.
    """

    name = "perfect"
    """The bot's name in match results."""

    def __init__(self, game: Qwixx, positions: Positions, values: Array) -> None:
        self._game, self._positions, self._values = game, positions, values

    def __repr__(self) -> str:
        return f"<QwixxSolution of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reloaded, (self._game,)

    def expected_score(self, state: QwixxState) -> float:
        """Return the expected final score under perfect play. `state` may be in mid-turn.

        Raises:
            InvalidStateError: `state` does not belong to the game that was solved.
        """
        if (outcome := self._game.outcome(state)) and outcome.scores:
            return float(outcome.scores[0])
        sheet = state.sheets[0]
        if state.phase is Phase.ROLL:
            return sheet.score + float(self._values[self._positions.of(sheet)])
        return max(self._scores(state).values())

    def costs(self, state: QwixxState) -> dict[QwixxAction, float]:
        """Map each legal action to the expected points that it loses against the best action.

        The actions are ordered from best to worst.

        Raises:
            IllegalActionError: The game is not waiting for the player.
        """
        require_waited_for(self._game, state, 0)
        scores = self._scores(state)
        best = max(scores.values())
        return {
            action: best - scores[action] for action in sorted(scores, key=lambda a: -scores[a])
        }

    def choose(
        self, game: Game[Any, Any], state: QwixxState, seat: int, rng: random.Random
    ) -> QwixxAction:
        """Return an action with the highest expected final score.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
        """
        if game is not self._game and _cache_key(_solitaire(game)) != _cache_key(self._game):
            raise unsupported("This solution", game, f"it is for {self._game!r}")
        require_waited_for(game, state, seat)
        return next(iter(self.costs(state)))

    def _scores(self, state: QwixxState) -> dict[QwixxAction, float]:
        game = self._game
        return {a: self.expected_score(game.apply(state, a)) for a in game.actions(state)}


def solve_qwixx(game: Game[Any, Any] | str, *, progress: bool = True) -> QwixxSolution:
    """Solve solitaire Qwixx under either ending, or load the solution from the cache.

    Args:
        game: The game, or its name. It must have one player, no extra rules, and a layout no
            larger than the classic sheet.
        progress: Whether to show a progress bar, if standard error is a terminal.

    Raises:
        UnsupportedError: The game has several players or extra rules, or is too large.

    Examples:
        >>> from tabletop_rules import fast
        >>> from tabletop_rules.qwixx import Layout, Qwixx
        >>> small = Layout(["R2 R3 R4 R5 R6", "B6 B5 B4 B3 B2"], sides=3, crosses_to_lock=2)
        >>> game = Qwixx(players=1, layout=small)
        >>> round(fast.solve_qwixx(game).expected_score(game.initial_state()), 1)
        16.2
    """
    game = game_from(game)
    qwixx = _solitaire(game)
    positions = Positions(qwixx.layout)
    if (size := math.prod(positions.shape)) > _MAX_VALUES:
        why = f"its table of {size:,} values is too large; the limit is {_MAX_VALUES:,}"
        raise unsupported(_TOOL, game, why)
    values = np.zeros(positions.shape)
    solve = functools.partial(solve_positions, qwixx, positions, values)
    solutions.fill(values, "qwixx", _cache_key(qwixx), solve, progress)
    return QwixxSolution(qwixx, positions, values)


def _solitaire(game: object) -> Qwixx:
    qwixx = plain_qwixx(_TOOL, game)
    if qwixx.players != 1:
        raise unsupported(_TOOL, game, "it solves only solitaire, which is players=1")
    return qwixx


def _cache_key(game: Qwixx) -> str:
    """Return the cache key: a description of every option that the solution depends on.

    Changing this text invalidates all cached solutions.
    """
    layout = game.layout
    return (
        f"{layout.rows} {layout.lock_cells} Terms(sides={layout.sides}, "
        f"crosses_to_lock={layout.crosses_to_lock}, penalties={layout.penalties}, "
        f"penalty_points={layout.penalty_points}, ends_at_once={game.ending == 'immediate'})"
    )


@functools.lru_cache(maxsize=1)
def _reloaded(game: Qwixx) -> QwixxSolution:
    """Unpickle a solution. It is cached so that a worker process loads it only once."""
    return solve_qwixx(game, progress=False)
