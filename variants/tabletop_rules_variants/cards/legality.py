"""Who may act, and what they may do. A seat's actions never depend on a color hidden from it."""

from tabletop_rules import CHANCE, Chance
from tabletop_rules.qwixx import COLORS, PASS, Cross, Sheet
from tabletop_rules_variants.cards.actions import CELLS, DRAWS, TAKES, Action, Play
from tabletop_rules_variants.cards.deck import JOKER, NUMBERS, Card, Cards
from tabletop_rules_variants.cards.state import LONGEST_PLAY, CardsState

MOST_SKIPPED = 1
_CELLS_WITH = {number: [cell for cell in CELLS if cell.number == number] for number in NUMBERS}


def waiting_for(state: CardsState) -> tuple[int | Chance, ...]:
    """Return who may act."""
    if state.phase in ("deal", "fill"):
        return (CHANCE,)
    if state.phase in ("take", "play"):
        return (state.active,)
    return state.waiting


def actions_of(state: CardsState, actor: int | Chance) -> tuple[Action, ...]:
    """Return the legal actions of an actor that is waited for."""
    if isinstance(actor, Chance):
        return tuple([DRAWS[card] for card in state.pile])
    if state.phase == "take":
        return TAKES[: len(state.display)]
    sheet = state.sheets[actor]
    if state.phase == "number":
        assert state.number is not None
        return (*(cell for cell in _CELLS_WITH[state.number] if may_cross(sheet, cell)), PASS)
    plays = [Play(card) for card in state.hands[actor] if may_join(state.laid, card)]
    if not state.laid:
        return tuple(plays)
    # The pass is asked for even if it is all there is, or others would learn about the hand.
    return (*([] if state.run else plays), *next_crosses(sheet, state.laid, state.run), PASS)


def may_cross(sheet: Sheet, cell: Cross) -> bool:
    """Return whether a sheet takes a cross."""
    open_cells = sheet.open_cells(cell.color)
    return cell in open_cells and (cell != open_cells[-1] or sheet.can_lock(cell.color))


def color_of(laid: Cards, run: tuple[Cross, ...] = ()) -> str | None:
    """Return the color of a play. Jokers alone have none until the first cross."""
    colors = [card.color for card in laid if card.color != JOKER] + [cell.color for cell in run]
    return colors[0] if colors else None


def may_join(laid: Cards, card: Card) -> bool:
    """Return whether a card may be added to a play."""
    fits = card.color == JOKER or color_of(laid) in (None, card.color)
    return fits and len(laid) < LONGEST_PLAY


def cells_of(laid: Cards, run: tuple[Cross, ...]) -> list[Cross]:
    """Return the cells that a play's cards stand for, in reading order."""
    color, numbers = color_of(laid, run), {card.number for card in laid}
    colors = [color] if color else COLORS
    return [cell for cell in CELLS if cell.number in numbers and cell.color in colors]


def skipped(run: tuple[Cross, ...]) -> int:
    """Count the cells left out between a play's first cross and its last."""
    return abs(run[-1].number - run[0].number) + 1 - len(run)


def next_crosses(sheet: Sheet, laid: Cards, run: tuple[Cross, ...]) -> list[Cross]:
    """Return the cells that a play may cross next."""
    return [
        cell
        for cell in cells_of(laid, run)
        if skipped((*run, cell)) <= MOST_SKIPPED and may_cross(sheet, cell)
    ]
