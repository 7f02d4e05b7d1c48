"""The sentences that both kinds of picture show, made from a view."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabletop_rules._support.wording import listing
from tabletop_rules.drawing.components import Card, CardGroup
from tabletop_rules.drawing.page import COLOR_NAMES, plain_status, with_names

View = Mapping[str, Any]


def status(view: View, names: Sequence[str]) -> str:
    """Say what happens next."""
    if view.get("status") is not None:
        return with_names("view['status']", view["status"], names)
    if view["outcome"] is not None or view["phase"] is None or view["active"] is None:
        return plain_status(view, names)
    if "chance" in view["waiting_for"]:
        kept = [die["name"] for die in view["dice"] or () if not die["rolling"]]
        keeping = f", keeping {listing(kept, 'and')}" if kept else ""
        return f"{names[view['active']]} to roll{' again' if view['dice'] else ''}{keeping}."
    waiting = listing((names[seat] for seat in view["waiting_for"]), "and")
    white_sum = "" if view["white_sum"] is None else f", sum {view['white_sum']}"
    return f"{view['phase'].title()} phase{white_sum}: waiting for {waiting}.{_risk(view, names)}"


def _risk(view: View, names: Sequence[str]) -> str:
    """Say whether the active player is safe from a penalty, once the white sum is answered."""
    active, crossed = view["active"], view["active_crossed"]
    if view["phase"] == "color" and _may_pass(view):
        if view["pass_costs_penalty"]:
            return " A pass costs a penalty."
        if crossed:
            return " A pass is free."
    if crossed:
        return f" {names[active]} has crossed."
    if view["phase"] == "color":
        return f" {names[active]} has crossed nothing."
    has_passed = view["phase"] == "white" and active not in view["waiting_for"]
    return f" {names[active]} has passed." if has_passed else ""


def _may_pass(view: View) -> bool:
    """Return whether the viewer may pass, or for a spectator whether the active player may."""
    if view["viewer"] is None:
        is_asked = any(sheet.get("question") for sheet in view["sheets"])
        return not (is_asked or view.get("pass_forbidden"))
    return "pass" in view["actions"]


def asked(view: View) -> str | None:
    """Tell a newcomer what the viewer is to do, or return None if the status says it all."""
    if view.get("status") is not None:
        return None
    for sheet in view["sheets"]:
        if sheet["seat"] == view["viewer"] and sheet["question"]:
            return str(sheet["question"]["prompt"])
    to_pass = "pass and take a penalty" if view["pass_costs_penalty"] else "pass"
    if view["actions"] == ["pass"]:
        choice = f"You can cross nothing, so {to_pass}."
    elif "pass" in view["actions"]:
        choice = f"Cross an outlined cell, or {to_pass}."
    else:
        choice = "Cross an outlined cell. You may not pass."
    if view["phase"] == "color":
        return f"Add one white die and one colored die. {choice}"
    if view["white_sum"] is not None:
        return f"The white dice make {view['white_sum']}. {choice}"
    return None


def standing(view: View, names: Sequence[str]) -> str | None:
    """Give the totals of a series, or None for a single game."""
    if not (series := view["series"]):
        return None
    totals = (f"{name} {total}" for name, total in zip(names, view["scores"], strict=True))
    return f"Game {series['game']} of {series['games']}. Totals: {', '.join(totals)}"


def heading(view: View, seat: int, name: str) -> str:
    """Name a sheet's owner."""
    return f"{name} (active)" if seat == view["active"] and view["outcome"] is None else name


def pawn_place(name: str, space: int) -> str:
    """Say where a seat's pawn is."""
    return f"{name}, on space {space}" if space else f"{name}, at the start"


def card_groups(groups: Iterable[View]) -> list[CardGroup]:
    """Return a view's groups of cards as they are shown."""
    return [(group["title"], list(map(_card, group["cards"]))) for group in groups]


def _card(card: View) -> Card:
    color, number = card["color"], card["number"]
    spoken = f"{COLOR_NAMES.get(color, color or 'face-down')} {number}"
    return Card(str(number), "J" if color == "joker" else color, spoken, card["action"])


def points_beside_penalties(board: View, players: Sequence[View]) -> list[int]:
    """Return the part of each player's score that a board's rows do not give."""
    by_row = [row["seat_points"] for row in board["rows"] if row["seat_points"]]
    if not by_row:
        return []
    return [each["score"] - sum(points[each["seat"]] for points in by_row) for each in players]
