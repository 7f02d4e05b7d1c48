"""Draws rows, cells, padlocks and tracks as SVG. Status is never shown by color alone."""

import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import nullcontext
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules.drawing.components import (
    draw_key_line,
    draw_labelled_token,
    draw_token,
    ink_on_token,
)
from tabletop_rules.drawing.page import COLOR_NAMES, GAP, MARGIN, WHITE, Page, View, shades
from tabletop_rules.drawing.svg import INK, MUTED, PAPER, text_width
from tabletop_rules.qwixx.drawing.wording import pawn_place

CELL_WIDTH = 31
CELL_HEIGHT = 36
ROW_HEIGHT = CELL_HEIGHT + 6
POINTS_WIDTH = 32
_COLUMN = CELL_WIDTH + 2
_LETTER_WIDTH = 16
_LOCK_WIDTH = 26
_NUMBER_SIZE = 18
_TOKEN_RADIUS = 13
_BOX = 28
_SPACE = 38
_POINTS = 18
_MIN_COLUMNS = 11  # Wide enough for the dice and the pass button.
_MAX_TOUCH_COLUMNS = 12  # On a 360 px screen, 12 columns are 24 px apart.


def page_width(rows: Iterable[View], point_columns: int = 1, *, for_touch: bool = False) -> int:
    """Return the page width for `rows`. With `for_touch`, long rows wrap to keep cells tappable."""
    columns = max(_MIN_COLUMNS, *(len(row["cells"]) for row in rows))
    if for_touch and columns + point_columns > _MAX_TOUCH_COLUMNS + 1:
        columns = _MIN_COLUMNS
    row_width = _LETTER_WIDTH + columns * _COLUMN + _LOCK_WIDTH
    return 2 * MARGIN + row_width + point_columns * POINTS_WIDTH


def _places(count: int, across: int) -> list[tuple[int, int]]:
    """Return each cell's line and column. A wrapped row runs down to the right, like stairs."""
    lines = math.ceil(count / across)
    in_a_line = math.ceil(count / lines)
    places = [divmod(place, in_a_line) for place in range(count)]
    indent = (across - 1 - places[-1][1]) if lines > 1 else 0
    return [(line, column + (indent if line == lines - 1 else 0)) for line, column in places]


def cell_left(column: int) -> int:
    """Return the x at which a column's cells start."""
    return MARGIN + _LETTER_WIDTH + column * _COLUMN


def draw_row(
    page: Page, row: View, new_cells: Collection[str], is_newly_locked: bool, point_columns: int = 1
) -> None:
    """Draw a row with its letter, padlock and points. Highlight `new_cells` and a new lock."""
    points_width = point_columns * POINTS_WIDTH
    across = (page.right - points_width - _LOCK_WIDTH - cell_left(0)) // _COLUMN
    places = _places(len(row["cells"]), across)
    corners = [(cell_left(column), page.y + line * ROW_HEIGHT) for line, column in places]
    last_x, top = corners[-1]
    middle = top + CELL_HEIGHT / 2
    if top > page.y:
        band = (cell_left(0) - 2, page.y - 2, across * _COLUMN + 2, top - page.y + CELL_HEIGHT + 4)
        page.box(*band, fill=shades(row["color"]).fill, fill_opacity=0.4)
    if row["color"]:
        ink = shades(row["color"]).ink
        letter_y = page.y + CELL_HEIGHT / 2
        page.text(MARGIN - 2, letter_y, row["color"], page.text_size, fill=ink, font_weight="bold")
        lock_x = last_x + _COLUMN + 11
        if (owner := row.get("lock_token")) is None:
            draw_padlock(page, row["status"], lock_x, middle, ink)
        else:
            _token_on_lock(page, owner, lock_x + 1, middle)
        if is_newly_locked:
            page.last_move_ring(lock_x - 11, top + 2, 22, CELL_HEIGHT - 4)
    if row["points"] is not None:
        page.points(middle, row["points"])
    for cell, corner in zip(row["cells"], corners, strict=True):
        draw_cell(page, cell, *corner)
    # Rings and badges reach over a cell's edge, so they go on top of its neighbors.
    for cell, corner in zip(row["cells"], corners, strict=True):
        if cell["cell"] in new_cells:
            page.last_move_ring(*corner, CELL_WIDTH, CELL_HEIGHT)
        _badges(page, cell, *corner)
    page.y = top + ROW_HEIGHT


def draw_cell(page: Page, cell: View, x: float, y: float) -> None:
    """Draw a cell with its top left corner at (x, y). A cell with an action is a button."""
    action = cell["action"]
    ink, fill = shades(cell["color"])
    is_lost = cell["status"] == "lost" and not action and not cell.get("tokens")
    look: dict[str, object] = {"fill": fill, "stroke": ink, "stroke_width": 0.6}
    if cell["locks"]:
        look["stroke_width"] = 1.6
    if is_lost:
        look |= {"fill_opacity": 0.35, "stroke_opacity": 0.35}
    if action:
        look |= {"fill": WHITE, "stroke_width": 3.5}
    if cell["crosses"]:
        look |= {"fill": ink, "stroke": INK if action else ink}

    label, room = printable(cell["label"]), CELL_WIDTH - 2
    under_a_badge = 4 if cell["marks"] and cell["crosses"] < 2 else 0
    above_a_box = 3 if cell.get("second_box") else 0
    middle = (x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2 + under_a_badge - above_a_box)
    with page.button(_accessible_name(cell), action=action) if action else nullcontext():
        page.box(x, y, CELL_WIDTH, CELL_HEIGHT, rx=5 if cell["color"] else 15, **look)
        if cell["crosses"]:
            if action:
                inside = (x + 2, y + 2, CELL_WIDTH - 4, CELL_HEIGHT - 4)
                page.box(*inside, rx=4, fill="none", stroke=WHITE, stroke_width=2)
            draw_crossed_label(page, *middle, label, _NUMBER_SIZE, room, ink)
        elif tokens := cell.get("tokens"):
            _stack(page, tokens, *middle, label)
        elif is_lost:
            page.stroke(f"M{x + 2:g} {middle[1]:g}h{CELL_WIDTH - 4}", MUTED, 1.5)
            _label(page, *middle, label, _NUMBER_SIZE, room, fill=MUTED, **_halo(PAPER, 2))
        else:
            _label(page, *middle, label, _NUMBER_SIZE, room, fill=ink, font_weight="bold")
        if cell.get("second_box"):  # Only a printed sheet has these, for a pen's second cross.
            corner = (x + CELL_WIDTH - 13, y + CELL_HEIGHT - 10)
            page.box(*corner, 13, 13, rx=1, fill=WHITE, stroke=ink, stroke_width=0.8)


def draw_crossed_label(
    page: Page, x: float, y: float, label: str, size: float, room: float, background: str
) -> None:
    """Draw a cross on a dark box, and the label over it so that it can still be read."""
    page.cross(x, y, 12 if label else 8, "#c9ccd4", 2.5)
    if label:
        _label(
            page, x, y, label, size, room, fill=WHITE, font_weight="bold", **_halo(background, 5)
        )


def draw_padlock(page: Page, status: str, x: float, y: float, ink: str) -> None:
    """Draw a padlock: open, shut if the row is closed, or shut and crossed if it is locked."""
    is_open = status == "open"
    shackle = "v-8a5 5 0 0 1 10 0v2" if is_open else "v-4a5 5 0 0 1 10 0v4"
    page.stroke(f"M{x - 5:g} {y - 2:g}{shackle}", ink)
    page.box(
        x - 8, y - 2, 16, 14, rx=3, fill="none" if is_open else ink, stroke=ink, stroke_width=2
    )
    if status == "locked":
        page.cross(x, y + 5, 4.5, WHITE, 2.5)


def _stack(page: Page, tokens: View, x: float, y: float, label: str) -> None:
    """Draw a cell's tokens, with its number on the top one."""
    seat = tokens["seat"]
    if tokens["count"] > 1:
        draw_token(page, seat, x, y + 2, _TOKEN_RADIUS)
        y -= 3
    draw_token(page, seat, x, y, _TOKEN_RADIUS)
    _label(page, x, y, label, 16, 2 * _TOKEN_RADIUS, fill=ink_on_token(seat), font_weight="bold")


def _token_on_lock(page: Page, seat: int, x: float, y: float) -> None:
    draw_token(page, seat, x, y, 11)
    with page.group(transform=f"translate({x:g} {y:g}) scale(0.55)"):
        draw_padlock(page, "closed", 0, -1, ink_on_token(seat))


def _accessible_name(cell: View) -> str:
    """Return the accessible name of a cell's button, such as "Cross red 7"."""
    name = cell["cell"]
    if color := COLOR_NAMES.get(cell["color"]):
        name = f"{color} {name.removeprefix(cell['color'])}"
    if cell["label"] not in name:  # Voice control needs the visible label in the name.
        name += f", {cell['label']}"
    again = " again" if cell["crosses"] else ""
    marks = f", marked {' '.join(cell['marks'])}" if cell["marks"] else ""
    verb = "Put a token on" if "tokens" in cell else "Cross"
    return printable(f"{verb} {name}{again}{' and lock the row' if cell['locks'] else ''}{marks}")


def _halo(color: str, width: float) -> dict[str, Any]:
    return {
        "stroke": color,
        "stroke_width": width,
        "stroke_linejoin": "round",
        "paint_order": "stroke",
    }


def _label(
    page: Page, x: float, y: float, label: str, size: float, room: float, **style: object
) -> None:
    page.text(x, y, label, size, room=room, text_anchor="middle", **style)


def _badges(page: Page, cell: View, x: float, y: float) -> None:
    """Draw a cell's marks at its top, and its count of crosses or tokens (if over 1) below."""
    if cell["marks"]:
        _badge(page, printable("".join(cell["marks"])), x + CELL_WIDTH, y - 4)
    count = cell["tokens"]["count"] if cell.get("tokens") else cell["crosses"]
    if count > 1:
        _badge(page, f"\N{MULTIPLICATION SIGN}{count}", x + CELL_WIDTH, y + 26)


def _badge(page: Page, text: str, right: float, top: float) -> None:
    width = 15 if len(text) == 1 else 24
    with page.group(pointer_events="none"):
        page.box(right - width, top, width, 14, rx=7, fill=WHITE, stroke=INK)
        _label(page, right - width / 2, top + 7, text, 14, width - 2, font_weight="bold")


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
    """Draw a title and its boxes, wrapped if they are many. Highlight box number `newest`."""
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
