"""The cards."""

from operator import attrgetter
from typing import Final, final

import attrs

from tabletop_rules.qwixx import COLORS

JOKER: Final = "J"
NUMBERS: Final = range(2, 13)
COLOR_NAMES: Final = {**COLORS, JOKER: "joker"}


@final
@attrs.frozen(order=True, cache_hash=True)
class Card:
    """A card. Cards sort by number first, so that the order of their backs tells no color.

    Attributes:
        number: From 2 to 12. It is printed on both sides.
        color: `"R"`, `"Y"`, `"G"`, `"B"`, or `"J"` for a joker. It is on the face alone.
    """

    number: int
    color: str

    def __str__(self) -> str:
        return f"{self.color}{self.number}"

    @property
    def name(self) -> str:
        """The card in words, such as `"red 7"`."""
        return f"{COLOR_NAMES[self.color]} {self.number}"


Cards = tuple[Card, ...]

_PLAIN = tuple(Card(number, color) for color in COLORS for number in NUMBERS)
_WITH_JOKERS = (*_PLAIN, *(Card(number, JOKER) for number in NUMBERS))


def deck_of(jokers: bool) -> Cards:
    """Return all the cards: red, yellow, green, blue and any jokers, each from 2 to 12."""
    return _WITH_JOKERS if jokers else _PLAIN


def in_order(*cards: Card) -> Cards:
    """Return cards sorted. Every group whose order does not matter is kept that way."""
    return tuple(sorted(cards, key=attrgetter("number", "color")))


def without(cards: Cards, card: Card) -> Cards:
    """Return the cards less one of them."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def seen(card: Card, face_up: bool) -> dict[str, int | str | None]:
    """Describe one side of a card as JSON data. A back has the color `None`."""
    color = "joker" if card.color == JOKER else card.color
    return {"number": card.number, "color": color if face_up else None}
