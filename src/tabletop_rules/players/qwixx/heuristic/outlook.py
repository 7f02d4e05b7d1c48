"""What a Qwixx sheet is likely to score, by the four strategies that players are taught.

This is all that a game without rules needs. A cross-entropy search found the constants that give
the best solitaire mean on the classic sheet. `WITH_RIVALS` alone was chosen by matches.
"""

import functools
from collections.abc import Sequence

from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import Cross, Layout, Sheet

# Keep the likely sums open. An open cell is worth (its odds / the best sum's odds) to this power.
# A row's "room" is what its open cells are worth together.
ODDS_POWER = 0.7
# Prefer rows with many crosses: this share of a row's room is expected to become crosses, and the
# score of crosses grows as a square.
CROSS_RATE = 0.72
# Avoid large gaps: room also wards off penalties, and so is worth this much in itself.
ROOM_POINTS = 2.2
# Race to lock: the chance of a lock, for each lock cell, in a row that will surely be ready.
LOCK_CHANCE = 0.22
# Each penalty, and a closed row, brings the end nearer. This share of the time is then left.
AFTER_PENALTY = 0.96
AFTER_CLOSED_ROW = 0.85
# Rivals end a game early, which leaves this much of it.
WITH_RIVALS = 0.45
# What playing on is expected to cost in penalties.
PENALTIES_TO_COME = 15
_REMEMBERED = 500


def time_left_for(sheets: Sequence[Sheet]) -> float:
    """Return the share of an unfinished game that is still to come: at most 1, at the start."""
    return time_left_after(
        max([sheet.penalties for sheet in sheets]),
        any(sheet.closed_rows for sheet in sheets),
        len(sheets),
    )


def time_left_after(most_penalties: int, has_closed_row: bool, players: int) -> float:
    """Estimate the share of a game that is still to come, from its penalties and closed rows."""
    left = AFTER_PENALTY**most_penalties
    if has_closed_row:
        left *= AFTER_CLOSED_ROW
    return left * WITH_RIVALS if players > 1 else left


def _room_by_number(sides: int, weights: Weights) -> dict[int, float]:
    """Return, for each sum of two dice, how much it is worth to keep that cell open."""
    odds = {number: (sides - abs(number - sides - 1)) / sides for number in range(2, 2 * sides + 1)}
    worth = {number: odds[number] ** (ODDS_POWER * weights.likely_sums) for number in odds}
    # The weight of likely sums only moves room between cells. That of gaps sets how much there is.
    usual_total = sum(each**ODDS_POWER for each in odds.values())
    scale = weights.avoid_gaps * usual_total / sum(worth.values())
    return {number: scale * worth[number] for number in worth}


class Outlook:
    """Estimates the final score of a sheet without rules."""

    def __init__(self, layout: Layout, weights: Weights) -> None:
        self.layout, self.weights = layout, weights
        self._room_by_number = _room_by_number(layout.sides, weights)
        self._rooms = [self._rooms_of(row) for row in layout.cells]
        self._scores: dict[object, float] = {}
        self.row_score = functools.lru_cache(maxsize=4096)(self._row_score)

    def remembered_score(self, sheet: Sheet, time_left: float) -> float:
        """Return `final_score`. A plan meets most sheets again, and so does the next decision."""
        key = (
            sheet.bitsets,
            sheet.penalties,
            sheet.closed_rows,
            time_left,
            *sheet.counters.values(),
        )
        if (score := self._scores.get(key)) is None:
            if len(self._scores) > _REMEMBERED:
                self._scores.clear()
            score = self._scores[key] = self.final_score(sheet, time_left)
        return score

    def room_in(self, cell: Cross) -> float:
        """Return what an open cell adds to its row's room."""
        return self._room_by_number.get(cell.number, 0.0)

    def _rooms_of(self, row: tuple[Cross, ...]) -> list[float]:
        """Return a row's room, by its number of open cells."""
        rooms = [0.0] * (1 + self.layout.lock_cells)
        for cell in reversed(row[: -self.layout.lock_cells]):
            rooms.append(rooms[-1] + self.room_in(cell))
        return rooms

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        total = self.penalty_score(sheet.penalties, time_left)
        counts = [sheet.crosses(row) for row in range(len(self._rooms))]
        for row, crosses in enumerate(counts):
            total += self.row_score(row, len(sheet.open_cells(row)), crosses, crosses, time_left)
        return total + self.extra_for_long_rows(sheet, counts, time_left)

    def penalty_score(self, penalties: int, time_left: float) -> float:
        """Estimate the final score of a sheet's penalties."""
        # Room is what wards these off, so `avoid_gaps` weighs both.
        to_come = time_left * PENALTIES_TO_COME * self.weights.avoid_gaps
        return -penalties * self.layout.penalty_points - to_come

    def final_crosses(self, row: int, open_cells: int, count: float, time_left: float) -> float:
        """Estimate how many crosses a row will score in the end."""
        return count + time_left * self._rooms[row][open_cells] * CROSS_RATE

    def room_of(self, open_cells: tuple[Cross, ...]) -> tuple[float, bool]:
        """Return the room in a row's open cells, and whether a lock cell is among them."""
        plain = [cell for cell in open_cells if not self.layout.is_lock(cell)]
        return sum(map(self.room_in, reversed(plain))), len(plain) < len(open_cells)

    def extra_for_long_rows(self, sheet: Sheet, counts: Sequence[float], time_left: float) -> float:
        """Return what the weight of `many_crosses` adds to the rows' scores, or takes from them.

        Uneven rows score more than even rows with as many crosses in all. The weight multiplies
        that gain, so at 0 a cross is worth the same in every row.
        """
        if self.weights.many_crosses == 1 or not time_left:
            return 0.0
        finals = [
            self.final_crosses(row, len(sheet.open_cells(row)), count, time_left)
            for row, count in enumerate(counts)
        ]
        mean = sum(finals) / len(finals)
        gain = sum((crosses - mean) ** 2 for crosses in finals) / 2
        return (self.weights.many_crosses - 1) * gain

    def _row_score(
        self, row: int, open_cells: int, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate a row's final score, from its crosses as they count for points and to lock."""
        room = self._rooms[row][open_cells]
        return self.score_with(room, open_cells > 0, score_count, lock_count, time_left)

    def score_with(
        self, room: float, may_lock: bool, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate the final score of a row that has so much room."""
        layout, crosses = self.layout, score_count + time_left * room * CROSS_RATE
        score = crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
        if may_lock:
            spare = lock_count + room * CROSS_RATE - layout.crosses_to_lock
            readiness = min(max((spare + 2) / 3, 0), 1)
            # A lock is two more crosses.
            lock = time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
            score += self.weights.race_to_lock * lock
        return score
