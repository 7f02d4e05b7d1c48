"""The game's own actions, and how they are written. Crosses and `PASS` are those of Qwixx."""

import re
from typing import Final, final

import attrs

from tabletop_rules import NotationError
from tabletop_rules.authoring import brief, normalized_text
from tabletop_rules.qwixx import PASS, Cross, Pass, Sheet
from tabletop_rules_variants.cards.deck import COLOR_NAMES, NUMBERS, Card, Cards, deck_of

PLACES: Final = ("first", "second", "third", "fourth")
CELLS: Final = Sheet().cells()


@final
@attrs.frozen
class Draw:
    """Chance brings a card out of the pile. Its text names the color, so it is the host's alone."""

    card: Card

    def __str__(self) -> str:
        return f"draw {self.card}"


@final
@attrs.frozen
class Take:
    """The active player takes the display's card at a place, counted from 0 on the left."""

    place: int

    def __str__(self) -> str:
        return f"take {PLACES[self.place]}"


@final
@attrs.frozen
class Play:
    """The active player lays a card of their hand face up."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


Action = Draw | Take | Play | Cross | Pass
TAKES: Final = tuple(map(Take, range(len(PLACES))))
DRAWS: Final = {card: Draw(card) for card in deck_of(jokers=True)}
_LETTERS = {word: letter for letter, name in COLOR_NAMES.items() for word in (name, name[0])}
_CARD = re.compile(r"([a-z]+) ?([0-9]{1,2})|([0-9]{1,2}) ?([a-z]+)")


def read(text: str, display: Cards, jokers: bool) -> Action:
    """Read an action. Of the display it looks at the numbers alone."""
    words = normalized_text(text)
    verb, _, rest = words.partition(" ")
    if words == "pass":
        return PASS
    if verb == "take":
        return _read_take(rest, display)
    if verb in ("play", "draw"):
        card = _read_card(rest)
        if card is None or card not in deck_of(jokers):
            raise NotationError(
                f"This game has no card {brief(rest)}; write one as in {verb} R7.",
                code="unknown-card",
                details={"text": rest},
            )
        return Play(card) if verb == "play" else Draw(card)
    if (cell := _read_card(words)) in deck_of(jokers=False):
        return Cross(cell.color, cell.number)
    raise NotationError(
        f"{brief(text)} is not an action of the card game; write take first, play R7, "
        "a cell such as R7, or pass.",
        details={"text": text, "examples": ["take first", "play R7", "R7"]},
    )


def _read_card(words: str) -> Card | None:
    match = _CARD.fullmatch(words)
    if match and (color := _LETTERS.get(match[1] or match[4])):
        return Card(int(match[2] or match[3]), color)
    return None


def _read_take(words: str, display: Cards) -> Take:
    if words in PLACES:
        return TAKES[PLACES.index(words)]
    numbers = [str(card.number) for card in display]
    if words in numbers:
        return TAKES[numbers.index(words)]
    problem = f"{brief(words)} is not a place in the display"
    if words in map(str, NUMBERS):
        problem = f"The display has no {words}"
    raise NotationError(
        f"{problem}; write take first to take fourth, or a number that lies there.",
        code="unknown-place",
        details={"text": words},
    )
