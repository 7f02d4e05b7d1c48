"""A sheet as a model sees it: named inputs, in parts that seldom change.

A part is a row, the cells that share a mark, or the rest. Each has a small key that decides its
inputs, so what the model makes of it is worked out once and kept.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from tabletop_rules.players.qwixx.heuristic.outlook import WITH_RIVALS, Outlook, points_to_come
from tabletop_rules.players.qwixx.heuristic.weights import AS_TAUGHT
from tabletop_rules.qwixx import Sheet

Part: TypeAlias = tuple[Any, ...]
Inputs: TypeAlias = Iterator[tuple[str, float]]

POINTS = 10  # A model counts in tens of points.
TAUGHT = "taught"  # What `QwixxBot` expects a part to add. A new model starts from that.
RIVALS = "log of players"
_MOST_STEPS = 16  # A counter with more values than this is told in so many steps.


class SheetInputs:
    """Describes the sheets of one seat.

    Args:
        blank: That seat's sheet at the start.
        kind: Which of the model's sets of rules the seat has.
        players: The number of seats.
    """

    def __init__(self, blank: Sheet, kind: int, players: int) -> None:
        self._blank, self._kind, self._players = blank, kind, players
        self._outlook = Outlook(blank.layout, AS_TAUGHT)
        self._rows = [
            {blank.bit_of(cell): cell for cell in blank.cells(row)}
            for row in range(len(blank.row_names))
        ]
        self._masks = list(enumerate(map(sum, self._rows)))
        self._scored_rows = len(blank.layout.rows)
        marks: dict[str, int] = defaultdict(int)
        for cell in (cell for row in blank.view()["rows"] for cell in row["cells"]):
            for mark in cell["marks"]:
                marks[mark] |= blank.bit_of(cell["cell"])
        self._marks = dict(marks)
        self._marked = sum(
            bit for row in self._rows for bit in row if any(bit & m for m in marks.values())
        )

    def parts(self, sheet: Sheet, wait: int, shared: Mapping[str, int]) -> tuple[int, list[Part]]:
        """Return a sheet's score and its parts. `wait` is the number of turns until it rolls."""
        crossed, twice, still_open = sheet.bitsets
        points = [points for _, points in sheet.score_lines]
        parts: list[Part] = []
        for row, mask in self._masks:
            own = points[row] if row < self._scored_rows else 0
            if ahead := still_open & mask:
                parts.append(("row", row, own, ahead, crossed & mask, twice & mask))
            else:
                parts.append(("ended", row, own, row in sheet.closed_rows))
        for mark, mask in self._marks.items():
            parts.append(
                ("mark", mark, (crossed & mask).bit_count(), (still_open & mask).bit_count())
            )
        parts.append(("rest", wait, sheet.penalties, *sheet.counters.values(), *shared.items()))
        return sum(points), parts

    def of(self, part: Part) -> Inputs:
        """Yield the name and the value of each of a part's inputs."""
        name, *facts = part
        describe: Any = {"row": self._row, "ended": _ended, "mark": _mark, "rest": self._rest}[name]
        yield from describe(*facts)

    def _row(self, row: int, points: int, ahead: int, crossed: int, twice: int) -> Inputs:
        cells = self._rows[row]
        open_cells = tuple(cell for bit, cell in cells.items() if bit & ahead)
        marked = [cell for bit, cell in cells.items() if bit & ahead & self._marked]
        in_cells = crossed.bit_count() + twice.bit_count()
        if row < self._scored_rows:
            count, (room, may_lock) = _crosses(points), self._outlook.room_of(open_cells)
            hoped = self._outlook.score_with(room, may_lock, count, in_cells, WITH_RIVALS)
            yield TAUGHT, (hoped - points) / POINTS
            groups = (f"row {row}", "any row")
            lacking = max(self._blank.layout.crosses_to_lock - in_cells, 0)
            yield f"any row lacks={lacking} spare={min(len(open_cells) - lacking, 4)}", 1
        else:
            count, room = in_cells, sum(map(self._outlook.room_in, open_cells))
            groups = (f"row {row}", "any extra row")
        marked_room = sum(map(self._outlook.room_in, marked))
        last = next((bit for bit in reversed(cells) if bit & crossed), 0)
        for group in groups:
            yield f"{group} open={len(open_cells)}", 1
            yield f"{group} crosses={count}", 1
            yield f"{group} crosses", count / 5
            yield f"{group} room", room / 5
            yield f"{group} room squared", room * room / 30
            yield f"{group} crosses by room", count * room / 15
            if marked:
                yield f"{group} marked room", marked_room / 2
                yield f"{group} crosses by marked room", count * marked_room / 6
            if last:
                spent = "twice" if last & twice else "once"
                yield (
                    f"{group} odds of its last cross, made {spent}",
                    self._outlook.room_in(cells[last]),
                )
        yield from (
            (f"row {row} crossed={cell}", 0.4) for bit, cell in cells.items() if bit & crossed
        )
        yield from ((f"row {row} has={cell}", 0.4) for cell in open_cells)

    def _rest(self, wait: int, penalties: int, *counts: Any) -> Inputs:
        players, counters = self._players, self._blank.declared_counters
        yield f"rules {self._kind}", 1
        yield f"{players} players", 1
        yield RIVALS, math.log(players)
        yield "share of the turns", 2 / players
        yield "wait", wait / players
        yield f"{penalties} penalties", 1
        yield f"{penalties} penalties, and rolls next", wait == 0
        for counter, value in zip(counters, counts, strict=False):
            yield TAUGHT, WITH_RIVALS * points_to_come(counter, value) / POINTS
            step = value * _MOST_STEPS // max(counter.maximum, _MOST_STEPS)
            yield f"counter {counter.name}", value / counter.maximum
            yield f"counter {counter.name}={step}", 1
        for name, value in counts[len(counters) :]:
            yield f"shared {name}", math.log1p(value)
            yield f"shared {name}={min(value, 2 * _MOST_STEPS)}", 1


def caution(name: str) -> float:
    """Say how much evidence an input's weight needs: more for one row, and for one exact value."""
    if name.startswith("row "):
        return 20 if "=" in name else 5
    return 3 if "=" in name else 0.1


def _ended(row: int, points: int, is_closed: bool) -> Inputs:
    for group in (f"row {row}", "any row"):
        yield f"{group} is {'closed' if is_closed else 'used up'}", 1
        yield f"{group} ended with crosses", _crosses(points) / 5


def _mark(mark: str, crossed: int, still_open: int) -> Inputs:
    yield f"mark {mark} crossed={crossed} open={still_open}", 1
    yield f"mark {mark} crossed by open", crossed * still_open / 10


def _crosses(points: int) -> int:
    return math.isqrt(2 * points)
