"""What a Qwixx sheet is likely to score, by the four strategies that players are taught.

The weights come from a cross-entropy search for the best solitaire mean on the classic sheet,
except those for rivals, extra rows and tracks, which come from matches between a few values.
"""

import functools
from collections.abc import Mapping, Sequence

from tabletop_rules.qwixx import Sheet
from tabletop_rules.qwixx.engine.turn import ROWS_TO_END
from tabletop_rules.qwixx.model.printed import Form, Row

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
def _rooms(rows: tuple[Row, ...], sides: int) -> Sequence[Mapping[int, float]]:
    """Map each set of open cells that a row can have to its room."""
    rooms = []
    for row in rows:
        room, bits, table = 0.0, 0, {0: 0.0}
        for cell in reversed(row.cells):
            ways = max(sides - abs(cell.cross.number - sides - 1), 0)
            room += 0 if cell.is_lock else (ways / sides) ** ODDS_POWER
            bits |= cell.bit
            table[bits] = room
        rooms.append(table)
    return rooms


class Outlook:
    """Estimates final scores on one form."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._rooms = list(zip(form.rows, _rooms(form.rows, form.layout.sides), strict=True))

    def time_left(self, sheets: Sequence[Sheet]) -> float:
        """Return how much of the game's promise is left, from 1 at the start to 0 at the end."""
        closed = penalties = 0
        for sheet in sheets:
            closed, penalties = closed | sheet._closed, max(penalties, sheet.penalties)
        if closed.bit_count() >= ROWS_TO_END or penalties == self._form.layout.penalties:
            return 0.0
        left = AFTER_PENALTY**penalties * (AFTER_CLOSED_ROW if closed else 1)
        return left * WITH_RIVALS if len(sheets) > 1 else left

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        layout = self._form.layout
        total = -sheet.penalties * layout.penalty_points - time_left * PENALTIES_TO_COME
        for row, rooms in self._rooms:
            still_open = sheet._open & row.bits
            room = rooms[still_open]
            if not row.lock_bits:
                total += time_left * room * EXTRA_ROOM_POINTS
                continue
            crosses = sheet._score_count(row) + time_left * room * CROSS_RATE
            total += crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
            if still_open:
                spare = sheet._lock_count(row.index) + room * CROSS_RATE - layout.crosses_to_lock
                readiness = min(max((spare + 2) / 3, 0), 1)
                # A lock is two more crosses.
                total += time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
        for counter, value in zip(self._form.counters, sheet._counters, strict=True):
            total += counter.points * value
            if counter.labels and not counter.points:
                total += time_left * (counter.maximum - value) * TRACK_POINTS
        return total
