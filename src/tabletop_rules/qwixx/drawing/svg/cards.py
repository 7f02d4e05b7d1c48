"""Cards as SVG. A face is light and has its color's letter; a back is dark and has none."""

from collections.abc import Iterable
from contextlib import nullcontext

from tabletop_rules._support.svg import INK, MUTED, text_width
from tabletop_rules._support.text import printable
from tabletop_rules.qwixx.drawing.svg.page import GAP, MARGIN, WHITE, Page, View, shades
from tabletop_rules.qwixx.drawing.wording import card_letter
from tabletop_rules.qwixx.model.actions import COLORS

_WIDTH = 38
_HEIGHT = 52
_STEP = _WIDTH + GAP
_BACK = "#565d6d"
_ON_BACK = "#aab0bd"


def draw_cards(page: Page, groups: Iterable[View]) -> None:
    """Draw groups of cards, each after its title, side by side where they fit."""
    x: float = MARGIN
    for group in groups:
        title = printable(group["title"])
        room = min(round(text_width(title, page.text_size)) + 1, page.right - MARGIN - 2 * _STEP)
        if x > MARGIN and x + room + max(len(group["cards"]), 1) * _STEP > page.right:
            x, page.y = MARGIN, page.y + _HEIGHT + GAP
        page.text(x, page.y + _HEIGHT / 2, title, page.text_size, room=room)
        x += room + GAP
        for card in group["cards"]:
            if x + _WIDTH > page.right:
                x, page.y = MARGIN, page.y + _HEIGHT + GAP
            _card(page, card, x, page.y)
            x += _STEP
        if not group["cards"]:
            page.box(x, page.y, _WIDTH, _HEIGHT, fill="none", stroke=MUTED, stroke_dasharray="5 4")
            x += _STEP
        x += GAP
    if x > MARGIN:
        page.y += _HEIGHT + 2 * GAP


def _card(page: Page, card: View, x: float, y: float) -> None:
    action, middle = card["action"], x + _WIDTH / 2
    with page.button(_spoken(card), action=action) if action else nullcontext():
        if card["color"] is None:
            ink, number_y = WHITE, y + _HEIGHT / 2
            page.box(x, y, _WIDTH, _HEIGHT, fill=_BACK)
            page.box(x + 4, y + 4, _WIDTH - 8, _HEIGHT - 8, rx=3, fill="none", stroke=_ON_BACK)
        else:
            ink, fill = shades(None if card["color"] == "joker" else card["color"])
            number_y = y + 33
            page.box(x, y, _WIDTH, _HEIGHT, fill=fill, stroke=ink)
            page.text(x + 6, y + 13, card_letter(card), 14, fill=ink, font_weight="bold")
        style = {"fill": ink, "font_weight": "bold", "text_anchor": "middle"}
        page.text(middle, number_y, str(card["number"]), 20, room=_WIDTH - 10, **style)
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


def _spoken(card: View) -> str:
    color = COLORS.get(card["color"], card["color"] or "face-down")
    return printable(f"{card['action']}: {color} {card['number']}")
