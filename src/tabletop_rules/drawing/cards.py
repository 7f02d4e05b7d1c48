"""Cards. A face is light and has its color's letter; a back is dark and has none."""

import textwrap
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from tabletop_rules._support.text import printable
from tabletop_rules.drawing.page import GAP, MARGIN, WHITE, Page, shades
from tabletop_rules.drawing.svg import INK, MUTED, text_width

_WIDTH = 38
_HEIGHT = 52
_STEP = _WIDTH + GAP
_BACK = "#565d6d"
_ON_BACK = "#aab0bd"
_BETWEEN_GROUPS = "   "


class Card(NamedTuple):
    """A card as it is shown. `letter` is its color's, or None for its back."""

    label: str
    letter: str | None
    spoken: str
    action: str | None


CardGroup = tuple[str, Sequence[Card]]
"""A title and its cards."""


def card_lines(groups: Iterable[CardGroup], width: int, indent: str = "") -> list[str]:
    """Write groups of cards as text, side by side where they fit."""
    lines: list[str] = []
    for title, cards in groups:
        shown = (f"[{'?' if card.letter is None else card.letter}{card.label}]" for card in cards)
        written = printable(f"{title}: {' '.join(shown) or 'none'}")
        if lines and len(lines[-1] + _BETWEEN_GROUPS + written) <= width:
            lines[-1] += _BETWEEN_GROUPS + written
        else:
            lines += textwrap.wrap(
                written, width, initial_indent=indent, subsequent_indent=indent + "  "
            )
    return lines


def draw_cards(page: Page, groups: Iterable[CardGroup]) -> None:
    """Draw groups of cards, each after its title, side by side where they fit."""
    x: float = MARGIN
    for name, cards in groups:
        title = printable(name)
        room = min(round(text_width(title, page.text_size)) + 1, page.right - MARGIN - 2 * _STEP)
        if x > MARGIN and x + room + max(len(cards), 1) * _STEP > page.right:
            x, page.y = MARGIN, page.y + _HEIGHT + GAP
        page.text(x, page.y + _HEIGHT / 2, title, page.text_size, room=room)
        x += room + GAP
        for card in cards:
            if x + _WIDTH > page.right:
                x, page.y = MARGIN, page.y + _HEIGHT + GAP
            _card(page, card, x, page.y)
            x += _STEP
        if not cards:
            page.box(x, page.y, _WIDTH, _HEIGHT, fill="none", stroke=MUTED, stroke_dasharray="5 4")
            x += _STEP
        x += GAP
    if x > MARGIN:
        page.y += _HEIGHT + 2 * GAP


def _card(page: Page, card: Card, x: float, y: float) -> None:
    action, middle = card.action, x + _WIDTH / 2
    name = printable(f"{action}: {card.spoken}")
    with page.button(name, action=action) if action else nullcontext():
        if card.letter is None:
            ink, number_y = WHITE, y + _HEIGHT / 2
            page.box(x, y, _WIDTH, _HEIGHT, fill=_BACK)
            page.box(x + 4, y + 4, _WIDTH - 8, _HEIGHT - 8, rx=3, fill="none", stroke=_ON_BACK)
        else:
            ink, fill = shades(card.letter)
            number_y = y + 33
            page.box(x, y, _WIDTH, _HEIGHT, fill=fill, stroke=ink)
        style = {"fill": ink, "font_weight": "bold", "text_anchor": "middle"}
        page.text(middle, number_y, printable(card.label), 20, room=_WIDTH - 10, **style)
        if action:
            # The white line sets the frame off from a dark back.
            page.box(
                x + 2,
                y + 2,
                _WIDTH - 4,
                _HEIGHT - 4,
                rx=4,
                fill="none",
                stroke=WHITE,
                stroke_width=3,
            )
            page.box(x, y, _WIDTH, _HEIGHT, fill="none", stroke=INK, stroke_width=3.5)
    # Outside the button, whose name has to hold all the text that it shows.
    if card.letter is not None:
        letter_style = {"fill": ink, "font_weight": "bold", "pointer_events": "none"}
        page.text(x + 6, y + 13, card.letter, 14, room=None, **letter_style)
