"""Qwixx as SVG, drawn from a view alone. The `svg_` modules hold the pieces."""

from collections.abc import Sequence

from tabletop_rules.core.events import Event
from tabletop_rules.qwixx.formats import wording
from tabletop_rules.qwixx.formats.svg_dice import (
    DIE,
    dice_choice,
    die_left,
    draw_dice,
    draw_dice_choice,
)
from tabletop_rules.qwixx.formats.svg_page import GAP, Page, View
from tabletop_rules.qwixx.formats.svg_rows import page_width
from tabletop_rules.qwixx.formats.svg_sheet import draw_sheet_on
from tabletop_rules.qwixx.formats.svg_tracks import draw_track


def draw(view: View, names: Sequence[str], events: Sequence[Event] = ()) -> str:
    """Draw the status, the dice and the viewer's choices, then the sheets, the viewer's first."""
    viewer = view["viewer"]
    page = Page(page_width(row for sheet in view["sheets"] for row in sheet["rows"]))
    status = wording.status(view, names)
    if standing := wording.standing(view, names):
        page.paragraph(standing)
    # A player's cells should stay where they are from one move to the next.
    is_playing = viewer is not None and view["outcome"] is None
    page.paragraph(status, least_lines=2 if is_playing else 1)
    page.y += GAP
    if view["dice"] or is_playing:
        _dice_and_choices(page, view)
    for track in view["tracks"]:
        draw_track(page, track)
    events = _on_these_sheets(events)
    for sheet in sorted(view["sheets"], key=lambda sheet: sheet["seat"] != viewer):
        seat = sheet["seat"]
        draw_sheet_on(page, sheet, wording.heading(view, seat, names[seat]), events)
    return page.finished(f"Qwixx. {status}")


def draw_sheet(sheet_view: View, name: str) -> str:
    """Draw a lone sheet, with buttons under it for the actions that are not cells."""
    page = Page(page_width(sheet_view["rows"]))
    draw_sheet_on(page, sheet_view, name)
    _prompts(page, [sheet_view])
    page.action_buttons(_without_a_cell(sheet_view["actions"], [sheet_view]))
    return page.finished(f"Qwixx sheet: {name}")


def _dice_and_choices(page: Page, view: View) -> None:
    """Draw the dice with the pass beside them, and under them any question with its answers."""
    dice, dice_y = view["dice"], page.y
    actions = _without_a_cell(view["actions"], view["sheets"])
    draw_dice(page, dice, dice_y)
    if "pass" in actions:
        actions.remove("pass")
        label = "Pass: penalty" if view["pass_costs_penalty"] else "Pass"
        x = die_left(max(len(dice), 6))
        page.action_button(x, dice_y, page.right - x, label, "pass")
    page.y += DIE + GAP
    _prompts(page, view["sheets"])
    if choice := dice_choice(actions, dice):
        draw_dice_choice(page, choice, dice, dice_y)
        actions = [action for action in actions if action not in choice.actions.values()]
    page.action_buttons(actions)
    page.y += GAP


def _prompts(page: Page, sheets: Sequence[View]) -> None:
    """Write the questions that are being asked, each once."""
    questions = [sheet["question"] for sheet in sheets if sheet["question"]]
    for prompt in dict.fromkeys(question["prompt"] for question in questions):
        page.paragraph(prompt, font_weight="bold")
        page.y += GAP


def _without_a_cell(actions: Sequence[str], sheets: Sequence[View]) -> list[str]:
    """Return the actions that cannot be played by clicking a cell."""
    on_cells = {c["action"] for sheet in sheets for row in sheet["rows"] for c in row["cells"]}
    return [action for action in actions if action not in on_cells]


def _on_these_sheets(events: Sequence[Event]) -> Sequence[Event]:
    """Leave out what happened on the sheets of a series' earlier game."""
    endings = [place for place, event in enumerate(events) if event.kind == "game-finished"]
    if not endings or events[-1].kind == "game-over":
        return events
    return events[endings[-1] + 1 :]
