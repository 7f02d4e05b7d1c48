"""A whole position in sentences, for those who cannot see its picture."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import counted
from tabletop_rules.qwixx.drawing.wording import View, card_groups, heading, pawn_place, standing


def described(view: View, names: Sequence[str]) -> str:
    """Describe all that is on the table, but for the status."""
    parts = [standing(view, names) or ""]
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
    """Describe a sheet that stands alone."""
    return _joined(_sheet(sheet, name, ()))


def _joined(parts: Iterable[str]) -> str:
    return printable(" ".join(part if part[-1] in ".?" else f"{part}." for part in parts if part))


def _sheet(sheet: View, owner: str | None, names: Sequence[str]) -> Iterator[str]:
    """Describe a player's sheet, or without an owner a board that all share."""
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
    """Tell what is taken and what is open. A cell that goes unsaid is lost."""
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
