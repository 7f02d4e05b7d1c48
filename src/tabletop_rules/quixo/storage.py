"""Quixo states as JSON data."""

from collections.abc import Sequence
from typing import Any

from tabletop_rules._support.validation import fields_of, items_of, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.errors import InvalidStateError
from tabletop_rules.quixo.history import History, Seen, history_of
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in
from tabletop_rules.quixo.tables import BLANK, Tables


def dump(state: QuixoState) -> dict[str, Any]:
    """Write a state. Counts of zero and an empty history are left out."""
    history = [
        {"board": list(tables_in(state).board(cubes)), "turn": seat}
        for cubes, seat in snapshot_of(state).history or ()
    ]
    optional = {"moves": state.moves, "blank_turns": state.blank_turns, "history": history}
    present = {key: value for key, value in optional.items() if value}
    return {"board": list(state.board), "turn": state.turn} | present


def load(
    tables: Tables, move_limit: int | None, data: object, more_keys: Sequence[str]
) -> Snapshot:
    """Read a state, which is yet to be judged. `more_keys` are allowed, and left to the caller."""
    optional = ["moves", "blank_turns", "history", *more_keys]
    fields = fields_of("A Quixo state", data, ["board", "turn"], optional)

    def count(key: str, most: int) -> int:
        return whole_number(key, fields.get(key, 0), 0, most, InvalidStateError)

    if move_limit is None and fields.get("moves"):
        raise InvalidStateError("The state counts moves, but this game has no move_limit.")
    cubes = read_board(tables, fields["board"])
    turn = tables.turns[count("blank_turns", tables.first_round)][count("turn", tables.players - 1)]
    history = _history(tables, cubes, fields.get("history", ()))
    if history and turn.blank_turns:
        raise InvalidStateError("A state has no history during the first round of blanks.")
    return Snapshot(cubes, turn, count("moves", move_limit or 0), history)


def _history(tables: Tables, cubes_now: int, data: object) -> History | None:
    positions = []
    for index, item in enumerate(items_of("history", data, InvalidStateError)):
        try:
            positions.append(_earlier_position(tables, cubes_now, item))
        except InvalidStateError as error:
            raise InvalidStateError(f"history[{index}]: {error}") from None
    return history_of(positions)


def _earlier_position(tables: Tables, cubes_now: int, data: object) -> Seen:
    fields = fields_of("A position", data, ["board", "turn"])
    cubes = read_board(tables, fields["board"])
    if tables.symbol_counts(cubes) != tables.symbol_counts(cubes_now):
        raise InvalidStateError(
            "board must have as many cubes of each symbol as the state's, because a history "
            "starts afresh when a blank is taken."
        )
    return cubes, whole_number("turn", fields["turn"], 0, tables.players - 1, InvalidStateError)


def read_board(tables: Tables, board: object) -> int:
    """Read the rows of a board."""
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
