"""What a Qwixx sheet is likely to score, by the four strategies that players are taught.

This is all that a game without rules needs. The weights come from a cross-entropy search for the
best solitaire mean on the classic sheet, except that for rivals, which comes from matches between
a few values.
"""

import functools

from tabletop_rules.qwixx import Cross, Layout, Sheet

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


def time_left_for(sheets: tuple[Sheet, ...]) -> float:
    """Return the share of an unfinished game that is still to come: at most 1, at the start."""
    left = AFTER_PENALTY ** max([sheet.penalties for sheet in sheets])
    if any(sheet.closed_rows for sheet in sheets):
        left *= AFTER_CLOSED_ROW
    return left * WITH_RIVALS if len(sheets) > 1 else left


def room_in(cell: Cross, sides: int) -> float:
    """Return what an open cell adds to its row's room."""
    ways = max(sides - abs(cell.number - sides - 1), 0)
    return float((ways / sides) ** ODDS_POWER)


def _rooms(row: tuple[Cross, ...], layout: Layout) -> list[float]:
    """Return a row's room, by its number of open cells."""
    rooms = [0.0] * (1 + layout.lock_cells)
    for cell in reversed(row[: -layout.lock_cells]):
        rooms.append(rooms[-1] + room_in(cell, layout.sides))
    return rooms


class Outlook:
    """Estimates the final score of a sheet without rules."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._rooms = [_rooms(row, layout) for row in layout.cells]
        self.row_score = functools.lru_cache(maxsize=4096)(self._row_score)

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        total = self.penalty_score(sheet, time_left)
        for row in range(len(self._rooms)):
            crosses = sheet.crosses(row)
            total += self.row_score(row, len(sheet.open_cells(row)), crosses, crosses, time_left)
        return total

    def penalty_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate the final score of a sheet's penalties."""
        return -sheet.penalties * self.layout.penalty_points - time_left * PENALTIES_TO_COME

    def _row_score(
        self, row: int, open_cells: int, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate a row's final score, from its crosses as they count for points and to lock."""
        layout, room = self.layout, self._rooms[row][open_cells]
        crosses = score_count + time_left * room * CROSS_RATE
        score = crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
        if open_cells:
            spare = lock_count + room * CROSS_RATE - layout.crosses_to_lock
            readiness = min(max((spare + 2) / 3, 0), 1)
            # A lock is two more crosses.
            score += time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
        return score
