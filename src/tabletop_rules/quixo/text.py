"""Views of Quixo as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.core.turns import announce
from tabletop_rules.quixo.tables import BLANK


def status(view: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    """Say in one to three sentences how the game ended, or who is to move."""
    if ended := view["outcome"]:
        return [announce(Outcome(winners=ended["winners"], reason=ended["reason"]), names)]
    seat = view["turn"]
    blanks = ", taking a blank" if view["blank_turns"] else ""
    sentences = [f"{names[seat]} ({view['seats'][seat]['symbol']}) to move{blanks}."]
    if view["moves"]:
        sentences.append(f"Moves so far: {view['moves']}.")
    if view["occurrences"] > 1:
        sentences.append(f"This position has occurred {view['occurrences']} times.")
    return sentences


def has_partners(view: Mapping[str, Any]) -> bool:
    """Return whether cubes point at seats."""
    return any(seat["partner"] is not None for seat in view["seats"])


def draw(view: Mapping[str, Any], names: Sequence[str]) -> str:
    """Draw the board with coordinates. Cubes in a line stand in brackets."""
    labels = [seat["symbol"] for seat in view["seats"]]
    if has_partners(view):
        labels = [f"{symbol}{seat}" for seat, symbol in enumerate(labels)]
    in_line = {cell for line in view["lines"] for cell in line}
    width, size = len(labels[0]), view["size"]

    def drawn(cube: Mapping[str, Any]) -> str:
        label = (BLANK if cube["seat"] is None else labels[cube["seat"]]).ljust(width)
        return f"[{label}]" if cube["cell"] in in_line else f" {label} "

    rows = [view["cubes"][start : start + size] for start in range(0, size * size, size)]
    lines = [f"{row[0]['cell'][1]} {''.join(map(drawn, row))}" for row in rows]
    lines.append("  " + "".join(f" {cube['cell'][0]:{width}} " for cube in rows[0]))
    lines.append("  ".join(f"{label}: {name}" for label, name in zip(labels, names, strict=True)))
    lines.append(" ".join(status(view, names)))
    return "\n".join(line.rstrip() for line in lines)
