"""A small bot, which looks at its own hand and sheet, and at the backs of the display."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import attrs

from tabletop_rules.authoring import out_of_turn_error
from tabletop_rules.qwixx import COLORS, PASS, Cross, Sheet
from tabletop_rules_variants.cards import legality
from tabletop_rules_variants.cards.model import LONGEST_PLAY, Action, Cards, CardsState, Play, Take

# What things are worth, in skipped cells.
_CROSS = 1.6
_LOCK = 3.0
_PENALTY = 2.5
_DEAD_CARD = 0.2


@attrs.frozen
class CardsBot:
    """Crosses what skips few cells, and takes the numbers that its rows need next."""

    def choose(self, game: Any, state: CardsState, seat: int, rng: random.Random, /) -> Action:
        """Return an action for a seat. It is the same whatever the hidden colors are.

        Raises:
            IllegalActionError: The seat is not waited for.
        """
        actions: tuple[Action, ...] = game.actions_for(state, seat)
        if not actions:
            raise out_of_turn_error(seat, game.waiting_for(state), "draw")
        if state.phase == "play":
            return max(_plans(state), key=lambda plan: plan[0])[1]
        sheet = state.sheets[seat]

        def worth(action: Action) -> float:
            if isinstance(action, Take):
                return _promise(sheet, state.display[action.place].number)
            return _gain(sheet, action) if isinstance(action, Cross) else 0.0

        return max(actions, key=worth)


def _gain(sheet: Sheet, cell: Cross) -> float:
    open_cells = sheet.open_cells(cell.color)
    return _CROSS - open_cells.index(cell) + (_LOCK if cell == open_cells[-1] else 0)


def _promise(sheet: Sheet, number: int) -> float:
    """Rate a card of unknown color by the rows in which its number comes soon."""
    cells = [Cross(color, number) for color in COLORS]
    return sum(2 ** _gain(sheet, cell) for cell in cells if legality.may_cross(sheet, cell))


def _plans(state: CardsState) -> Iterator[tuple[float, Action]]:
    """Yield the worth and the first step of each way to finish the play."""
    sheet, hand = state.sheets[state.active], state.hands[state.active]
    room = 0 if state.run else LONGEST_PLAY - len(state.laid)
    for count in range(0 if state.laid else 1, room + 1):
        for added in combinations(hand, count):
            laid = (*state.laid, *added)
            if not all(legality.may_join(laid[:place], card) for place, card in enumerate(laid)):
                continue
            # A card that is laid for nothing is a loss, unless it could never be crossed.
            riddance = sum(_DEAD_CARD * (-1 if _is_alive(sheet, (card,)) else 1) for card in added)
            passing = 0.0 if state.active_crossed else -_PENALTY
            for worth, step in [(passing, PASS), *_crosses(sheet, laid, state.run)]:
                yield worth + riddance, Play(added[0]) if added else step


def _is_alive(sheet: Sheet, cards: Cards) -> bool:
    return not set(legality.cells_of(cards, ())).isdisjoint(sheet.open_cells())


def _crosses(sheet: Sheet, laid: Cards, run: tuple[Cross, ...]) -> Iterator[tuple[float, Action]]:
    """Yield each next cross, with its worth and that of the best that may follow it."""
    for cell in legality.next_crosses(sheet, laid, run):
        later = [worth for worth, _ in _crosses(sheet.cross(cell), laid, (*run, cell))]
        yield _gain(sheet, cell) + max([0.0, *later]), cell
