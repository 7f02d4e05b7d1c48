"""Quixo states as text."""

from collections.abc import Sequence

from tabletop_rules.core.turns import announce
from tabletop_rules.quixo.state import BLANK, QuixoState


def status_line(state: QuixoState, names: Sequence[str]) -> str:
    if state._outcome is not None:
        return announce(state._outcome, names)
    symbol = state._turn.tables.seating.symbols[state.turn]
    blanks = ", taking a blank" if state._turn.blank_turns else ""
    count = f" Moves so far: {state._moves}." if state._moves else ""
    return f"{names[state.turn]} ({symbol}) to move{blanks}.{count}"


def marked_lines(state: QuixoState) -> Sequence[tuple[str, ...]]:
    """Return the winners' lines. Where a judge makes a line lose, return that line."""
    winners = state._outcome.winners if state._outcome else ()
    return [line for line in state.lines if state.owner(line[0]) in winners] or state.lines


def _labels(state: QuixoState) -> list[str]:
    """Return how each seat's cubes are labelled: the symbol, and with teams the seat."""
    tables = state._turn.tables
    symbols = tables.seating.symbols
    return [f"{s}{seat}" if tables.has_partners else s for seat, s in enumerate(symbols)]


def draw(state: QuixoState, names: Sequence[str]) -> str:
    """Draw the board with coordinates. Cubes in a line stand in brackets."""
    grid = state._turn.tables.grid
    labels, owners = _labels(state), state._owners()
    in_line = {cell for line in marked_lines(state) for cell in line}
    width = len(labels[0])

    def cube(cell: int) -> str:
        seat = owners[cell]
        label = (BLANK if seat is None else labels[seat]).ljust(width)
        return f"[{label}]" if grid.names[cell] in in_line else f" {label} "

    lines = [f"{grid.names[row[0]][1]} {''.join(map(cube, row))}" for row in reversed(grid.rows)]
    lines.append("  " + "".join(f" {grid.names[cell][0]:{width}} " for cell in grid.rows[0]))
    lines.append("  ".join(f"{label}: {name}" for label, name in zip(labels, names, strict=True)))
    lines.append(status_line(state, names))
    return "\n".join(line.rstrip() for line in lines)
