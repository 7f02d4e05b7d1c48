"""Writes a view's `prompt`: the sentences that tell a Qwixx player what they are asked."""

from collections.abc import Iterator, Mapping, Sequence

from tabletop_rules._support.wording import listing
from tabletop_rules.core.passing import PASS
from tabletop_rules.qwixx.engine import legality
from tabletop_rules.qwixx.engine.position import QwixxPosition, context
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.printed import Cell, CellSet
from tabletop_rules.qwixx.rules.checks import checked_cells
from tabletop_rules.qwixx.rules.contexts import Offer, Turn
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.rules.turn_rule import TurnRule
from tabletop_rules.rule_parts.hooks import checked_sentences


def prompt_for(
    book: Rulebook, position: QwixxPosition, seat: int | None, pass_costs_penalty: bool
) -> str:
    """Return the prompt for `seat`, or "" if the game is not waiting for that seat."""
    if seat is None or seat not in position.waiting:
        return ""
    rules, sheet = book.seats[seat], position.sheets[seat]
    legal, offered_by, others = legality.known_offer(rules, position, seat)
    cells = list(rules.printed.cells_in(legal))
    asker = legality.asker(rules, sheet)
    consequences: list[str] = []
    for rule in rules.rules if cells else ():
        # A question explains its own answers, so they do not count as offers.
        allowed = 0 if asker else _allowed_by(rule, offered_by, position, seat)
        consequences += _rules_sentences(rule, position, seat, cells, allowed)
    consequences += _locks(book, seat, cells)
    if asker:
        return " ".join([asker.question.prompt, *consequences])

    to_pass = "pass and take a penalty" if pass_costs_penalty else "pass"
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


def _rules_sentences(
    rule: Rule, position: QwixxPosition, seat: int, cells: Sequence[Cell], allowed: CellSet
) -> list[str]:
    """Return the rule's `prompts`, or else a plain list of the legal cells that it `allowed`."""
    crosses = tuple(cell.cross for cell in cells)
    offered = tuple(cell.cross for cell in cells if cell.bit & allowed)
    given = rule.prompts(context(Offer, position, seat, crosses, offered))
    sentences = checked_sentences(rule, "prompts", given)
    if offered and not sentences:
        return [f"A rule of this game also lets you cross {listing(offered)}."]
    return sentences


def _allowed_by(
    rule: Rule, offered_by: Mapping[CellSet, Rule], position: QwixxPosition, seat: int
) -> CellSet:
    """Return the cells that the rule offers or reopens."""
    allowed = sum(bit for bit, offering in offered_by.items() if offering is rule)
    if isinstance(rule, TurnRule):
        printed, sheet = position.rulebook.seats[seat].printed, position.sheets[seat]
        for cell in checked_cells(rule, printed, rule.reopens(context(Turn, position, seat))):
            allowed |= cell.bit & ~sheet.open
    return allowed


def _locks(book: Rulebook, seat: int, cells: Sequence[Cell]) -> Iterator[str]:
    names = book.seats[seat].printed.layout.row_names
    for cell in cells:
        if cell.is_lock:
            yield f"{cell.cross} locks the {names[cell.home_row]} row, and closes it for everyone."
