"""A board that all share, as SVG. Each player's column at its right adds up to their score."""

from collections.abc import Sequence

from tabletop_rules.core.events import Event
from tabletop_rules.drawing.components import draw_token
from tabletop_rules.drawing.page import GAP, MARGIN, WHITE, Page, View
from tabletop_rules.drawing.svg import MUTED
from tabletop_rules.qwixx.drawing import wording
from tabletop_rules.qwixx.drawing.svg.rows import (
    CELL_HEIGHT,
    POINTS_WIDTH,
    cell_left,
    draw_row,
)
from tabletop_rules.qwixx.drawing.svg.sheet import draw_heading
from tabletop_rules.qwixx.drawing.svg.tracks import draw_track

_SMALL_TOKEN = 9
_SPACE = 30
_FIRST_PENALTY_COLUMN = 3


def draw_players(page: Page, view: View, names: Sequence[str]) -> None:
    """Draw each player at a board: their token, name, score and notes."""
    for player in view.get("players", ()):
        seat = player["seat"]
        draw_token(page, seat, MARGIN + _SMALL_TOKEN, page.y + page.text_size + 4, _SMALL_TOKEN)
        name = wording.heading(view, seat, names[seat])
        draw_heading(page, name, player["score"], indent=2 * _SMALL_TOKEN + GAP)
        if player["notes"]:
            page.y -= GAP
            page.paragraph(", ".join(player["notes"]), fill=MUTED)
            page.y += GAP


def draw_board_on(
    page: Page, board: View, players: Sequence[View], events: Sequence[Event]
) -> None:
    """Draw a board, and mark the cells, locks and penalties that the events name."""
    new_cells = [event.data["cell"] for event in events if "cell" in event.data]
    new_locks = [event.data.get("row") for event in events if event.kind == "locked"]

    for seat in range(len(players)):
        x = _column_right(page, seat, len(players)) - _SMALL_TOKEN
        draw_token(page, seat, x, page.y + _SMALL_TOKEN, _SMALL_TOKEN)
    page.y += 2 * _SMALL_TOKEN + GAP
    for row in board["rows"]:
        _points(page, row["seat_points"], page.y + CELL_HEIGHT / 2)
        draw_row(page, row, new_cells, row["row"] in new_locks, len(players) or 1)
    if board["penalties"]:
        _points(page, wording.points_beside_penalties(board, players), page.y + _SPACE / 2)
        _penalties(page, board["penalties"], any(event.kind == "penalty" for event in events))
    for track in board["tracks"]:
        draw_track(page, track)
    for note in board["notes"]:
        page.paragraph(note, fill=MUTED)
    page.y += GAP


def _column_right(page: Page, seat: int, seats: int) -> int:
    return page.right - (seats - 1 - seat) * POINTS_WIDTH


def _points(page: Page, seat_points: Sequence[int], middle: float) -> None:
    for seat, points in enumerate(seat_points):
        x = _column_right(page, seat, len(seat_points))
        page.text(x, middle, str(points), page.text_size, text_anchor="end")


def _penalties(page: Page, penalties: View, is_new: bool) -> None:
    seats, middle = penalties["seats"], page.y + _SPACE / 2
    page.text(MARGIN, middle, "penalties", page.text_size)
    for place in range(penalties["boxes"]):
        x = cell_left(_FIRST_PENALTY_COLUMN + place)
        page.box(x, page.y, _SPACE, _SPACE, rx=4, fill=WHITE, stroke=MUTED)
        if place < len(seats):
            draw_token(page, seats[place], x + _SPACE / 2, middle, 10)
        if is_new and place == len(seats) - 1:
            page.last_move_ring(x, page.y, _SPACE, _SPACE)
    page.y += _SPACE + GAP
