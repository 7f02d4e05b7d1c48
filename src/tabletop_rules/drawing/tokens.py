"""Seats' tokens. An owner shows in a token's shape, and not only in its color."""

import string

from tabletop_rules.drawing.page import MARGIN, WHITE, Page
from tabletop_rules.drawing.svg import INK

_HEXAGON = ((0, -1.14), (0.98, -0.57), (0.98, 0.57), (0, 1.14), (-0.98, 0.57), (-0.98, -0.57))
# For each seat: whether its token is round, and whether it is dark.
LOOKS = ((True, True), (False, False), (False, True), (True, False))


def draw_token(page: Page, seat: int, x: float, y: float, radius: float) -> None:
    """Draw a seat's token, centered on a point."""
    is_round, is_dark = LOOKS[seat % len(LOOKS)]
    fill, edge, edge_width = (INK, WHITE, 1) if is_dark else (WHITE, INK, 2)
    look = {"class": f"token seat-{seat}", "fill": fill, "stroke": edge, "stroke_width": edge_width}
    if is_round:
        page.shape("circle", cx=x, cy=y, r=radius, **look)
    else:
        corners = (f"{x + radius * dx:g},{y + radius * dy:g}" for dx, dy in _HEXAGON)
        page.shape("polygon", points=" ".join(corners), **look)


def ink_on_token(seat: int) -> str:
    """Return the color that can be read on a seat's token."""
    _, is_dark = LOOKS[seat % len(LOOKS)]
    return WHITE if is_dark else INK


def token_letter(seat: int) -> str:
    """Return the letter that stands for a seat's tokens."""
    return string.ascii_uppercase[seat % 26]


def draw_labelled_token(
    page: Page, seat: int, label: str, x: float, y: float, radius: float
) -> None:
    """Draw a seat's token, with any label on it."""
    draw_token(page, seat, x, y, radius)
    # The looks repeat, so a later seat's token is told by its letter.
    if text := (token_letter(seat) if seat >= len(LOOKS) else "") + label:
        style = {"fill": ink_on_token(seat), "font_weight": "bold", "text_anchor": "middle"}
        page.text(x, y, text, round(1.2 * radius), room=1.8 * radius, **style)


def draw_key_line(page: Page, seat: int, text: str) -> None:
    """Draw a seat's token, and beside it whose it is."""
    middle = page.y + page.line_height / 2
    draw_labelled_token(page, seat, "", MARGIN + 10, middle, 9)
    page.text(MARGIN + 26, middle, text, page.text_size, room=page.right - MARGIN - 26)
    page.y += page.line_height
