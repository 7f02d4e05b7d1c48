"""Computes legal actions. `actions`, `apply` and the score pad all use this module."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Final, TypeAlias

from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.engine.seat_rules import Asker, SeatRules
from tabletop_rules.qwixx.model.actions import QwixxAction
from tabletop_rules.qwixx.model.dice import Rolls, rerolls_of
from tabletop_rules.qwixx.model.effects import Ask, Reroll
from tabletop_rules.qwixx.model.printed import Cell, CellSet
from tabletop_rules.qwixx.model.sheet import SheetData, can_lock
from tabletop_rules.qwixx.rules.checks import checked_cells
from tabletop_rules.qwixx.rules.contexts import Crossing, Decision, Turn
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.rule_parts.hooks import checked_error
from tabletop_rules.rule_parts.values import Choice

# A seat's options: (cells it may cross, the offering rule by cell bit for cells that a rule added,
# choices and PASS by their text).
Legal: TypeAlias = tuple[CellSet, Mapping[CellSet, Rule], Mapping[str, Choice | Pass]]

_BY_NO_RULE: Final[Mapping[CellSet, Rule]] = MappingProxyType({})
ONLY_PASS: Final[Mapping[str, Choice | Pass]] = MappingProxyType({str(PASS): PASS})


def actions(book: Rulebook, position: QwixxPosition, actor: int | Chance) -> Sequence[QwixxAction]:
    """Return the legal actions of `actor`, who must be in `position.waiting`."""
    known = position.known_offer
    if actor is CHANCE:
        return book.rolls[position.closed_rows] if position.dice is None else rolls(book, position)
    rules = book.seats[actor]
    if known is None or known[0] != actor:
        known = position.known_offer = actor, legal_offer(rules, position, actor)
    cells, _, others = known[1]
    crosses_and_pass = rules.printed.crosses_and_pass(cells)
    return crosses_and_pass if others is ONLY_PASS else (*crosses_and_pass[:-1], *others.values())


def rolls(book: Rulebook, position: QwixxPosition) -> Rolls:
    """Return the rolls of the dice in play. In a re-roll, the other dice keep their faces."""
    every_roll = book.rolls[position.closed_rows]
    if position.dice is None:
        return every_roll
    seat = position.first_seat_with_effects()
    reroll = None if seat is None else position.sheets[seat].pending[0]
    assert isinstance(reroll, Reroll)
    known = position.known_offer
    if known is None or known[0] is not CHANCE:
        known = position.known_offer = CHANCE, rerolls_of(every_roll, position.dice, reroll.dice)
    rerolls: Rolls = known[1]
    return rerolls


def asker(rules: SeatRules, sheet: SheetData) -> Asker | None:
    """Return the question that a seat has to answer, if there is one."""
    if sheet.pending and isinstance(ask := sheet.pending[0], Ask):
        return rules.askers[ask.question]
    return None


def known_offer(rules: SeatRules, position: QwixxPosition, seat: int) -> Legal:
    """Return the result of `legal_offer`, from the position's cache if it is there."""
    known = position.known_offer
    if known is None or known[0] != seat:
        return legal_offer(rules, position, seat)
    remembered: Legal = known[1]
    return remembered


def legal_offer(rules: SeatRules, position: QwixxPosition, seat: int) -> Legal:
    """Return `offer`, minus lock cells that need more crosses and actions that a rule forbids."""
    printed, sheet = rules.printed, position.sheets[seat]
    turn = context(Turn, position, seat) if rules.changes_legal_crosses else None
    if turn is None and not sheet.pending:
        cells, offered_by, others = position.rolled & sheet.open, _BY_NO_RULE, ONLY_PASS
    else:
        cells, offered_by, others = offer(rules, position, seat, turn)
    if cells & printed.lock_cells:
        cells = _without_early_locks(rules, sheet, cells)
    if rules.forbids:
        for cell in printed.cells_in(cells):
            if veto(rules, position, seat, cell, offered_by.get(cell.bit)):
                cells ^= cell.bit
    if rules.forbids_pass and cells and others is ONLY_PASS and pass_veto(rules, position, seat):
        others = {}
    return cells, offered_by, others


def bans(rules: SeatRules, position: QwixxPosition, seat: int) -> dict[QwixxAction, Rule]:
    """Map each action that only a rule makes illegal to the first rule that forbids it."""
    cells, offered_by, others = offer(rules, position, seat, context(Turn, position, seat))
    cells = _without_early_locks(rules, position.sheets[seat], cells)
    found: dict[QwixxAction, Rule] = {}
    for cell in rules.printed.cells_in(cells):
        crossing = context(Crossing, position, seat, cell.cross, offered_by.get(cell.bit), False)
        if rule := next((rule for rule in rules.forbids if rule.forbids(crossing)), None):
            found[cell.cross] = rule
    if others is ONLY_PASS and not legal_offer(rules, position, seat)[2]:
        turn = context(Turn, position, seat)
        found[PASS] = next(rule for rule in rules.forbids_pass if rule.forbids_pass(turn))
    return found


def _without_early_locks(rules: SeatRules, sheet: SheetData, cells: CellSet) -> CellSet:
    """Return `cells` without the lock cells of rows that have too few crosses."""
    for row in rules.printed.scored_rows:
        if cells & row.lock_cells and not can_lock(sheet, row):
            cells &= ~row.lock_cells
    return cells


def offer(rules: SeatRules, position: QwixxPosition, seat: int, turn: Turn | None) -> Legal:
    """Return the answers to a seat's open question, or else the cells that dice and rules allow.

    `turn` is passed to the hooks. It may be None if no rule overrides `offers` or `reopens`.
    """
    sheet = position.sheets[seat]
    within_reach = reachable_cells(rules, sheet, turn) if rules.reopens and turn else sheet.open
    if sheet.pending and (asking := asker(rules, sheet)):
        return _answers(rules, position, seat, asking, within_reach)
    cells = position.rolled & within_reach
    if not rules.offers or turn is None or turn.dice is None:
        return cells, _BY_NO_RULE, ONLY_PASS
    offered_by = {}
    for rule in rules.offers:
        for cell in checked_cells(rule, rules.printed, rule.offers(turn)):
            if cell.bit & within_reach & ~cells:
                cells |= cell.bit
                offered_by[cell.bit] = rule
    return cells, offered_by, ONLY_PASS


def reachable_cells(rules: SeatRules, sheet: SheetData, turn: Turn) -> CellSet:
    """Return the sheet's open cells, plus those that a `reopens` hook makes available again."""
    reopened = 0
    for rule in rules.reopens:
        for cell in checked_cells(rule, rules.printed, rule.reopens(turn)):
            if not sheet.closed_rows >> cell.home_row & 1:
                reopened |= cell.bit
    has_room = ~sheet.crossed | rules.printed.double_cells & ~sheet.crossed_twice
    return sheet.open | reopened & has_room & ~sheet.struck


def _answers(
    rules: SeatRules, position: QwixxPosition, seat: int, asking: Asker, within_reach: CellSet
) -> Legal:
    decision = context(Decision, position, seat, asking.question, None)
    cells, others = rules.split_answers(asking, asking.rule.answers(decision))
    cells &= within_reach
    offered_by = {cell.bit: asking.rule for cell in rules.printed.cells_in(cells)} if cells else {}
    return cells, offered_by, others


def veto(
    rules: SeatRules, position: QwixxPosition, seat: int, cell: Cell, offered_by: Rule | None
) -> IllegalActionError | None:
    """Return the error of the first rule that forbids a cross."""
    crossing = context(Crossing, position, seat, cell.cross, offered_by, False)
    for rule in rules.forbids:
        if error := rule.forbids(crossing):
            return checked_error(rule, error)
    return None


def pass_veto(rules: SeatRules, position: QwixxPosition, seat: int) -> IllegalActionError | None:
    """Return the error of the first rule that forbids a pass."""
    turn = context(Turn, position, seat)
    for rule in rules.forbids_pass:
        if error := rule.forbids_pass(turn):
            return checked_error(rule, error)
    return None
