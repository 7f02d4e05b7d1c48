"""What a seat knows of a state, as numbers from 0 to 1."""

from collections.abc import Collection, Iterable

from tabletop_rules.authoring import seats_starting_at
from tabletop_rules.qwixx import Cross
from tabletop_rules_variants.cards.actions import CELLS
from tabletop_rules_variants.cards.deck import NUMBERS, Card, Cards
from tabletop_rules_variants.cards.state import FULL_DISPLAY, FULL_HAND, PHASES, CardsState


def observation(state: CardsState, seat: int, deck: Cards) -> list[float]:
    """Describe each seat from this one on, the backs on the table, known faces, and the turn."""
    values: list[float] = []
    for other in seats_starting_at(seat, len(state.sheets)):
        sheet, numbers = state.sheets[other], [card.number for card in state.hands[other]]
        values += _flags(CELLS, set(sheet.crossed_cells()))
        values += [numbers.count(number) / FULL_HAND for number in NUMBERS]
        values.append(sheet.penalties / sheet.layout.penalties)
        values += [float(other == state.active), float(other in state.waiting)]
    for place in range(FULL_DISPLAY):
        values += _flags(NUMBERS, [card.number for card in state.display[place : place + 1]])
    values += _flags(NUMBERS, [state.number])
    last_reshuffle = state.reshuffles[-1] if state.reshuffles else ()
    for cards in (state.hands[seat], state.laid, state.played, last_reshuffle):
        values += _flags(deck, set(cards))
    values += _flags(NUMBERS, [cell.number for cell in state.run])
    values += _flags("RYGB", [cell.color for cell in state.run])
    values += _flags(PHASES, [state.phase])
    return [*values, float(state.active_crossed), len(state.pile) / len(deck)]


def _flags(among: Iterable[Card | Cross | int | str], present: Collection[object]) -> list[float]:
    return [1.0 if each in present else 0.0 for each in among]
