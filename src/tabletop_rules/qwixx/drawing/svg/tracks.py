"""Tracks as SVG: a titled line of boxes that are crossed one by one."""

from collections.abc import Sequence

from tabletop_rules._support.text import printable
from tabletop_rules.drawing.components import draw_key_line, draw_labelled_token
from tabletop_rules.drawing.page import GAP, MARGIN, Page, View, shades
from tabletop_rules.drawing.svg import INK, MUTED, text_width
from tabletop_rules.qwixx.drawing.svg.rows import POINTS_WIDTH, draw_crossed_label
from tabletop_rules.qwixx.drawing.wording import pawn_place

_BOX = 28
_SPACE = 38
_POINTS = 18


def draw_track(page: Page, track: View) -> None:
    """Draw a rule's counter: as boxes if it has them, and otherwise in words."""
    if track["boxes"]:
        draw_boxes(page, track["title"], track["boxes"], track["points"])
    else:
        words = f"{track['title']}: {track['value']} of {track['maximum']}"
        draw_score_line(page, words, track["points"])


def draw_pawn_track(page: Page, track: View, names: Sequence[str]) -> None:
    """Draw spaces with their points above and their pawns below, and a key to the pawns."""
    pawns = {seat: space for seat, space in enumerate(track["pawns"]) if space is not None}
    draw_score_line(page, track["title"], None)
    across = (page.right - MARGIN + 4) // (_SPACE + 4)
    spaces = list(enumerate(track["boxes"], 1))
    for first in range(0, len(spaces), across):
        line = spaces[first : first + across]
        page.y += _POINTS if line[0][1]["points"] is not None else 0
        for column, (space, box) in enumerate(line):
            left = MARGIN + column * (_SPACE + 4)
            _box(page, box, printable(box["label"]), left, _SPACE)
            if box["points"] is not None:
                above = (left + _SPACE / 2, page.y - _POINTS / 2)
                page.text(*above, str(box["points"]), page.text_size, text_anchor="middle")
            here = [seat for seat in pawns if pawns[seat] == space]
            for place, seat in enumerate(here, 1):
                x = left + _SPACE * place / (len(here) + 1)
                draw_labelled_token(page, seat, "", x, page.y + _BOX + 8, 10)
        page.y += _BOX + 22
    for seat, space in pawns.items():
        draw_key_line(page, seat, pawn_place(names[seat], space))
    page.y += GAP


def draw_score_line(page: Page, name: str, points: int | None) -> None:
    """Write a name, with its points in the score column."""
    middle = page.y + page.line_height / 2
    room = page.right - MARGIN - POINTS_WIDTH
    page.text(MARGIN, middle, printable(name), page.text_size, room=room)
    if points is not None:
        page.points(middle, points)
    page.y += page.line_height


def draw_boxes(
    page: Page, title: str, boxes: Sequence[View], points: int | None, newest: int | None = None
) -> None:
    """Draw a title and its boxes, wrapped if they are many. `newest` is the last move's box."""
    title, right = printable(title), page.right - POINTS_WIDTH
    page.text(MARGIN, page.y + _BOX / 2, title, page.text_size, room=right - MARGIN)
    if points is not None:
        page.points(page.y + _BOX / 2, points)
    x = MARGIN + round(text_width(title, page.text_size)) + GAP
    for place, box in enumerate(boxes):
        label = printable(box["label"])
        width = min(max(_BOX, round(text_width(label, page.text_size)) + 10), right - MARGIN)
        if x + width > right:
            x, page.y = MARGIN, page.y + _BOX + 4
        _box(page, box, label, x, width)
        if place == newest:
            page.last_move_ring(x, page.y, width, _BOX)
        x += width + 4
    page.y += _BOX + GAP


def _box(page: Page, box: View, label: str, x: float, width: float) -> None:
    ink, fill = shades(box["color"] or "W")
    middle = (x + width / 2, page.y + _BOX / 2)
    page.box(x, page.y, width, _BOX, rx=4, fill=ink if box["spent"] else fill, stroke=MUTED)
    if box["spent"]:
        draw_crossed_label(page, *middle, label, page.text_size, width - 4, ink)
    elif label:
        page.text(*middle, label, page.text_size, room=width - 4, fill=INK, text_anchor="middle")
