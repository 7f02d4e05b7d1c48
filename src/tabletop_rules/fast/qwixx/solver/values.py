"""The expected points still to come in each position of solitaire Qwixx, compiled.

Trying all 46,656 rolls in each position would take an hour. But once the white dice are fixed, the
best play is the greatest of: the best without a colored die, and for each colored die the best
that uses it. Those depend on one die each, so their expected maximum follows from one sort.
"""

import functools
from collections.abc import Iterator

import numpy as np

from tabletop_rules._support.cores import cores
from tabletop_rules.fast.qwixx.solver.positions import LOCKED, Positions, members
from tabletop_rules.fast.qwixx.tables import DICE, ROWS, Struct, tables_of
from tabletop_rules.fast.runtime.compiled import U64, Array, inlined, kernel, pasted
from tabletop_rules.fast.runtime.work import share_out
from tabletop_rules.qwixx import ROWS_TO_END, Qwixx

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
