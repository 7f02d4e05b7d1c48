"""Solves solitaire Qwixx: numbers its positions, and finds the expected score of each.

All that matters of a row is its stage: the next open column and the count of crosses, or that it
is locked. Rows pair up, top and bottom. Where a pair's rows are alike, or the two pairs mirror each
other, positions that differ only by that swap are one.

Trying all 46,656 rolls in each position would take an hour. But once the white dice are fixed, the
best play is the greatest of: the best without a colored die, and for each colored die the best
that uses it. Those depend on one die each, so their expected maximum follows from one sort.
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
    """Number a row's stages, the furthest first."""
    columns = range(len(row) - layout.lock_cells, -1, -1)
    stages = ((column, count) for column in columns for count in range(bool(column), column + 1))
    return {stage: number for number, stage in enumerate(stages, LOCKED + 1)}


def _numbers(row: Sequence[Cross]) -> list[int] | None:
    """Return a row's numbers if it is all of one color."""
    return [cell.number for cell in row] if len({cell.color for cell in row}) == 1 else None


def _pairs(first: int, second: int, alike: bool) -> Array:
    """Number every pair of stages."""
    one, other = np.indices((first, second))
    high, low = np.maximum(one, other), np.minimum(one, other)
    numbers: Array = high * (high + 1) // 2 + low if alike else one * second + other
    return numbers.astype(np.uint32)


class Positions:
    """The numbering for one layout. Rows that it lacks have a single stage, and never close."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.stages = [_stages(layout, row) for row in layout.cells]
        missing = ROWS - len(layout.cells)
        sizes = [len(stages) + 1 for stages in self.stages] + [1] * missing
        numbers = [_numbers(row) for row in layout.cells] + [None] * missing
        if None in numbers[: len(layout.cells)]:
            # A die then reaches into several rows, and no two rows can be swapped.
            numbers = [None] * ROWS
        alike = [numbers[row] is not None and numbers[row] == numbers[row + 1] for row in (0, 2)]
        self.top = _pairs(sizes[0], sizes[1], alike[0])
        self.bottom = _pairs(sizes[2], sizes[3], alike[1])
        # Turning both dice over turns a 2 into a 12, and so an ascending row into a descending one.
        turned = [2 * layout.sides + 2 - number for number in numbers[0] or ()]
        self.mirrored = all(alike) and turned == numbers[2]
        self.shape = (int(self.top.max()) + 1, int(self.bottom.max()) + 1, layout.penalties)

    def of(self, sheet: Sheet) -> tuple[int, int, int]:
        """Return a sheet's index in a table of this `shape`."""
        stage = [0] * ROWS
        for row, cells in enumerate(self.layout.cells):
            if not sheet.is_locked(row):
                stage[row] = self.stages[row][
                    len(cells) - len(sheet.open_cells(row)), sheet.crosses(row)
                ]
        return self.top[stage[0], stage[1]], self.bottom[stage[2], stage[3]], sheet.penalties

    def crossings(self, tables: Struct) -> tuple[Array, Array]:
        """By row, stage and column: the stage that a cross leads to or -1, and what it scores."""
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
        """List the positions as (top, bottom), in groups that each lead only to earlier groups.

        A cross lowers the sum of the four stages, and a swap keeps it. Of two positions that mirror
        each other, one is listed.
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
    """Return one pair of stages for each number."""
    _, first = np.unique(pairs, return_index=True)
    return np.stack(np.unravel_index(first, pairs.shape), axis=1).astype(np.int32)


_NEVER = -1e9
_SHARE = 500  # Positions for one call: few enough to share out evenly, and to notice Ctrl-C.


def solve_positions(game: Qwixx, positions: Positions, values: Array) -> Iterator[float]:
    """Fill `values` on every core, yielding the fraction done. Finished positions stay 0."""
    tables, waves = tables_of(game), positions.waves()
    crossings = positions.crossings(tables)
    pairs = (positions.top, positions.bottom, members(positions.top), members(positions.bottom))

    def solve_share(wave: Array, first: int, stop: int) -> None:
        _solve_share(values, wave[first:stop], positions.mirrored, tables, *crossings, *pairs)

    done, total = 0, sum(map(len, waves))
    for wave in waves:
        share_out(functools.partial(solve_share, wave), len(wave), _SHARE, cores())
        done += len(wave)
        yield done / total


@inlined
def _closed(stage: Array, tables: Struct) -> tuple[int, int]:
    """Return how many rows are locked, and the bits of the removed dice."""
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
    """Average the greatest of `floor` and each colored die's `worth`, over those dice's faces."""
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

    # Going down the ranking, `rolls` counts those in which no die shows a face ranked so far.
    total, rolls = 0.0, sides**DICE
    for index in range(count):
        below[U64(dice[index])] -= 1
        left = below[0] * below[1] * below[2] * below[3]
        total += (rolls - left) * ranked[index]
        rolls = left
    return float((total + rolls * floor) / sides**DICE)


@kernel
def _solve_share(
    values: Array,
    share: Array,
    mirrored: bool,
    tables: Struct,
    after: Array,
    gains: Array,
    tops: Array,
    bottoms: Array,
    top_members: Array,
    bottom_members: Array,
) -> None:
    """Value some positions of one wave, each a top and a bottom pair of rows."""
    sides, penalties = np.int64(tables.sides), np.int64(tables.penalties)
    stage = np.zeros(ROWS + 1, np.int32)
    # What each color cross is worth, by penalties, die and number: after a white pass, and for
    # each white sum after the best answer to it.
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

    for index in range(len(share)):
        top, bottom = share[index, 0], share[index, 1]
        stage[0], stage[1] = top_members[top, 0], top_members[top, 1]
        stage[2], stage[3] = bottom_members[bottom, 0], bottom_members[bottom, 1]
        closed, removed = _closed(stage, tables)
        if closed >= ROWS_TO_END:
            continue
        color_only.fill(_NEVER)
        add_color_crosses(color_only, 0.0, removed)

        white_only.fill(_NEVER)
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

        # Two passes lead to the same rows with one more penalty, so the most penalties come first.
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
_MOST_VALUES = 12_000_000  # A little more than the classic sheet needs.


@final
class QwixxSolution:
    """The exact value of every state of one solitaire game, and a bot that plays perfectly.

    `solve_qwixx` makes it. A pickle holds only the game, and loads from the cache.
    """

    name = "perfect"
    """What match results call it."""

    def __init__(self, game: Qwixx, positions: Positions, values: Array) -> None:
        self._game, self._positions, self._values = game, positions, values

    def __repr__(self) -> str:
        return f"<QwixxSolution of {self._game!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reloaded, (self._game,)

    def expected_score(self, state: QwixxState) -> float:
        """Return the mean final score under best play, from any state, mid-turn included.

        Raises:
            InvalidStateError: It is not a state of the game that was solved.
        """
        if (outcome := self._game.outcome(state)) and outcome.scores:
            return float(outcome.scores[0])
        sheet = state.sheets[0]
        if state.phase is Phase.ROLL:
            return sheet.score + float(self._values[self._positions.of(sheet)])
        return max(self._scores(state).values())

    def costs(self, state: QwixxState) -> dict[QwixxAction, float]:
        """Return how many points each choice loses against the best, which comes first.

        Raises:
            IllegalActionError: The player has no choice to make now.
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
        """Return a choice that costs nothing.

        Raises:
            UnsupportedError: `game` is not the game that was solved.
        """
        if game is not self._game and _rules(_solitaire(game)) != _rules(self._game):
            raise unsupported("This solution", game, f"it is for {self._game!r}")
        require_waited_for(game, state, seat)
        return next(iter(self.costs(state)))

    def _scores(self, state: QwixxState) -> dict[QwixxAction, float]:
        game = self._game
        return {a: self.expected_score(game.apply(state, a)) for a in game.actions(state)}


def solve_qwixx(game: Game[Any, Any] | str, *, progress: bool = True) -> QwixxSolution:
    """Solve solitaire Qwixx under either ending, or load the solution from the cache.

    Args:
        game: One player and no rules, on the classic sheet or a layout that is no larger.
            It may be given by its name.
        progress: Whether to show a progress bar, if standard error is a terminal.

    Raises:
        UnsupportedError: The game has more players, has rules, or is too large.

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
    if (size := math.prod(positions.shape)) > _MOST_VALUES:
        why = f"its table of {size:,} values is too large; the limit is {_MOST_VALUES:,}"
        raise unsupported(_TOOL, game, why)
    values = np.zeros(positions.shape)
    solve = functools.partial(solve_positions, qwixx, positions, values)
    solutions.fill(values, "qwixx", _rules(qwixx), solve, progress)
    return QwixxSolution(qwixx, positions, values)


def _solitaire(game: object) -> Qwixx:
    qwixx = plain_qwixx(_TOOL, game)
    if qwixx.players != 1:
        raise unsupported(_TOOL, game, "it solves only solitaire, which is players=1")
    return qwixx


def _rules(game: Qwixx) -> str:
    """Name all that a solution depends on. Reword it, and every cached one is solved again."""
    layout = game.layout
    return (
        f"{layout.rows} {layout.lock_cells} Terms(sides={layout.sides}, "
        f"crosses_to_lock={layout.crosses_to_lock}, penalties={layout.penalties}, "
        f"penalty_points={layout.penalty_points}, ends_at_once={game.ending == 'immediate'})"
    )


@functools.lru_cache(maxsize=1)
def _reloaded(game: Qwixx) -> QwixxSolution:
    """Load a solution once in each worker process, however often it is sent there."""
    return solve_qwixx(game, progress=False)
