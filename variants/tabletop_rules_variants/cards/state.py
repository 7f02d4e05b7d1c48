"""A position of the card game."""

from typing import Final, Literal, final

import attrs

from tabletop_rules.qwixx import Cross, Sheet
from tabletop_rules_variants.cards.deck import Card, Cards

DEALT: Final = 4
FULL_HAND: Final = 5
FULL_DISPLAY: Final = 4
LONGEST_PLAY: Final = 3

Phase = Literal["deal", "take", "fill", "number", "play", "over"]
PHASES: Final[tuple[Phase, ...]] = ("deal", "take", "fill", "number", "play", "over")


@final
@attrs.frozen(kw_only=True, repr=False)
class CardsState:
    """Everything on the table, hidden colors included. It is the host's: give players a view.

    Attributes:
        active: The seat whose turn it is.
        phase: Chance's `"deal"`; then in each turn `"take"`, chance's `"fill"`, `"number"` and
            `"play"`; at last `"over"`.
        sheets: Each seat's sheet.
        hands: Each seat's cards, sorted.
        display: The cards beside the pile, from the left.
        top: The card on the pile, or `None` until chance has drawn it.
        pile: The cards below it, sorted. They have no order until chance draws them.
        laid: The cards of the play that is being made, sorted.
        played: The cards of earlier plays since the last reshuffle, sorted.
        reshuffles: The cards that went into each reshuffle, which everybody has seen.
        waiting: The seats that have yet to answer the number on the pile.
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
        # Errors quote it, so it names no card.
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
