"""Qwixx as SVG, drawn from a view alone. The modules here hold the pieces."""

from collections.abc import Sequence
from contextlib import nullcontext

from tabletop_rules._support.text import printable
from tabletop_rules.core.events import Event
from tabletop_rules.drawing.components import (
    DIE,
    dice_choice,
    die_left,
    draw_cards,
    draw_dice,
    draw_dice_choice,
)
from tabletop_rules.drawing.page import BUTTON_HEIGHT, GAP, Page, View
from tabletop_rules.qwixx.drawing import spoken, wording
from tabletop_rules.qwixx.drawing.svg.board import draw_board_on, draw_players
from tabletop_rules.qwixx.drawing.svg.rows import page_width
from tabletop_rules.qwixx.drawing.svg.sheet import draw_sheet_on
from tabletop_rules.qwixx.drawing.svg.tracks import draw_pawn_track, draw_track


def draw(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the status, the dice and the viewer's choices, then the sheets, the viewer's first."""
    viewer = view["viewer"]
    rows = [row for sheet in view["sheets"] for row in sheet["rows"]]
    point_columns = len(view.get("players", ())) or 1
    page = Page(page_width(rows, point_columns, for_fingers=viewer is not None))
    status = wording.status(view, names)
    if standing := wording.standing(view, names):
        page.paragraph(standing)
    # A player's cells should stay where they are from one move to the next.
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
    events = _on_these_sheets(events)
    for place, sheet in enumerate(sorted(view["sheets"], key=lambda each: each["seat"] != viewer)):
        with page.group(data_top=page.y) if place else nullcontext():
            if (seat := sheet["seat"]) is None:
                draw_board_on(page, sheet, view["players"], events)
            else:
                draw_sheet_on(page, sheet, wording.heading(view, seat, names[seat]), events)
    described = spoken.described(view, names)
    if not view["actions"]:
        return page.finished(f"Qwixx. {status}", described)
    if asked := wording.asked(view):
        return page.finished(printable(asked), f"{status} {described}")
    return page.finished(status, described)


def draw_sheet(sheet_view: View, name: str) -> str:
    """Draw a lone sheet, with buttons under it for the actions that are not cells."""
    page = Page(page_width(sheet_view["rows"], for_fingers=True))
    draw_sheet_on(page, sheet_view, name)
    _prompts(page, [sheet_view])
    page.action_buttons(_needing_a_button(sheet_view["actions"], [sheet_view]))
    return page.finished(f"Qwixx sheet: {name}", spoken.described_sheet(sheet_view, name))


def _dice_and_choices(page: Page, view: View) -> None:
    """Draw the dice with the pass beside them, and under them any question with its answers."""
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
    """Draw any question and the buttons. A player keeps a line for them even while it is empty."""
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


def _on_these_sheets(events: Sequence[Event]) -> Sequence[Event]:
    """Leave out what happened on the sheets of a series' earlier game."""
    endings = [place for place, event in enumerate(events) if event.kind == "game-finished"]
    if not endings or events[-1].kind == "game-over":
        return events
    return events[endings[-1] + 1 :]
