"""`Seating`, which assigns a symbol to each seat and so defines the teams."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import attrs

from tabletop_rules._support.validation import fields_of, true_or_false, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.options import Option
from tabletop_rules.errors import OptionError

_SYMBOLS = Option(
    "Players and teams",
    "Partners sit opposite each other, and share a symbol.",
    choices={
        "XO": "Two players",
        "XOZ": "Three players",
        "XOZY": "Four players",
        "XOXO": "Two teams of two",
        "XOZXOZ": "Three teams of two",
        "XOZYXOZY": "Four teams of two",
    },
)
_BLANKS = Option("Blanks first", "In the first round, everyone must take a blank cube.")


@attrs.frozen
class Seating:
    """The seats of a Quixo game, in playing order.

    Two seats with the same symbol are partners, who win and lose together. Each of their cubes
    belongs to ("points at") one partner, and only that partner may take it.

    Attributes:
        symbols: A capital letter for each of 2 to 8 seats. `"XOXO"` is two teams of two, and
            `"XOZ"` is three players.
        blank_first_round: Whether each seat's first turn must take a blank cube.

    Raises:
        OptionError: There is only one symbol, or more than two seats share one.

    Examples:
        >>> from tabletop_rules.quixo import Seating
        >>> Seating("XOXO").team(1)
        (1, 3)
    """

    symbols: Annotated[str, _SYMBOLS] = "XO"
    blank_first_round: Annotated[bool, _BLANKS] = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        true_or_false("blank_first_round", self.blank_first_round)
        if not isinstance(self.symbols, str) or not re.fullmatch("[A-Z]{2,8}", self.symbols):
            raise OptionError(
                "A seating is a capital letter for each of 2 to 8 seats, such as 'XOXO', "
                f"not {brief(self.symbols)}."
            )
        if len(set(self.symbols)) < 2 or max(map(self.symbols.count, self.symbols)) > 2:
            raise OptionError(
                "A seating needs two or more symbols, with at most two seats for each, "
                f"not {self.symbols!r}."
            )

    def team(self, seat: int) -> tuple[int, ...]:
        """Return the seats that play this seat's symbol, itself included."""
        symbol = self.symbols[whole_number("seat", seat, 0, len(self.symbols) - 1)]
        return tuple(other for other, theirs in enumerate(self.symbols) if theirs == symbol)

    def partner(self, seat: int) -> int | None:
        """Return this seat's partner, or `None` if it plays alone."""
        return next((other for other in self.team(seat) if other != seat), None)


def seating_from(value: Seating | str | Mapping[str, Any]) -> Seating:
    """Convert a `Seating`, a string of symbols or a dict of arguments to a `Seating`."""
    if isinstance(value, Seating):
        return value
    if isinstance(value, str):
        return Seating(value)
    if isinstance(value, Mapping):
        keys = ["symbols", "blank_first_round"]
        return Seating(**fields_of("seating", value, [], keys, OptionError))
    raise OptionError(
        "seating must be a Seating, text such as 'XOZ', or an object with 'symbols' and "
        f"'blank_first_round', not {brief(value)}."
    )
