"""A simple bot that uses only its own hand and sheet, and the numbers on the display cards."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import attrs

from tabletop_rules.authoring import out_of_turn_error
from tabletop_rules.qwixx import COLORS, PASS, Cross, Sheet
from tabletop_rules_variants.cards import legality
from tabletop_rules_variants.cards.model import LONGEST_PLAY, Action, Cards, CardsState, Play, Take

# Heuristic weights, on a scale where skipping one cell costs 1.
_CROSS = 1.6
_LOCK = 3.0
_PENALTY = 2.5
_DEAD_CARD = 0.2


@attrs.frozen
class CardsBot:
    """Prefers crosses that skip few cells, and takes cards whose numbers its rows need next."""

    def choose(self, game: Any, state: CardsState, seat: int, rng: random.Random, /) -> Action:
        """Return an action for `seat`. The choice never depends on hidden colors.

        Raises:
            IllegalActionError: It is not `seat`'s turn to act.
        """
        actions: tuple[Action, ...] = game.actions_for(state, seat)
        if not actions:
            raise out_of_turn_error(seat, game.waiting_for(state), "draw")
        if state.phase == "play":
            return max(_plans(state), key=lambda plan: plan[0])[1]
        sheet = state.sheets[seat]

        def worth(action: Action) -> float:
            if isinstance(action, Take):
                return _card_value(sheet, state.display[action.place].number)
            return _gain(sheet, action) if isinstance(action, Cross) else 0.0

        return max(actions, key=worth)


def _gain(sheet: Sheet, cell: Cross) -> float:
    open_cells = sheet.open_cells(cell.color)
    return _CROSS - open_cells.index(cell) + (_LOCK if cell == open_cells[-1] else 0)


def _card_value(sheet: Sheet, number: int) -> float:
    """Rate a card of unknown color. Each row adds more if crossing `number` skips fewer cells."""
    cells = [Cross(color, number) for color in COLORS]
    return sum(2 ** _gain(sheet, cell) for cell in cells if legality.may_cross(sheet, cell))


def _plans(state: CardsState) -> Iterator[tuple[float, Action]]:
    """Yield `(value, first action)` for each way to finish the active player's turn."""
    sheet, hand = state.sheets[state.active], state.hands[state.active]
    room = 0 if state.run else LONGEST_PLAY - len(state.laid)
    for count in range(0 if state.laid else 1, room + 1):
        for added in combinations(hand, count):
            laid = (*state.laid, *added)
            if not all(legality.may_join(laid[:place], card) for place, card in enumerate(laid)):
                continue
            # Playing a card has a small cost if its cell is still open, and a small gain if not.
            discard_value = sum(
                _DEAD_CARD * (-1 if _has_open_cell(sheet, (card,)) else 1) for card in added
            )
            passing = 0.0 if state.active_crossed else -_PENALTY
            for worth, step in [(passing, PASS), *_crosses(sheet, laid, state.run)]:
                yield worth + discard_value, Play(added[0]) if added else step


def _has_open_cell(sheet: Sheet, cards: Cards) -> bool:
    return not set(legality.cells_of(cards, ())).isdisjoint(sheet.open_cells())


def _crosses(sheet: Sheet, laid: Cards, run: tuple[Cross, ...]) -> Iterator[tuple[float, Action]]:
    """Yield `(value, cell)` for each legal next cross. The value includes the best follow-up."""
    for cell in legality.next_crosses(sheet, laid, run):
        later = [worth for worth, _ in _crosses(sheet.cross(cell), laid, (*run, cell))]
        yield _gain(sheet, cell) + max([0.0, *later]), cell
