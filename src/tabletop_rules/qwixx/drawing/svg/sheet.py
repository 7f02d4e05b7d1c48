"""One player's sheet as SVG. The numbers at its right edge add up to the score."""

from collections.abc import Sequence

from tabletop_rules._support.wording import counted
from tabletop_rules.core.events import Event
from tabletop_rules.drawing.components import draw_cards
from tabletop_rules.drawing.page import GAP, MARGIN, Page, View
from tabletop_rules.drawing.svg import MUTED, text_width
from tabletop_rules.qwixx.drawing.svg.rows import draw_row
from tabletop_rules.qwixx.drawing.svg.tracks import draw_boxes, draw_score_line, draw_track
from tabletop_rules.qwixx.drawing.wording import card_groups


def draw_sheet_on(page: Page, sheet: View, heading: str, events: Sequence[Event] = ()) -> None:
    """Draw a sheet, and mark what the events did to it."""
    own = [event for event in events if event.seat == sheet["seat"]]
    new_cells = {event.data.get("cell", "") for event in own if event.kind in ("crossed", "struck")}
    new_locks = {event.data.get("row") for event in own if event.kind == "locked"}

    draw_heading(page, heading, sheet["score"])
    if hand := sheet.get("hand"):
        draw_cards(page, card_groups([hand]))
    for row in sheet["rows"]:
        draw_row(page, row, new_cells, row["row"] in new_locks)

    # The score's lines are the rows, the penalties, and the rest, of which some are on tracks.
    scored_rows = sum(row["points"] is not None for row in sheet["rows"])
    on_tracks = [track["name"] for track in sheet["tracks"] if track["points"] is not None]
    penalty_line, *added_lines = sheet["score_lines"][scored_rows:]
    is_new_penalty = any(event.kind == "penalty" for event in own)
    draw_penalties(page, sheet["penalties"], penalty_line["points"], is_new_penalty)
    for track in sheet["tracks"]:
        draw_track(page, track)
    for line in added_lines:
        if line["name"] in on_tracks:
            on_tracks.remove(line["name"])
        else:
            draw_score_line(page, line["name"], line["points"])
    for note in sheet["notes"]:
        page.paragraph(note, fill=MUTED)
    page.y += GAP


def draw_heading(page: Page, heading: str, score: int, indent: int = 0) -> None:
    """Draw a rule across the page, and under it a player's name and score."""
    size, total = page.text_size + 2, counted(score, "point")
    middle = page.y + size + 2
    room = page.right - MARGIN - indent - text_width(total, size) - 2 * GAP
    page.stroke(f"M{MARGIN} {page.y:g}H{page.right}", "#d5d3ca", 1)
    page.text(MARGIN + indent, middle, heading, size, room=room, font_weight="bold")
    page.text(page.right, middle, total, size, font_weight="bold", text_anchor="end")
    page.y += 2 * size + 4


def draw_penalties(page: Page, penalties: View, points: int, is_new: bool) -> None:
    """Draw the penalty boxes, and ring the latest if the last move took it."""
    taken = penalties["taken"]
    boxes = [
        {"label": "", "color": None, "spent": place < taken} for place in range(penalties["boxes"])
    ]
    draw_boxes(page, "penalties", boxes, points, newest=taken - 1 if is_new else None)
