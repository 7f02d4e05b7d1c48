"""Changes to a sheet, and all that the rules make follow from them.

A rule reacts with effects. A counter changes at once, so that the next rule sees it. Every other
effect joins the end of its seat's queue.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tabletop_rules.qwixx.engine.context import context
from tabletop_rules.qwixx.engine.rulebook import Reaction, SeatRules
from tabletop_rules.qwixx.engine.scoring import can_lock
from tabletop_rules.qwixx.model.effects import Force, SetCounter
from tabletop_rules.qwixx.model.printed import Cell
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.contexts import Crossing, Turn
from tabletop_rules.qwixx.rules.rule import Rule


def cross(
    rules: SeatRules,
    position: Position,
    seat: int,
    cell: Cell,
    offered_by: Rule | None = None,
    forced: bool = False,
) -> None:
    """Make a cross that is known to be allowed."""
    position.sheet_to_change(seat).add_cross(cell)
    if cell.is_lock:
        position.locked_rows |= 1 << cell.row
    if rules.after_cross:
        react(rules, position, seat, rules.after_cross, Crossing, cell.cross, offered_by, forced)


def take_penalty(position: Position, seat: int) -> None:
    """Fill a penalty box."""
    position.sheet_to_change(seat).penalties += 1


def react(
    rules: SeatRules,
    position: Position,
    seat: int,
    reactions: Sequence[Reaction],
    kind: Callable[..., Turn],
    *own_fields: Any,
) -> None:
    """Tell each of some hooks what has happened, and take its effects."""
    for reaction in reactions:
        for effect in list(reaction(context(kind, position, seat, *own_fields))):
            if isinstance(effect, SetCounter):
                _set_counter(rules, position, seat, effect)
            else:
                position.sheet_to_change(seat).pending += (effect,)


def resolve(rules: SeatRules, position: Position, seat: int) -> None:
    """Carry out a seat's queue of effects."""
    while pending := position.sheets[seat].pending:
        position.sheet_to_change(seat).pending = pending[1:]
        effect = pending[0]
        if isinstance(effect, Force):
            _force(rules, position, seat, rules.printed.cell(effect.cell))


def _set_counter(rules: SeatRules, position: Position, seat: int, effect: SetCounter) -> None:
    sheet = position.sheet_to_change(seat)
    values = list(sheet.counters)
    values[rules.printed.counter_names.index(effect.name)] = effect.value
    sheet.counters = tuple(values)


def _force(rules: SeatRules, position: Position, seat: int, cell: Cell) -> None:
    sheet, row = position.sheets[seat], rules.printed.rows[cell.row]
    if cell.is_lock:
        possible = bool(sheet.open & cell.bit) and can_lock(rules, seat, sheet, row)
    else:
        possible = not sheet.crossed & cell.bit
    if possible:
        cross(rules, position, seat, cell, forced=True)
