"""Quixo states as text."""

from collections.abc import Sequence

from tabletop_rules.core.turns import announce
from tabletop_rules.quixo.history import earlier_occurrences
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in
from tabletop_rules.quixo.tables import BLANK


def status_line(state: QuixoState, names: Sequence[str]) -> str:
    """Say how the game ended, or who is to move."""
    if (outcome := snapshot_of(state).outcome) is not None:
        return announce(outcome, names)
    symbol = tables_in(state).seating.symbols[state.turn]
    blanks = ", taking a blank" if state.blank_turns else ""
    count = f" Moves so far: {state.moves}." if state.moves else ""
    earlier = earlier_occurrences(snapshot_of(state))
    repeated = f" This position has occurred {earlier + 1} times." if earlier else ""
    return f"{names[state.turn]} ({symbol}) to move{blanks}.{count}{repeated}"


def marked_lines(state: QuixoState) -> Sequence[tuple[str, ...]]:
    """Return the winners' lines. Where a judge makes a line lose, return that line."""
    outcome = snapshot_of(state).outcome
    winners = outcome.winners if outcome else ()
    return [line for line in state.lines if state.owner(line[0]) in winners] or state.lines


def _labels(state: QuixoState) -> list[str]:
    """Return how each seat's cubes are labelled: the symbol, and with teams the seat."""
    tables = tables_in(state)
    symbols = tables.seating.symbols
    return [f"{s}{seat}" if tables.has_partners else s for seat, s in enumerate(symbols)]


def draw(state: QuixoState, names: Sequence[str]) -> str:
    """Draw the board with coordinates. Cubes in a line stand in brackets."""
    grid = tables_in(state).grid
    labels, owners = _labels(state), tables_in(state).owners(snapshot_of(state).cubes)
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
