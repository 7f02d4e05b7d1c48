"""Qwixx's action ids, observation vectors and score bounds, for machine learning."""

import itertools
from collections.abc import Callable, Iterator

from tabletop_rules._support.validation import action_id, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.model.actions import COLORS, Cross, QwixxAction
from tabletop_rules.qwixx.model.effects import Ask
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase, Stage
from tabletop_rules.qwixx.model.printed import rows_in
from tabletop_rules.qwixx.model.sheet import SheetData, read_only
from tabletop_rules.rule_parts.counter import Counter, points_at

_PHASES: dict[Phase | None, int] = {phase: place for place, phase in enumerate(Phase)}
_DICE = 2 + len(COLORS)
_TURN_STAGES = [stage for stage in Stage if stage is not Stage.SCORE_PAD]
_LONG_QUEUE = 8
_STRUCK = 0.5  # A struck-out cell's value (a cross is 1), so that it needs no slot of its own.


class Encoding:
    """One game's action ids, and the layout of its observations."""

    def __init__(self, start: QwixxPosition) -> None:
        self._book = book = start.rulebook
        cells = [cell.cross for cell in book.printed.cells]
        self.actions: tuple[QwixxAction, ...] = (*cells, *book.choices, PASS)
        self._ids = {str(action): place for place, action in enumerate(self.actions)}
        # For each seat, where each of its cells and counters goes in its part of an observation.
        self._cell_places = [
            {cell.bit: self._ids[str(cell.cross)] for cell in rules.printed.cells}
            for rules in book.seats
        ]
        counter_names = book.printed.counter_names
        self._counter_places = [
            [len(cells) + counter_names.index(name) for name in rules.printed.counter_names]
            for rules in book.seats
        ]
        doubles = {
            self._ids[str(cell.cross)]
            for rules in book.seats
            for cell in rules.printed.cells_in(rules.printed.double_cells)
        }
        self._double_cells = [str(cells[place]) for place in sorted(doubles)]
        self._seat_size = len(cells) + len(counter_names) + 3
        table_size = len(_PHASES) + _DICE * book.layout.sides + len(book.layout.rows) + 1
        self._plain_size = book.players * self._seat_size + table_size
        self.size = len(self.observe(start, observer=0))

    def encode(self, action: object) -> int:
        """Return an action's id."""
        has_an_id = type(action) in (Cross, Pass) or action in self._book.choices
        if has_an_id and (found := self._ids.get(str(action))) is not None:
            return found
        if isinstance(action, Cross):
            raise IllegalActionError("not-an-action", self._book.printed.why_missing(action))
        kinds = "a Cross, a rule's Choice" if self._book.choices else "a Cross"
        message = f"Only {kinds} or PASS has an id, not {brief(action)}."
        raise IllegalActionError("not-an-action", message)

    def decode(self, number: object) -> QwixxAction:
        """Return the action that has an id."""
        return self.actions[action_id(number, len(self.actions))]

    def observe(self, position: QwixxPosition, observer: int) -> list[float]:
        """Return each seat's values, starting with the observer's, and then the shared values."""
        book, values, start = self._book, [0.0] * self._plain_size, 0
        seats = book.answering_order[whole_number("seat", observer, 0, book.players - 1)]
        for seat in seats:
            self._write_seat(values, start, position, seat)
            start += self._seat_size
        self._write_table(values, start, position)
        for counter, value in zip(book.shared_counters, position.shared, strict=True):
            values.append(value / counter.maximum)
        if book.has_turn_rules:
            for seat in seats:
                values += self._turn_rule_values(position.sheets[seat])
            values += [float(position.stage is stage) for stage in _TURN_STAGES]
            values.append(float(position.rules_ending is not None))
        return values

    def _turn_rule_values(self, sheet: SheetData) -> list[float]:
        """Encode a sheet's second crosses, its open question, and its number of queued effects."""
        printed = sheet.owner.printed
        twice = {str(cell.cross) for cell in printed.cells_in(sheet.crossed_twice)}
        return [
            *(float(cell in twice) for cell in self._double_cells),
            *(float(sheet.pending[:1] == (Ask(name),)) for name in self._book.question_names),
            min(len(sheet.pending) + len(sheet.held), _LONG_QUEUE) / _LONG_QUEUE,
        ]

    def _write_seat(
        self, values: list[float], start: int, position: QwixxPosition, seat: int
    ) -> None:
        sheet, printed = position.sheets[seat], self._book.seats[seat].printed
        places = self._cell_places[seat]
        for cell in printed.cells_in(sheet.crossed):
            values[start + places[cell.bit]] = 1.0
        for cell in printed.cells_in(sheet.struck) if sheet.struck else ():
            values[start + places[cell.bit]] = _STRUCK
        for index, place in enumerate(self._counter_places[seat]):
            values[start + place] = sheet.counters[index] / printed.counters[index].maximum
        end = start + self._seat_size
        values[end - 3] = sheet.penalties / printed.layout.penalties
        values[end - 2] = 1.0 if seat == position.active else 0.0
        values[end - 1] = 1.0 if seat in position.waiting else 0.0

    def _write_table(self, values: list[float], start: int, position: QwixxPosition) -> None:
        layout = self._book.layout
        values[start + _PHASES[PHASE_OF[position.stage]]] = 1.0
        start += len(_PHASES)
        if dice := position.dice:
            for die, face in enumerate((*dice.white, dice.red, dice.yellow, dice.green, dice.blue)):
                if face:
                    values[start + die * layout.sides + face - 1] = 1.0
        start += _DICE * layout.sides
        for row in rows_in(position.closed_rows) if position.closed_rows else ():
            values[start + row] = 1.0
        values[start + len(layout.rows)] = float(position.active_crossed)


def score_range(start: QwixxPosition) -> tuple[int, int]:
    """Bound a final score by scoring the most extreme sheets, so that rules are counted too."""
    # The points seen for each score line. Names can repeat, so the key is (name, occurrence).
    seen: dict[tuple[str, int], list[int]] = {}
    for blank in start.sheets:
        for sheet in _extreme_sheets(blank):
            lines = read_only(sheet).score_lines
            for place, (name, points) in enumerate(lines):
                earlier = sum(other == name for other, _ in lines[:place])
                seen.setdefault((name, earlier), [0]).append(points)
    return sum(map(min, seen.values())), sum(map(max, seen.values()))


def _extreme_sheets(blank: SheetData) -> Iterator[SheetData]:
    """Yield blank and full copies of a sheet, with counters and penalties at their limits."""
    printed = blank.owner.printed
    plain_cells = [cell for cell in printed.cells if not cell.is_lock]
    plain_cells += printed.cells_in(printed.double_cells)
    fillings = [
        [*plain_cells, *(row.cells[-lock] for row in printed.scored_rows)]
        for lock in range(1, printed.layout.lock_cells + 1)
    ]
    counts = {
        tuple(0 for _ in printed.counters),
        tuple(counter.maximum for counter in printed.counters),
        *(tuple(_by_points(pick, counter) for counter in printed.counters) for pick in (min, max)),
    }
    for cells, counters, penalties in itertools.product(
        [[], *fillings], counts, (0, printed.layout.penalties)
    ):
        sheet = blank.copy()
        for cell in cells:
            sheet.add_cross(cell)
        sheet.counters = counters
        sheet.penalties = penalties
        yield sheet


def _by_points(pick: Callable[..., int], counter: Counter) -> int:
    """Return the counter value with the fewest or most points. `pick` is `min` or `max`."""
    return pick(range(len(counter.scores) + 1), key=lambda value: points_at(counter, value))
