"""What dice are worth before the white phase, averaged over those that are to be rolled again.

Playing out each roll would take too long. So each cell is tried once, on the sheet alone, and a
roll is worth the best white and color crosses that it gives.
"""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence

from tabletop_rules.errors import IllegalActionError
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.outlook import time_left_for
from tabletop_rules.qwixx import ROWS_TO_END, Cross, QwixxState, Roll, Sheet

# Crosses that skip more cells are not worth trying. A rival's pass is free, so it skips fewer.
_MOST_SKIPPED = 5
_MOST_SKIPPED_BY_RIVALS = 1

_Faces = tuple[int, ...]  # What a die may come to show, each as likely as the next.


class DiceValues:
    """Values the dice of one turn, for the appraiser's seat."""

    def __init__(self, appraiser: Appraiser, state: QwixxState) -> None:
        self._appraiser, self._sheets = appraiser, state.sheets
        self._is_active = state.active == appraiser.seat
        sheet = self._sheets[appraiser.seat]
        self._now = self._value_with(sheet)
        self._gains = {
            cell: self._value_with(after) - self._now
            for cell, after in _crosses(sheet, _MOST_SKIPPED)
        }
        self._by_number: dict[int, list[Cross]] = {}
        for cell in self._gains:
            self._by_number.setdefault(cell.number, []).append(cell)
        self._places = {
            cell: (sheet.row_of(cell), place) for place, cell in enumerate(sheet.cells())
        }
        self._no_cross = 0.0
        if self._is_active and sheet.question is None:
            self._no_cross = self._value_with(sheet.take_penalty()) - self._now
        self._rivals_gains = self._gains_of_rivals()
        self._turns: dict[tuple[int, str, int], float] = {}
        self._dice: dict[tuple[object, ...], list[float]] = {}
        self._means: dict[tuple[object, ...], float] = {}

    def mean(self, first: Roll, last: Roll) -> float:
        """Return the mean gain of the rolls between a lowest and a highest one, die by die."""
        white = [range(a, b + 1) for a, b in zip(first.white, last.white, strict=True)]
        highest = last.colored
        colored = tuple(
            (color, tuple(range(face, highest[color] + 1))) for color, face in first.colored.items()
        )
        gains = [self._mean_with(min(w), max(w), colored) for w in itertools.product(*white)]
        return sum(gains) / len(gains)

    def _mean_with(self, low: int, high: int, colored: tuple[tuple[str, _Faces], ...]) -> float:
        key, white_sum = (low, high, colored), low + high
        if key not in self._means:
            dice = [self._die(low, high, color, faces) for color, faces in colored]
            own = _mean_of_best(dice or [[self._turn(white_sum, "", 0)]])
            self._means[key] = own - self._rivals_gains.get(white_sum, 0.0)
        return self._means[key]

    def _die(self, low: int, high: int, color: str, faces: _Faces) -> list[float]:
        """Return the best gain for each face of a colored die, in rising order."""
        key, white_sum = (low, high, color, faces), low + high
        if key not in self._dice:
            self._dice[key] = sorted(
                max(self._turn(white_sum, color, white + face) for white in (low, high))
                for face in faces
            )
        return self._dice[key]

    def _turn(self, white_sum: int, color: str, number: int) -> float:
        """Return the best gain from a white sum and one color sum."""
        key = (white_sum, color, number)
        if key not in self._turns:
            whites = self._by_number.get(white_sum, [])
            gains = [self._no_cross, *(self._gains[cell] for cell in whites)]
            for cell in self._by_number.get(number, []):
                if self._is_active and cell.color == color:
                    gains += [self._gains[cell], *(self._both(white, cell) for white in whites)]
            self._turns[key] = max(gains)
        return self._turns[key]

    def _both(self, white: Cross, color: Cross) -> float:
        (white_row, white_place), (row, place) = self._places[white], self._places[color]
        if white_row != row:
            return self._gains[white] + self._gains[color]
        if white_place >= place:
            return -math.inf
        # The white cross fills a cell that the color cross would have skipped.
        points_for_gap = self._sheets[self._appraiser.seat].crosses(row) + 2
        return self._gains[color] + max(self._gains[white], points_for_gap)

    def _value_with(self, sheet: Sheet) -> float:
        appraiser = self._appraiser
        sheets = (*self._sheets[: appraiser.seat], sheet, *self._sheets[appraiser.seat + 1 :])
        is_over = len(sheet.closed_rows) >= ROWS_TO_END or sheet.penalties >= sheet.layout.penalties
        return appraiser.value_of(sheets, is_over=is_over)

    def _gains_of_rivals(self) -> dict[int, float]:
        """Return the rivals' mean gain from each white sum."""
        appraiser, time_left = self._appraiser, time_left_for(self._sheets)
        means: dict[int, float] = {}
        for seat, sheet in enumerate(self._sheets):
            if seat == appraiser.seat:
                continue
            now, best = appraiser.final_score(seat, sheet, time_left), dict[int, float]()
            for cell, after in _crosses(sheet, _MOST_SKIPPED_BY_RIVALS):
                gain = appraiser.final_score(seat, after, time_left) - now
                best[cell.number] = max(best.get(cell.number, 0.0), gain)
            for number, gain in best.items():
                means[number] = means.get(number, 0.0) + gain / (len(self._sheets) - 1)
        return means


def _crosses(sheet: Sheet, most_skipped: int) -> Iterator[tuple[Cross, Sheet]]:
    """Yield each legal cross that might be chosen, with the sheet after it."""
    for row in range(len(sheet.row_names)):
        open_cells = sheet.open_cells(row)
        too_far = open_cells[most_skipped + 1 :]
        if row in sheet.open_rows and sheet.can_lock(row):
            too_far = too_far[: -sheet.layout.lock_cells]
        for cell in sheet.cells(row) if open_cells else ():
            if cell not in too_far:
                try:
                    yield cell, sheet.cross(cell)
                except IllegalActionError:
                    continue


def _mean_of_best(ordered: Sequence[Sequence[float]]) -> float:
    """Return the mean of the greatest of several independent values, each from a sorted list."""
    least = max(die[0] for die in ordered)
    mean = ways_below = 0.0
    for value in sorted({value for die in ordered for value in die if value >= least}):
        ways = math.prod([bisect.bisect_right(die, value) for die in ordered])
        mean += value * (ways - ways_below)
        ways_below = ways
    return mean / ways_below
