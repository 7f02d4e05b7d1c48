"""Random games of Qwixx, compiled.

A cell is known by its place, `row << 8 | column`. A sheet keeps, for each row, the range of
places that may be crossed now, so that one test covers order, locks and closed rows.
"""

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
from tabletop_rules.qwixx import COLORS, ROWS_TO_END, Phase, Qwixx, QwixxState

ROWS = DICE = len(COLORS)
FACES = 2 + DICE  # A roll is two white dice and then the colored ones.
NUMBERS = 64  # Room for any sum of two dice.
# A place in a spare row that never allows a cross. It stands for a cell that the sheet lacks,
# and a pass is a cross there, which saves a branch that the processor could not predict.
NOWHERE = ROWS << 8
# The parts of a sheet. Each has an entry for every row, and one for NOWHERE.
NEXT, LIMIT, CROSSES, PENALTIES = 0, 8, 16, 24
SHEET = 32
# The columns of the table of rows.
FIRST_LOCK, END, DIE = range(3)
ROLL, WHITE, COLOR = range(3)


class Terms(NamedTuple):
    """A game's numbers."""

    sides: int
    crosses_to_lock: int
    penalties: int
    penalty_points: int
    ends_at_once: bool


class Start(NamedTuple):
    """A state, without its sheets and dice."""

    phase: int
    active: int
    waiting: int
    active_crossed: bool
    closed: int
    locked: int  # The closed rows, and those locked in this white phase.


def places_of(game: Qwixx) -> Array:
    """Read a layout's cells, by color and number."""
    places = np.full((DICE, NUMBERS), NOWHERE, dtype=np.int64)
    for row, cells in enumerate(game.layout.cells):
        for column, cell in enumerate(cells):
            places[[*COLORS].index(cell.color), cell.number] = row << 8 | column
    return places


def rows_of(game: Qwixx) -> Array:
    """Read a layout's rows."""
    rows = np.full((ROWS + 1, 3), NOWHERE + 1, dtype=np.int64)
    for row, cells in enumerate(game.layout.cells):
        end = row << 8 | len(cells)
        rows[row] = end - game.layout.lock_cells, end, [*COLORS].index(cells[-1].color)
    return rows


def terms_of(game: Qwixx) -> Terms:
    """Read a game's numbers."""
    layout = game.layout
    numbers = (layout.sides, layout.crosses_to_lock, layout.penalties, layout.penalty_points)
    return Terms(*numbers, game.ending == "immediate")


def arguments(game: Qwixx, state: QwixxState) -> tuple[Any, ...]:
    """Return what `play` needs to know about a game and a state."""
    rows = rows_of(game)
    sheets = np.zeros((game.players, SHEET), dtype=np.int64)
    locked = 0
    for marks, sheet in zip(sheets, state.sheets, strict=True):
        locked |= sum(1 << row for row in sheet.closed_rows)
        marks[PENALTIES] = sheet.penalties
        for row, (first_lock, end, _) in enumerate(rows[: len(game.layout.rows)]):
            marks[CROSSES + row] = sheet.crosses(row)
            marks[NEXT + row] = end - len(sheet.open_cells(row))
            marks[LIMIT + row] = end if sheet.can_lock(row) else first_lock
    roll = state.dice
    dice = np.zeros(FACES, dtype=np.uint64)
    if roll:
        dice[:] = *roll.white, *(roll.colored.get(color, 0) for color in COLORS)
    waiting = sum(1 << seat for seat in game.waiting_for(state) if isinstance(seat, int))
    phase = [*Phase].index(state.phase)
    closed = sum(1 << row for row in state.closed_rows)
    start = Start(phase, state.active, waiting, state.active_crossed, closed, locked)
    return places_of(game).T.ravel(), rows, terms_of(game), sheets.ravel(), dice, start


@inlined
def _place(places: Array, color: int, number: Any) -> Any:
    """Look up a cell. The table is flat, so that its width is known when compiling."""
    return places[U64(number) * U64(DICE) + U64(color)]


@inlined
def _offer(sheets: Array, at: Any, place: Any, offered: Array, count: Any) -> Any:
    """Add a place to those on offer if it may be crossed, without a branch."""
    row = at + (U64(place) >> U64(8))
    offered[U64(count)] = place
    return count + ((place >= sheets[row + U64(NEXT)]) & (place < sheets[row + U64(LIMIT)]))


@inlined
def _choose(offered: Array, count: Any, counter: Any) -> Any:
    """Pick one of the places on offer, or a pass."""
    offered[U64(count)] = NOWHERE
    return offered[below(scramble(counter), count + 1)]


@inlined
def _cross(sheets: Array, at: Any, place: Any, rows: Array, terms: Terms) -> Any:
    """Cross a cell, and return the bit of its row if that locks it."""
    row = U64(place) >> U64(8)
    locks = place >= rows[row, FIRST_LOCK]
    crosses = sheets[at + row + U64(CROSSES)] + 1 + locks
    sheets[at + row + U64(CROSSES)] = crosses
    sheets[at + row + U64(NEXT)] = place + 1
    sheets[at + row + U64(LIMIT)] = rows[row, U64(crosses >= terms.crosses_to_lock)]
    return np.int64(locks) << np.int64(row)


@inlined
def _close(sheets: Array, rows: Array, closed: int) -> tuple[int, int]:
    """Close rows on every sheet. Return how many are closed, and the bits of the removed dice."""
    count = removed = 0
    for row in range(ROWS):
        if closed >> row & 1:
            count += 1
            removed |= 1 << rows[row, DIE]
            for at in range(0, len(sheets), SHEET):
                sheets[at + LIMIT + row] = 0
    return count, removed


@kernel
def play(
    places: Array,
    rows: Array,
    terms: Terms,
    start_sheets: Array,
    start_dice: Array,
    start: Start,
    seed: Any,
    first: int,
    lengths: Array,
    winners: Array,
    scores: Array,
    log: Array | None,
) -> None:
    """Play a game for each of `lengths`.

    `log`, if given, takes each game's actions: a place, or six faces of a byte each.
    """
    players = winners.shape[1]
    sheets, dice = start_sheets.copy(), start_dice.copy()
    offered = np.empty(2 * DICE + 1, dtype=np.int64)
    for game in range(len(lengths)):
        counter = first_counter(seed, first + game)
        for index in range(len(sheets)):
            sheets[index] = start_sheets[index]
        for index in range(FACES):
            dice[index] = start_dice[index]
        phase, active, waiting, crossed, closed, locked = start
        closed_count, removed = _close(sheets, rows, closed)
        length = 0
        while True:
            if phase == ROLL:
                for die in range(0, FACES, 2):
                    counter += STEP
                    bits = scramble(counter)
                    dice[die] = below(bits, terms.sides) + U64(1)
                    dice[die + 1] = below(bits >> U64(32), terms.sides) + U64(1)
                if log is not None:
                    log[game, length] = sum([np.int64(dice[i]) << 8 * i for i in range(FACES)])
                length += 1

            if phase != COLOR:
                white_sum, seat = dice[0] + dice[1], active
                for _ in range(players):
                    if waiting >> seat & 1 or phase == ROLL:
                        at, count = U64(seat * SHEET), 0
                        for color in range(DICE):
                            place = _place(places, color, white_sum)
                            count = _offer(sheets, at, place, offered, count)
                        counter += STEP
                        place = _choose(offered, count, counter)
                        locked |= _cross(sheets, at, place, rows, terms)
                        crossed |= (seat == active) & (place != NOWHERE)
                        if log is not None:
                            log[game, length] = place
                        length += 1
                    seat = seat + 1 if seat + 1 < players else 0
                if locked != closed:
                    closed = locked
                    closed_count, removed = _close(sheets, rows, closed)
                    if terms.ends_at_once and closed_count >= ROWS_TO_END:
                        break

            at, count = U64(active * SHEET), 0
            for color in range(DICE):
                if not removed >> color & 1:
                    one, other = dice[0] + dice[2 + color], dice[1] + dice[2 + color]
                    count = _offer(sheets, at, _place(places, color, one), offered, count)
                    other = U64(0) if one == other else other  # No cell has the number 0.
                    count = _offer(sheets, at, _place(places, color, other), offered, count)
            counter += STEP
            place = _choose(offered, count, counter)
            locked |= _cross(sheets, at, place, rows, terms)
            crossed |= place != NOWHERE
            if log is not None:
                log[game, length] = place
            length += 1

            sheets[at + U64(PENALTIES)] += not crossed
            if locked != closed:
                closed = locked
                closed_count, removed = _close(sheets, rows, closed)
            if closed_count >= ROWS_TO_END or sheets[at + U64(PENALTIES)] == terms.penalties:
                break
            phase, crossed, active = ROLL, False, active + 1 if active + 1 < players else 0

        lengths[game] = length
        _score(sheets, terms, winners, scores, game)


@inlined
def _score(sheets: Array, terms: Terms, winners: Array, scores: Array, game: int) -> None:
    top = np.iinfo(np.int64).min
    for seat in range(scores.shape[1]):
        score = -sheets[seat * SHEET + PENALTIES] * terms.penalty_points
        for row in range(ROWS):
            crosses = sheets[seat * SHEET + CROSSES + row]
            score += crosses * (crosses + 1) >> 1
        scores[game, seat] = score
        top = max(top, score)
    for seat in range(scores.shape[1]):
        winners[game, seat] = scores[game, seat] == top
