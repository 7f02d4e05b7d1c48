"""Cards as plain text: `[R7]` is red, `[J7]` a joker, and `[?7]` hides its color."""

import textwrap
from collections.abc import Iterable

from tabletop_rules._support.text import printable
from tabletop_rules.qwixx.drawing.wording import View, card_letter

_BETWEEN_GROUPS = "   "


def card_lines(groups: Iterable[View], width: int, indent: str = "") -> list[str]:
    """Return groups of cards, side by side where they fit."""
    lines: list[str] = []
    for group in groups:
        cards = " ".join(f"[{card_letter(card)}{card['number']}]" for card in group["cards"])
        written = f"{printable(group['title'])}: {cards or 'none'}"
        if lines and len(lines[-1] + _BETWEEN_GROUPS + written) <= width:
            lines[-1] += _BETWEEN_GROUPS + written
        else:
            lines += textwrap.wrap(
                written, width, initial_indent=indent, subsequent_indent=indent + "  "
            )
    return lines
