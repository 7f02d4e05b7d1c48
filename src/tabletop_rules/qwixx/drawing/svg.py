"""A view of Qwixx as SVG: each player's sheet or a shared board, with the dice and the buttons."""

from collections.abc import Sequence
from contextlib import nullcontext

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.core.events import Event, view_with_names
from tabletop_rules.drawing.components import (
    DIE,
    dice_choice,
    die_left,
    draw_cards,
    draw_dice,
    draw_dice_choice,
    draw_token,
)
from tabletop_rules.drawing.page import BUTTON_HEIGHT, GAP, MARGIN, WHITE, Page, View
from tabletop_rules.drawing.svg import MUTED, text_width
from tabletop_rules.qwixx.drawing import wording
from tabletop_rules.qwixx.drawing.svg_rows import (
    CELL_HEIGHT,
    POINTS_WIDTH,
    cell_left,
    draw_boxes,
    draw_pawn_track,
    draw_row,
    draw_score_line,
    draw_track,
    page_width,
)
from tabletop_rules.qwixx.drawing.wording import card_groups

_SMALL_TOKEN = 9
_SPACE = 30
_FIRST_PENALTY_COLUMN = 3


def draw_sheet_on(page: Page, sheet: View, heading: str, events: Sequence[Event] = ()) -> None:
    """Draw a sheet on `page`, highlighting the crosses, locks and penalties in `events`."""
    own = [event for event in events if event.seat == sheet["seat"]]
    new_cells = {event.data.get("cell", "") for event in own if event.kind in ("crossed", "struck")}
    new_locks = {event.data.get("row") for event in own if event.kind == "locked"}

    draw_heading(page, heading, sheet["score"])
    if hand := sheet.get("hand"):
        draw_cards(page, card_groups([hand]))
    for row in sheet["rows"]:
        draw_row(page, row, new_cells, row["row"] in new_locks)

    # `score_lines` has the rows, the penalties, then rules' lines. A track shows its own points.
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
    """Draw a horizontal line across the page, and under it a player's name and score."""
    size, total = page.text_size + 2, counted(score, "point")
    middle = page.y + size + 2
    room = page.right - MARGIN - indent - text_width(total, size) - 2 * GAP
    page.stroke(f"M{MARGIN} {page.y:g}H{page.right}", "#d5d3ca", 1)
    page.text(MARGIN + indent, middle, heading, size, room=room, font_weight="bold")
    page.text(page.right, middle, total, size, font_weight="bold", text_anchor="end")
    page.y += 2 * size + 4


def draw_penalties(page: Page, penalties: View, points: int, is_new: bool) -> None:
    """Draw the penalty boxes. If `is_new`, highlight the last filled box."""
    taken = penalties["taken"]
    boxes = [
        {"label": "", "color": None, "spent": place < taken} for place in range(penalties["boxes"])
    ]
    draw_boxes(page, "penalties", boxes, points, newest=taken - 1 if is_new else None)


def draw_players(page: Page, view: View, names: Sequence[str]) -> None:
    """For a game with a shared board, draw each player's token, name, score and notes."""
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


def draw(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the status, the dice and the viewer's choices, then the sheets, the viewer's first."""
    view = view_with_names(view, names)
    viewer = view["viewer"]
    rows = [row for sheet in view["sheets"] for row in sheet["rows"]]
    point_columns = len(view.get("players", ())) or 1
    page = Page(page_width(rows, point_columns, for_touch=viewer is not None))
    status = wording.status(view, names)
    if standing := wording.series_totals(view, names):
        page.paragraph(standing)
    # Reserve two lines for a player's status, so that the cells do not shift between moves.
    is_playing = viewer is not None and view["outcome"] is None
    page.paragraph(status, least_lines=2 if is_playing else 1)
    page.y += GAP
    if view["dice"] is None:
        _choices_without_dice(page, view, is_playing)
    elif view["dice"] or is_playing:
        _dice_and_choices(page, view)
    for track in view["tracks"]:
        if "pawns" in track:
            draw_pawn_track(page, track, names)
        else:
            draw_track(page, track)
    draw_cards(page, wording.card_groups(view.get("cards", ())))
    draw_players(page, view, names)
    events = _current_game_events(events)
    for place, sheet in enumerate(sorted(view["sheets"], key=lambda each: each["seat"] != viewer)):
        with page.group(data_top=page.y) if place else nullcontext():
            if (seat := sheet["seat"]) is None:
                draw_board_on(page, sheet, view["players"], events)
            else:
                draw_sheet_on(page, sheet, wording.heading(view, seat, names[seat]), events)
    described = wording.described(view, names)
    if not view["actions"]:
        return page.finished(f"Qwixx. {status}", described)
    if asked := view["prompt"]:
        return page.finished(printable(asked), f"{status} {described}")
    return page.finished(status, described)


def draw_sheet(sheet_view: View, name: str) -> str:
    """Draw a score pad, with buttons under it for the actions that are not cells."""
    page = Page(page_width(sheet_view["rows"], for_touch=True))
    draw_sheet_on(page, sheet_view, name)
    _prompts(page, [sheet_view])
    page.action_buttons(_needing_a_button(sheet_view["actions"], [sheet_view]))
    return page.finished(f"Qwixx sheet: {name}", wording.described_sheet(sheet_view, name))


def _dice_and_choices(page: Page, view: View) -> None:
    """Draw the dice and the pass button, and under them any question with its answers."""
    dice, dice_y = view["dice"], page.y
    actions = _needing_a_button(view["actions"], view["sheets"], view.get("cards", ()))
    draw_dice(page, dice, dice_y)
    if "pass" in actions:
        actions.remove("pass")
        x = die_left(max(len(dice), 6))
        page.action_button(x, dice_y, page.right - x, _pass_label(view), "pass")
    page.y += DIE + GAP
    _prompts(page, view["sheets"])
    if choice := dice_choice(actions, dice):
        draw_dice_choice(page, choice, dice, dice_y)
        actions = [action for action in actions if action not in choice.actions.values()]
    page.action_buttons(actions)
    page.y += GAP


def _choices_without_dice(page: Page, view: View, is_playing: bool) -> None:
    """Draw any question and the buttons. If `is_playing`, reserve a line even with no buttons."""
    _prompts(page, view["sheets"])
    top = page.y
    actions = _needing_a_button(view["actions"], view["sheets"], view["cards"])
    page.action_buttons(actions, {"pass": _pass_label(view)})
    if is_playing:
        page.y = max(page.y, top + BUTTON_HEIGHT + GAP) + GAP


def _pass_label(view: View) -> str:
    return "Pass: penalty" if view["pass_costs_penalty"] else "Pass"


def _prompts(page: Page, sheets: Sequence[View]) -> None:
    """Write the questions that are being asked, each once."""
    questions = [sheet["question"] for sheet in sheets if sheet["question"]]
    for prompt in dict.fromkeys(question["prompt"] for question in questions):
        page.paragraph(prompt, font_weight="bold")
        page.y += GAP


def _needing_a_button(
    actions: Sequence[str], sheets: Sequence[View], groups: Sequence[View] = ()
) -> list[str]:
    """Return the actions that cannot be played by clicking a cell or a card."""
    on_cells = {c["action"] for sheet in sheets for row in sheet["rows"] for c in row["cells"]}
    hands = [sheet["hand"] for sheet in sheets if sheet.get("hand")]
    on_cards = {card["action"] for group in (*groups, *hands) for card in group["cards"]}
    return [action for action in actions if action not in on_cells and action not in on_cards]


def _current_game_events(events: Sequence[Event]) -> Sequence[Event]:
    """Drop the events of a series' previous game, whose sheets are no longer shown."""
    endings = [place for place, event in enumerate(events) if event.kind == "game-finished"]
    if not endings or events[-1].kind == "game-over":
        return events
    return events[endings[-1] + 1 :]
