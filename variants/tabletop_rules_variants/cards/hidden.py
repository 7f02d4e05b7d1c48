"""The colors that a seat cannot know: which plays show one, and how they are dealt anew.

Everybody knows each card's number, and which shuffle it came out of: the first, or a reshuffle
of cards that all have seen. Only hidden cards that agree in both may be mistaken for each other.
"""

import random
from collections import defaultdict

from attrs import evolve

from tabletop_rules_variants.cards.actions import Action, Play, Take
from tabletop_rules_variants.cards.deck import Card, Cards, in_order
from tabletop_rules_variants.cards.state import CardsState


def shows_nothing(state: CardsState, seat: int, action: Action, viewer: int) -> bool:
    """A card's color is shown to the seat that takes it, and to the others when it is played."""
    return not isinstance(action, Take if viewer == seat else Play)


def redeal(state: CardsState, seat: int, rng: random.Random) -> CardsState:
    """Return the state with the cards that a seat cannot tell apart shuffled among themselves."""
    shuffle_of = {card: nth for nth, cards in enumerate(state.reshuffles, 1) for card in cards}

    def back(card: Card) -> tuple[int, int]:
        return card.number, shuffle_of.get(card, 0)

    known = {*state.hands[seat], *state.laid, *state.played}
    alike: dict[tuple[int, int], list[Card]] = defaultdict(list)
    # They are sorted first, so that where they really lie has no effect on the result.
    for card in in_order(*set(state.cards) - known):
        alike[back(card)].append(card)
    for cards in alike.values():
        rng.shuffle(cards)

    def anew(cards: Cards) -> Cards:
        return tuple(alike[back(card)].pop() for card in cards)

    hands = tuple(
        hand if holder == seat else in_order(*anew(hand)) for holder, hand in enumerate(state.hands)
    )
    display = anew(state.display)
    top = anew((state.top,))[0] if state.top else None
    return evolve(state, hands=hands, display=display, top=top, pile=in_order(*anew(state.pile)))
