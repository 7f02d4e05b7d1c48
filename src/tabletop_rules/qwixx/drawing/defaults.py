"""Fills in the keys that another game's view may leave out, before the view is drawn.

`schemas/qwixx-drawing.schema.json` describes such a view, and `check_game` validates against it.
"""

from collections.abc import Mapping
from typing import Any

Data = Mapping[str, Any]

_VIEW: Data = {
    **dict.fromkeys(["prompt", "status", "active", "phase", "dice", "white_sum", "series"]),
    **dict.fromkeys(["active_crossed", "pass_costs_penalty"], False),
    **dict.fromkeys(["tracks", "players", "cards"], ()),
}
_SHEET: Data = {"tracks": (), "notes": (), "question": None, "hand": None, "penalties": None}
_ROW: Data = {"color": None, "status": "open", "points": None, "lock_token": None}
_CELL: Data = {"color": None, "status": "open", "locks": False, "marks": (), "action": None}


def with_defaults(view: Data) -> dict[str, Any]:
    """Return a copy of a view that has every key which the drawing code reads."""
    whole = {**_VIEW, **view}
    return whole | {
        "outcome": whole["outcome"] and {"sentence": "", **whole["outcome"]},
        "dice": whole["dice"] and [{"rolling": False, **die} for die in whole["dice"]],
        "players": [{"notes": (), **player} for player in whole["players"]],
        "sheets": [_sheet(sheet) for sheet in whole["sheets"]],
        "tracks": [_track(track) for track in whole["tracks"]],
        "cards": [_card_group(group) for group in whole["cards"]],
    }


def seat_count(view: Data) -> int:
    """Return the number of seats that a `with_defaults` view implies. The game may have more."""
    named = [view["viewer"], view["active"], *view["waiting_for"]]
    named += [each["seat"] for each in (*view["sheets"], *view["players"])]
    named += view["outcome"]["winners"] if view["outcome"] else []
    highest = max((seat for seat in named if isinstance(seat, int)), default=0)
    return max(highest + 1, len(view["scores"] or ()))


def _sheet(sheet: Data) -> dict[str, Any]:
    whole = {**_SHEET, **sheet}
    return whole | {
        "rows": [_row(row, is_shared=whole["seat"] is None) for row in whole["rows"]],
        "tracks": [_track(track) for track in whole["tracks"]],
        "hand": whole["hand"] and _card_group(whole["hand"]),
        "penalties": whole["penalties"] and {"seats": (), **whole["penalties"]},
    }


def _row(row: Data, is_shared: bool) -> dict[str, Any]:
    # The drawing code recognizes a shared board's cells by their "tokens" key.
    blank = {**_CELL, "crosses": 0} | ({"tokens": None} if is_shared else {})
    return {**_ROW, "seat_points": (), **row, "cells": [blank | cell for cell in row["cells"]]}


def _track(track: Data) -> dict[str, Any]:
    boxes = [{"color": None, **box} for box in track.get("boxes", ())]
    return {"points": None, **track, "boxes": boxes}


def _card_group(group: Data) -> dict[str, Any]:
    return {**group, "cards": [{"color": None, "action": None, **card} for card in group["cards"]]}
