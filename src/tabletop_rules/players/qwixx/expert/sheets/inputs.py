"""Encodes a Qwixx sheet as the named inputs of a `SheetModel`.

A sheet is split into parts that seldom change: one per row, one per printed mark (covering all the
cells with that mark), and one for everything else. A `Part` is a small tuple that determines the
part's inputs, so the model can cache its result for each part.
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

POINTS = 10  # Scores are divided by this, so a model's unit is ten points.
# The input that holds `QwixxBot`'s estimate of a part's future points. Training starts from it.
TAUGHT = "taught"
RIVALS = "log of players"
_MAX_STEPS = 16  # A counter with a larger maximum is bucketed into this many steps.


class SheetInputs:
    """Encodes one seat's sheets as model inputs.

    Args:
        blank: The seat's sheet at the start of the game.
        kind: The index of the seat's rules in `SheetModel.rules`.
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
        """Return a sheet's score and parts. `wait` is the number of turns until its owner rolls."""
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
            step = value * _MAX_STEPS // max(counter.maximum, _MAX_STEPS)
            yield f"counter {counter.name}", value / counter.maximum
            yield f"counter {counter.name}={step}", 1
        for name, value in counts[len(counters) :]:
            yield f"shared {name}", math.log1p(value)
            yield f"shared {name}={min(value, 2 * _MAX_STEPS)}", 1


def caution(name: str) -> float:
    """Return the regularization strength for the weights of the input called `name`.

    Inputs that apply to a single row or to an exact value are regularized more strongly.
    """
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
