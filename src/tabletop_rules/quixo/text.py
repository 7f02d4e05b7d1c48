"""Views of Quixo as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import isolated, printable
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.core.views import who_won, why_it_ended
from tabletop_rules.quixo.tables import BLANK


def status(view: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    """Say in one to three sentences how the game ended, or who is to move."""
    if ended := view["outcome"]:
        outcome = Outcome(**ended | {"scores": None})
        return [why_it_ended(outcome), who_won(outcome, names)]
    seat = view["turn"]
    blanks = ", taking a blank" if view["blank_turns"] else ""
    sentences = [f"{names[seat]} ({view['seats'][seat]['symbol']}) to move{blanks}."]
    if view["moves"]:
        sentences.append(f"Moves so far: {view['moves']}.")
    if view["occurrences"] > 1:
        sentences.append(f"This position has occurred {view['occurrences']} times.")
    return sentences


def asked(view: Mapping[str, Any]) -> str | None:
    """Tell a newcomer what the viewer is to do, or return None if no cube can be taken."""
    if not any(cube["ends"] for cube in view["cubes"]):
        return None
    move = "Take a cube with a dashed edge, then choose the end at which to push it back in."
    if not has_partners(view):
        return move
    return f"{move} Its two buttons point it at you or your partner, who alone may take it again."


def has_partners(view: Mapping[str, Any]) -> bool:
    """Return whether cubes point at seats."""
    return any(seat["partner"] is not None for seat in view["seats"])


def marked_cells(view: Mapping[str, Any]) -> set[str]:
    """Return the cells that ended the game: those of a line, or those that a rule names."""
    return {cell for cells in (*view["lines"], view.get("marked", ())) for cell in cells}


def remarks(about: Mapping[str, Any]) -> list[str]:
    """Return the rules' counters and notes, for a seat or for a whole view."""
    return [
        printable(text) for text in (*map(_track, about.get("tracks", ())), *about.get("notes", ()))
    ]


def _track(track: Mapping[str, Any]) -> str:
    boxes = " ".join("--" if box["spent"] else box["label"] for box in track["boxes"])
    return f"{track['title']}: " + (boxes or f"{track['value']} of {track['maximum']}")


def spoken(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Describe the whole position in sentences, for those who cannot see its picture."""
    sentences = [f"The board is {view['size']} by {view['size']}"]
    for number, (seat, name) in enumerate(zip(view["seats"], names, strict=True)):
        cells = sorted(cube["cell"] for cube in view["cubes"] if cube["seat"] == number)
        sentences += [f"{name} ({seat['symbol']}): {', '.join(cells) or 'no cube'}", *remarks(seat)]
    if marked := marked_cells(view):
        sentences.append(f"Marked: {', '.join(sorted(marked))}")
    return ". ".join([*sentences, *remarks(view), "All other cubes are blank."])


def draw_text(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Draw the board with coordinates. Cubes in a line stand in brackets."""
    labels = [seat["symbol"] for seat in view["seats"]]
    if has_partners(view):
        labels = [f"{symbol}{seat}" for seat, symbol in enumerate(labels)]
    in_line = marked_cells(view)
    width, size = len(labels[0]), view["size"]

    def drawn(cube: Mapping[str, Any]) -> str:
        label = (BLANK if cube["seat"] is None else labels[cube["seat"]]).ljust(width)
        return f"[{label}]" if cube["cell"] in in_line else f" {label} "

    rows = [view["cubes"][start : start + size] for start in range(0, size * size, size)]
    lines = [f"{row[0]['cell'][1]} {''.join(map(drawn, row))}" for row in rows]
    lines.append("  " + "".join(f" {cube['cell'][0]:{width}} " for cube in rows[0]))
    lines.append("  ".join(f"{label}: {name}" for label, name in zip(labels, names, strict=True)))
    for seat, name in zip(view["seats"], names, strict=True):
        lines += (f"{name}: {remark}" for remark in remarks(seat))
    lines += remarks(view)
    lines.append(" ".join(status(view, names)))
    return isolated("\n".join(line.rstrip() for line in lines))
