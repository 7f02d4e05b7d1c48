"""What a Qwixx sheet is likely to score, by the four strategies that players are taught.

The weights come from a cross-entropy search for the best solitaire mean on the classic sheet,
except those for rivals, extra rows and tracks, which come from matches between a few values.
"""

import functools
from collections.abc import Sequence

from tabletop_rules.qwixx import Cross, Layout, Qwixx, QwixxState, Sheet

# Keep the likely sums open: a cell is worth its odds, against those of the likeliest sum, to this
# power. A row's room is the worth of its open cells.
ODDS_POWER = 0.7
# Prefer rows with many crosses: this share of a row's room is expected to become crosses, and the
# score of crosses grows as a square.
CROSS_RATE = 0.72
# Avoid large gaps: room also wards off penalties, and so is worth this much in itself.
ROOM_POINTS = 2.2
# Race to lock: the chance of a lock, for each lock cell, in a row that will surely be ready.
LOCK_CHANCE = 0.22
# What is left of all that is to come, after each penalty and after a closed row.
AFTER_PENALTY = 0.96
AFTER_CLOSED_ROW = 0.85
# Rivals end a game early, which leaves this much of it.
WITH_RIVALS = 0.45
# What playing on is expected to cost in penalties.
PENALTIES_TO_COME = 15
# The points for room in an extra row, and for each unspent box of a track.
EXTRA_ROOM_POINTS = 14.0
TRACK_POINTS = 1.0


@functools.lru_cache(maxsize=32)
def _rooms(rows: tuple[tuple[Cross, ...], ...], layout: Layout) -> Sequence[Sequence[float]]:
    """Return each row's room, by its number of open cells."""
    rooms, sides = [], layout.sides
    for index, row in enumerate(rows):
        lock_cells = layout.lock_cells if index < len(layout.rows) else 0
        by_count = [0.0] * (1 + lock_cells)
        for cell in reversed(row[: len(row) - lock_cells]):
            ways = max(sides - abs(cell.number - sides - 1), 0)
            by_count.append(by_count[-1] + (ways / sides) ** ODDS_POWER)
        rooms.append(by_count)
    return rooms


class Outlook:
    """Estimates final scores in one game."""

    def __init__(self, game: Qwixx, sheet: Sheet) -> None:
        self._game, self._layout = game, sheet.layout
        self._rooms = _rooms(tuple(map(sheet.cells, range(len(sheet.row_names)))), sheet.layout)

    def time_left(self, state: QwixxState) -> float:
        """Return the share of the game that is still to come, from 1 at the start to 0."""
        if self._game.is_last_turn(state):
            return 0.0
        sheets = state.sheets
        left = AFTER_PENALTY ** max(sheet.penalties for sheet in sheets)
        if any(sheet.closed_rows for sheet in sheets):
            left *= AFTER_CLOSED_ROW
        return left * WITH_RIVALS if len(sheets) > 1 else left

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        layout = self._layout
        total = -sheet.penalties * layout.penalty_points - time_left * PENALTIES_TO_COME
        for row, rooms in enumerate(self._rooms):
            still_open = len(sheet.open_cells(row))
            room = rooms[still_open]
            if row >= len(layout.rows):
                total += time_left * room * EXTRA_ROOM_POINTS
                continue
            crosses = sheet.score_count(row) + time_left * room * CROSS_RATE
            total += crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
            if still_open:
                spare = sheet.lock_count(row) + room * CROSS_RATE - layout.crosses_to_lock
                readiness = min(max((spare + 2) / 3, 0), 1)
                # A lock is two more crosses.
                total += time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
        for counter in sheet.declared_counters:
            value = sheet.counters[counter.name]
            total += counter.points * value
            if counter.labels and not counter.points:
                total += time_left * (counter.maximum - value) * TRACK_POINTS
        return total
