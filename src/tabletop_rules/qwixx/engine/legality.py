"""What a seat may do. Listing actions, applying one and using a score pad all ask here."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, TypeAlias

from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine.context import context
from tabletop_rules.qwixx.engine.rulebook import Rulebook, SeatRules
from tabletop_rules.qwixx.engine.scoring import can_lock
from tabletop_rules.qwixx.model.actions import QwixxAction
from tabletop_rules.qwixx.model.printed import Cell, CellSet
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.checks import checked_cells, checked_error
from tabletop_rules.qwixx.rules.contexts import Crossing, Turn
from tabletop_rules.qwixx.rules.rule import Rule

# Some cells, and for each that the dice do not give, the rule that offers it.
Offer: TypeAlias = tuple[CellSet, Mapping[CellSet, Rule]]

_BY_NO_RULE: Final[Mapping[CellSet, Rule]] = MappingProxyType({})


def actions(book: Rulebook, position: Position, actor: int | Chance) -> Sequence[QwixxAction]:
    """Return the legal actions of an actor that is waited for."""
    if actor is CHANCE:
        return book.rolls[position.closed_rows]
    rules = book.seats[actor]
    cells, _ = legal_cells(rules, position, actor)
    return rules.printed.crosses_and_pass(cells)


def legal_cells(rules: SeatRules, position: Position, seat: int) -> Offer:
    """Return the cells on offer, less locks that are not ready and those that a rule forbids."""
    cells, offered_by = offered_cells(rules, position, seat)
    printed = rules.printed
    if doubtful := cells if rules.forbids else cells & printed.lock_cells:
        sheet = position.sheets[seat]
        for cell in printed.cells_in(doubtful):
            too_early = cell.is_lock and not can_lock(rules, seat, sheet, printed.rows[cell.row])
            if too_early or veto(rules, position, seat, cell, offered_by.get(cell.bit)):
                cells ^= cell.bit
    return cells, offered_by


def offered_cells(rules: SeatRules, position: Position, seat: int) -> Offer:
    """Return the open cells that the dice give or that a rule offers."""
    within_reach = position.sheets[seat].open
    cells = position.rolled & within_reach
    if not rules.offers or position.dice is None:
        return cells, _BY_NO_RULE
    turn, offered_by = context(Turn, position, seat), {}
    for rule in rules.offers:
        for cell in checked_cells(rule, rules.printed, rule.offers(turn)):
            if cell.bit & within_reach & ~cells:
                cells |= cell.bit
                offered_by[cell.bit] = rule
    return cells, offered_by


def veto(
    rules: SeatRules, position: Position, seat: int, cell: Cell, offered_by: Rule | None
) -> IllegalActionError | None:
    """Return the error of the first rule that forbids a cross."""
    for rule in rules.forbids:
        if error := rule.forbids(context(Crossing, position, seat, cell.cross, offered_by, False)):
            return checked_error(rule, error)
    return None
