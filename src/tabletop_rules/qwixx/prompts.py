"""Writes a view's `prompt`: the sentences that tell a Qwixx player what they are asked."""

from collections.abc import Iterator, Sequence

from tabletop_rules._support.wording import listing
from tabletop_rules.core.passing import PASS
from tabletop_rules.qwixx.engine import legality, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import Cell, CellSet
from tabletop_rules.qwixx.rules.checks import checked_cells
from tabletop_rules.qwixx.rules.contexts import Offer, Turn
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import TurnRule
from tabletop_rules.rule_parts.hooks import checked_sentences


def prompt_for(book: Rulebook, position: QwixxPosition, seat: int | None) -> str:
    """Return the prompt for `seat`, or "" if the game is not waiting for that seat."""
    if seat is None or seat not in position.waiting:
        return ""
    rules, sheet = book.seats[seat], position.sheets[seat]
    legal, _, others = legality.known_offer(rules, position, seat)
    cells = list(rules.printed.cells_in(legal))
    consequences = [*_from_rules(book, position, seat, cells), *_locks(book, seat, cells)]
    if asker := legality.asker(rules, sheet):
        return " ".join([asker.question.prompt, *consequences])

    is_penalized = seat == position.active and turn.pass_costs_a_penalty(book, position)
    to_pass = "pass and take a penalty" if is_penalized else "pass"
    dice = _dice(position, seat)
    if not cells:
        return f"{dice}. You can cross nothing, so {to_pass}."
    may_pass = str(PASS) in others
    rolled = [cell.cross for cell in cells if cell.bit & position.rolled & sheet.open]
    if rolled and may_pass:
        return " ".join([f"{dice}: cross {listing(rolled)}, or {to_pass}.", *consequences])
    opening = f"{dice}: cross {listing(rolled)}." if rolled else f"{dice}. No open cell matches."
    closing = f"Otherwise, {to_pass}." if may_pass else "You may not pass."
    return " ".join([opening, *consequences, closing])


def _dice(position: QwixxPosition, seat: int) -> str:
    """Say which dice count in this phase, as a sentence without its full stop."""
    if position.stage is Stage.WHITE and position.dice:
        return f"The white dice make {position.dice.white_sum}"
    # Without a question, the only effect that waits for a player is a rule's `ColorPhase`.
    if position.sheets[seat].pending:
        return "You get another color phase. Add any white die and any colored die"
    return "Add one white die and one colored die"


def _from_rules(
    book: Rulebook, position: QwixxPosition, seat: int, cells: Sequence[Cell]
) -> Iterator[str]:
    """Yield each rule's `prompts`, or a plain list of the cells that a silent rule offers."""
    crosses = tuple(cell.cross for cell in cells)
    for rule in book.seats[seat].rules if cells else ():
        allowed = _allowed_by(rule, book, position, seat)
        offered: tuple[Cross, ...] = tuple(cell.cross for cell in cells if cell.bit & allowed)
        given = rule.prompts(context(Offer, position, seat, crosses, offered))
        if sentences := checked_sentences(rule, "prompts", given):
            yield from sentences
        elif offered:
            yield f"A rule of this game also lets you cross {listing(offered)}."


def _allowed_by(rule: Rule, book: Rulebook, position: QwixxPosition, seat: int) -> CellSet:
    """Return the cells that the rule offers or reopens. A question explains its own answers."""
    rules, sheet = book.seats[seat], position.sheets[seat]
    if legality.asker(rules, sheet):
        return 0
    _, offered_by, _ = legality.known_offer(rules, position, seat)
    allowed = sum(bit for bit, offering in offered_by.items() if offering is rule)
    if isinstance(rule, TurnRule):
        for cell in checked_cells(rule, rules.printed, rule.reopens(context(Turn, position, seat))):
            allowed |= cell.bit & ~sheet.open
    return allowed


def _locks(book: Rulebook, seat: int, cells: Sequence[Cell]) -> Iterator[str]:
    names = book.seats[seat].printed.layout.row_names
    for cell in cells:
        if cell.is_lock:
            yield f"{cell.cross} locks the {names[cell.home_row]} row, and closes it for everyone."
