"""What a seat may do. Listing actions, applying one and using a score pad all ask here."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, TypeAlias

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine.context import context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.engine.scoring import can_lock
from tabletop_rules.qwixx.engine.seat_rules import Asker, SeatRules
from tabletop_rules.qwixx.model.actions import Choice, QwixxAction
from tabletop_rules.qwixx.model.dice import Rolls, rerolls_of
from tabletop_rules.qwixx.model.effects import Ask, Reroll
from tabletop_rules.qwixx.model.printed import Cell, CellSet
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.checks import checked_cells, checked_error, one_or_many
from tabletop_rules.qwixx.rules.contexts import Crossing, Decision, Turn
from tabletop_rules.qwixx.rules.rule import Rule

# The cells; for each that the dice do not give, the rule that offers it; and the other actions.
Offer: TypeAlias = tuple[CellSet, Mapping[CellSet, Rule], tuple[Choice | Pass, ...]]

_BY_NO_RULE: Final[Mapping[CellSet, Rule]] = MappingProxyType({})
ONLY_PASS: Final = (PASS,)


def actions(book: Rulebook, position: Position, actor: int | Chance) -> Sequence[QwixxAction]:
    """Return the legal actions of an actor that is waited for."""
    if actor is CHANCE:
        return rolls(book, position)
    rules = book.seats[actor]
    cells, _, others = legal = legal_offer(rules, position, actor)
    position.known_offer = actor, legal
    crosses_and_pass = rules.printed.crosses_and_pass(cells)
    return crosses_and_pass if others is ONLY_PASS else (*crosses_and_pass[:-1], *others)


def rolls(book: Rulebook, position: Position) -> Rolls:
    """Return the rolls of the dice in play. In a re-roll, the other dice keep their faces."""
    every_roll = book.rolls[position.closed_rows]
    if position.dice is None:
        return every_roll
    seat = position.first_seat_with_effects()
    reroll = None if seat is None else position.sheets[seat].pending[0]
    assert isinstance(reroll, Reroll)
    return rerolls_of(every_roll, position.dice, reroll.dice)


def asker(rules: SeatRules, sheet: SheetData) -> Asker | None:
    """Return the question that a seat has to answer, if there is one."""
    if sheet.pending and isinstance(ask := sheet.pending[0], Ask):
        return rules.askers[ask.question]
    return None


def known_offer(rules: SeatRules, position: Position, seat: int) -> Offer:
    """Return `legal_offer`, without asking the rules again if `actions` has just done so."""
    known = position.known_offer
    if known is None or known[0] != seat:
        return legal_offer(rules, position, seat)
    remembered: Offer = known[1]
    return remembered


def legal_offer(rules: SeatRules, position: Position, seat: int) -> Offer:
    """Return what is on offer, less locks that are not ready and cells that a rule forbids."""
    printed = rules.printed
    if rules.changes_the_offer:
        cells, offered_by, others = offer(rules, position, seat)
    else:
        cells = position.rolled & position.sheets[seat].open
        offered_by, others = _BY_NO_RULE, ONLY_PASS
    if doubtful := cells if rules.forbids else cells & printed.lock_cells:
        sheet = position.sheets[seat]
        for cell in printed.cells_in(doubtful):
            too_early = cell.is_lock and not can_lock(rules, seat, sheet, printed.rows[cell.row])
            if too_early or veto(rules, position, seat, cell, offered_by.get(cell.bit)):
                cells ^= cell.bit
    return cells, offered_by, others


def offer(rules: SeatRules, position: Position, seat: int) -> Offer:
    """Return the answers to a seat's question, or else what the dice and the rules give it."""
    sheet = position.sheets[seat]
    within_reach = reachable_cells(rules, position, seat) if rules.reopens else sheet.open
    if sheet.pending and (asking := asker(rules, sheet)):
        return _answers(rules, position, seat, asking, within_reach)
    cells = position.rolled & within_reach
    if not rules.offers or position.dice is None:
        return cells, _BY_NO_RULE, ONLY_PASS
    turn, offered_by = context(Turn, position, seat), {}
    for rule in rules.offers:
        for cell in checked_cells(rule, rules.printed, rule.offers(turn)):
            if cell.bit & within_reach & ~cells:
                cells |= cell.bit
                offered_by[cell.bit] = rule
    return cells, offered_by, ONLY_PASS


def reachable_cells(rules: SeatRules, position: Position, seat: int) -> CellSet:
    """Return the cells right of a seat's crosses, and those that a rule opens again."""
    sheet, printed = position.sheets[seat], rules.printed
    has_room = ~sheet.crossed | printed.double_cells & ~sheet.crossed_twice
    cells, turn = sheet.open, context(Turn, position, seat)
    for rule in rules.reopens:
        for cell in checked_cells(rule, printed, rule.reopens(turn)):
            if not sheet.closed_rows >> cell.row & 1:
                cells |= cell.bit & has_room
    return cells


def _answers(
    rules: SeatRules, position: Position, seat: int, asking: Asker, within_reach: CellSet
) -> Offer:
    decision = context(Decision, position, seat, asking.question, None)
    given = list(one_or_many(asking.rule.answers(decision)))
    texts = {str(answer) for answer in given}
    others: list[Choice | Pass] = [c for text, c in asking.choices.items() if text in texts]
    if str(PASS) in texts:
        others.append(PASS)
    not_cells = set(map(str, others))
    cells = checked_cells(asking.rule, rules.printed, [a for a in given if str(a) not in not_cells])
    offered_by = {cell.bit: asking.rule for cell in cells if cell.bit & within_reach}
    return sum(offered_by), offered_by, tuple(others)


def veto(
    rules: SeatRules, position: Position, seat: int, cell: Cell, offered_by: Rule | None
) -> IllegalActionError | None:
    """Return the error of the first rule that forbids a cross."""
    for rule in rules.forbids:
        if error := rule.forbids(context(Crossing, position, seat, cell.cross, offered_by, False)):
            return checked_error(rule, error)
    return None
