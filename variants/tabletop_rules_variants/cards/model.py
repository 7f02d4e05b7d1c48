"""The card game's cards, actions and states. Crosses and `PASS` are those of Qwixx."""

import bisect
import re
from operator import attrgetter
from typing import Final, Literal, final

import attrs

from tabletop_rules import NotationError
from tabletop_rules.authoring import brief, normalized_text
from tabletop_rules.qwixx import COLORS, PASS, Cross, Pass, Sheet

JOKER: Final = "J"
NUMBERS: Final = range(2, 13)
COLOR_NAMES: Final = {**COLORS, JOKER: "joker"}


@final
@attrs.frozen(order=True, cache_hash=True)
class Card:
    """A card. Cards sort by number first, so a sorted hand's backs do not reveal its colors.

    Attributes:
        number: From 2 to 12. It is printed on both sides.
        color: `"R"`, `"Y"`, `"G"`, `"B"`, or `"J"` for a joker. Only the face shows it.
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


_rank = attrgetter("number", "color")


def in_order(*cards: Card) -> Cards:
    """Return the cards sorted. States sort every unordered group, so that they compare equal."""
    return tuple(sorted(cards, key=_rank))


def without(cards: Cards, card: Card) -> Cards:
    """Return the sorted `cards` with `card` removed."""
    place = bisect.bisect_left(cards, _rank(card), key=_rank)
    return cards[:place] + cards[place + 1 :]


def card_view(card: Card, face_up: bool) -> dict[str, int | str | None]:
    """Return a card's visible side as JSON data. The color is `None` unless `face_up` is true."""
    color = "joker" if card.color == JOKER else card.color
    return {"number": card.number, "color": color if face_up else None}


PLACES: Final = ("first", "second", "third", "fourth")
CELLS: Final = Sheet().cells()


@final
@attrs.frozen
class Draw:
    """The chance action that draws a card. Its text reveals the color, so hide it from players."""

    card: Card

    def __str__(self) -> str:
        return f"draw {self.card}"


@final
@attrs.frozen
class Take:
    """The active player takes the display card at index `place`, counted from 0 on the left."""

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
    """Parse an action's text. Only the numbers in `display` are used, never its hidden colors."""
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


DEALT: Final = 4
FULL_HAND: Final = 5
FULL_DISPLAY: Final = 4
LONGEST_PLAY: Final = 3

Phase = Literal["deal", "take", "fill", "number", "play", "over"]
PHASES: Final[tuple[Phase, ...]] = ("deal", "take", "fill", "number", "play", "over")


@final
@attrs.frozen(kw_only=True, repr=False)
class CardsState:
    """The full state of a game, including hidden colors. Send players a view, never the state.

    Attributes:
        active: The seat whose turn it is.
        phase: `"deal"` at the start and `"over"` at the end. Each turn goes through `"take"`,
            `"fill"`, `"number"` and `"play"`. Chance acts in `"deal"` and `"fill"`.
        sheets: Each seat's sheet.
        hands: Each seat's cards, sorted.
        display: The face-down cards that players take from, from left to right.
        top: The card on the pile, or `None` until chance has drawn it.
        pile: The cards below `top`, sorted. Chance picks any of them at each draw.
        laid: The cards that the active player has played in this turn, sorted.
        played: The cards played in earlier turns since the last reshuffle, sorted.
        reshuffles: The cards that went into each reshuffle, which everybody has seen.
        waiting: The seats that have yet to cross the number on the pile or pass.
        crossed_number: Whether the active player crossed that number in this turn.
        run: The cells crossed with the laid cards, from the left.
    """

    active: int
    phase: Phase
    sheets: tuple[Sheet, ...]
    hands: tuple[Cards, ...]
    display: Cards = ()
    top: Card | None = None
    pile: Cards
    laid: Cards = ()
    played: Cards = ()
    reshuffles: tuple[Cards, ...] = ()
    waiting: tuple[int, ...] = ()
    crossed_number: bool = False
    run: tuple[Cross, ...] = ()

    def __repr__(self) -> str:
        # Error messages include this repr, so it must not reveal any card.
        return f"<CardsState of {len(self.hands)} seats: {self.phase}, seat {self.active} active>"

    @property
    def number(self) -> int | None:
        """The number on top of the pile."""
        return self.top.number if self.top else None

    @property
    def active_crossed(self) -> bool:
        """Whether the active player has crossed in this turn, and so is safe from a penalty."""
        return self.crossed_number or bool(self.run)

    @property
    def cards(self) -> Cards:
        """All the cards, wherever they are."""
        held = [card for hand in self.hands for card in hand]
        top = [self.top] if self.top else []
        return (*held, *self.display, *top, *self.pile, *self.laid, *self.played)
