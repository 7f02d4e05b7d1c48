"""Text for both the plain-text and SVG pictures, and descriptions for screen readers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.drawing.components import Card, CardGroup
from tabletop_rules.drawing.page import COLOR_NAMES, plain_status

View = Mapping[str, Any]


def status(view: View, names: Sequence[str]) -> str:
    """Return the status line: who must act next, or how the game ended."""
    if view.get("status") is not None:
        return printable(view["status"])
    if view["outcome"] is not None or view["phase"] is None or view["active"] is None:
        return plain_status(view, names)
    if "chance" in view["waiting_for"]:
        kept = [die["name"] for die in view["dice"] or () if not die["rolling"]]
        keeping = f", keeping {listing(kept, 'and')}" if kept else ""
        return f"{names[view['active']]} to roll{' again' if view['dice'] else ''}{keeping}."
    waiting = listing((names[seat] for seat in view["waiting_for"]), "and")
    white_sum = "" if view["white_sum"] is None else f", sum {view['white_sum']}"
    risk = _penalty_risk(view, names)
    return f"{view['phase'].title()} phase{white_sum}: waiting for {waiting}.{risk}"


def _penalty_risk(view: View, names: Sequence[str]) -> str:
    """Return a sentence on whether the active player risks a penalty, or "" if it is too early."""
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
    """Return whether the viewer may pass. For a spectator, check the active player instead."""
    if view["viewer"] is None:
        is_asked = any(sheet.get("question") for sheet in view["sheets"])
        return not (is_asked or view.get("pass_forbidden"))
    return "pass" in view["actions"]


def series_totals(view: View, names: Sequence[str]) -> str | None:
    """Return a line with the totals of a series, or None for a single game."""
    if not (series := view["series"]):
        return None
    totals = (f"{name} {total}" for name, total in zip(names, view["scores"], strict=True))
    return f"Game {series['game']} of {series['games']}. Totals: {', '.join(totals)}"


def heading(view: View, seat: int, name: str) -> str:
    """Return a sheet's heading: the player's name, plus "(active)" on that player's turn."""
    return f"{name} (active)" if seat == view["active"] and view["outcome"] is None else name


def pawn_place(name: str, space: int) -> str:
    """Say where a seat's pawn is."""
    return f"{name}, on space {space}" if space else f"{name}, at the start"


def card_groups(groups: Iterable[View]) -> list[CardGroup]:
    """Convert a view's card groups to the `CardGroup` tuples that the drawing code takes."""
    return [(group["title"], list(map(_card, group["cards"]))) for group in groups]


def _card(card: View) -> Card:
    color, number = card["color"], card["number"]
    spoken = f"{COLOR_NAMES.get(color, color or 'face-down')} {number}"
    return Card(str(number), "J" if color == "joker" else color, spoken, card["action"])


def points_beside_penalties(board: View, players: Sequence[View]) -> list[int]:
    """Return each player's score minus their row points, to show on a board's penalty line."""
    by_row = [row["seat_points"] for row in board["rows"] if row["seat_points"]]
    if not by_row:
        return []
    return [each["score"] - sum(points[each["seat"]] for points in by_row) for each in players]


def described(view: View, names: Sequence[str]) -> str:
    """Describe the whole view for a screen reader, except for the status line."""
    parts = [series_totals(view, names) or ""]
    if view["dice"]:
        faces = (f"{d['name']} {'rolling' if d['rolling'] else d['face']}" for d in view["dice"])
        parts.append(f"Dice: {', '.join(faces)}")
    parts += (sentence for track in view["tracks"] for sentence in _track(track, names))
    parts += _cards(view.get("cards", ()))
    for player in view.get("players", ()):
        facts = [counted(player["score"], "point"), *player["notes"]]
        parts.append(f"{names[player['seat']]}: {', '.join(facts)}")
    for sheet in view["sheets"]:
        seat = sheet["seat"]
        parts += _sheet(sheet, None if seat is None else heading(view, seat, names[seat]), names)
    return _joined(parts)


def described_sheet(sheet: View, name: str) -> str:
    """Describe a single sheet for a screen reader."""
    return _joined(_sheet(sheet, name, ()))


def _joined(parts: Iterable[str]) -> str:
    return printable(" ".join(part if part[-1] in ".?" else f"{part}." for part in parts if part))


def _sheet(sheet: View, owner: str | None, names: Sequence[str]) -> Iterator[str]:
    """Describe a player's sheet, or the shared board if `owner` is None."""
    yield "The board" if owner is None else f"{owner}: {counted(sheet['score'], 'point')}"
    yield from _cards([sheet["hand"]] if sheet.get("hand") else [])
    yield from (_row(row, names) for row in sheet["rows"])
    if owner is not None:
        yield f"Penalties: {sheet['penalties']['taken']} of {sheet['penalties']['boxes']}"
        scoring = [f"{ln['name']} {ln['points']}" for ln in sheet["score_lines"] if ln["points"]]
        yield f"Points: {', '.join(scoring)}" if scoring else ""
    elif penalties := sheet["penalties"]:
        yield f"Penalties: {', '.join(names[seat] for seat in penalties['seats']) or 'none'}"
    yield from (sentence for track in sheet["tracks"] for sentence in _track(track, names))
    yield from sheet["notes"]
    yield sheet["question"]["prompt"] if sheet["question"] else ""


def _row(row: View, names: Sequence[str]) -> str:
    """List a row's taken cells and open cells. Cells with the status "lost" are left out."""
    taken = [_cell(c, names) for c in row["cells"] if c["crosses"] or c.get("tokens")]
    still_open = [_cell(c, names) for c in row["cells"] if c["status"] == "open"]
    status = "" if row["status"] == "open" else f", {row['status']}"
    if row.get("lock_token") is not None:
        status += f" by {names[row['lock_token']]}"
    verb = "tokens on" if "tokens" in row["cells"][0] else "crossed"
    lists = f"{verb} {', '.join(taken) or 'none'}; open {', '.join(still_open) or 'none'}"
    return f"{row['name']} row{status}: {lists}"


def _cell(cell: View, names: Sequence[str]) -> str:
    extras = [f"marked {' '.join(cell['marks'])}"] if cell["marks"] else []
    if tokens := cell.get("tokens"):
        extras.append(f"{tokens['count']} of {names[tokens['seat']]}")
    if cell["crosses"] > 1:
        extras.append("twice")
    return str(cell["label"] or cell["cell"]) + (f" ({', '.join(extras)})" if extras else "")


def _track(track: View, names: Sequence[str]) -> Iterator[str]:
    left = [box["label"] or box["color"] or "a box" for box in track["boxes"] if not box["spent"]]
    if "pawns" in track:
        yield f"{track['title']}: {', '.join(left)}"
        places = zip(names, track["pawns"], strict=True)
        yield from (pawn_place(name, space) for name, space in places if space is not None)
    else:
        count = f"{track['title']}: {track['value']} of {track['maximum']}"
        yield f"{count}; left {', '.join(left) or 'none'}" if track["boxes"] else count


def _cards(groups: Iterable[View]) -> Iterator[str]:
    for title, cards in card_groups(groups):
        yield f"{title}: {', '.join(card.spoken for card in cards) or 'none'}"
