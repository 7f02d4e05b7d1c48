"""Quixo states as JSON data."""

from typing import Any

from tabletop_rules._support.validation import fields_of, items_of, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import InvalidStateError
from tabletop_rules.quixo.state import QuixoState, Snapshot
from tabletop_rules.quixo.tables import BLANK, Tables


def dump(state: QuixoState) -> dict[str, Any]:
    """Write a state. Counts of zero are left out."""
    counts = {"moves": state.moves, "blank_turns": state.blank_turns}
    return {"board": list(state.board), "turn": state.turn} | {k: n for k, n in counts.items() if n}


def load(tables: Tables, move_limit: int | None, data: object) -> Snapshot:
    """Read a state, which is yet to be judged."""
    fields = fields_of("A Quixo state", data, ["board", "turn"], ["moves", "blank_turns"])

    def count(key: str, most: int) -> int:
        return whole_number(key, fields.get(key, 0), 0, most, InvalidStateError)

    if move_limit is None and fields.get("moves"):
        raise InvalidStateError("The state counts moves, but this game has no move_limit.")
    cubes = _cubes(tables, fields["board"])
    turn = tables.turns[count("blank_turns", tables.first_round)][count("turn", tables.players - 1)]
    return Snapshot(cubes, turn, count("moves", move_limit or 0))


def _cubes(tables: Tables, board: object) -> int:
    grid = tables.grid
    rows = items_of("board", board, InvalidStateError)
    if len(rows) != grid.size:
        raise InvalidStateError(f"board must have {grid.size} rows, not {len(rows)}.")
    for row in rows:
        if not isinstance(row, str) or len(row) != grid.size:
            raise InvalidStateError(f"A row must be a text of {grid.size} cubes, not {brief(row)}.")
    owned = [0] * tables.players
    for cell, mark in zip(grid.reading_order, "".join(rows), strict=True):
        if mark in tables.marks:
            owned[tables.marks.index(mark)] |= 1 << cell
        elif mark != BLANK:
            known = listing(map(repr, BLANK + tables.marks))
            raise InvalidStateError(
                f"The cube on {grid.names[cell]} must be {known}, not {mark!r}."
            )
    return tables.pack(owned)
