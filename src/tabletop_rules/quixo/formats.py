"""Quixo's actions and states as text, as JSON data and as numbers."""

import re
from collections.abc import Sequence
from typing import Any, Final

from tabletop_rules._support.text import normalized_text
from tabletop_rules._support.validation import fields_of, items_of, seats_starting_at, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.errors import IllegalActionError, InvalidStateError, NotationError
from tabletop_rules.quixo.actions import Move, QuixoAction, text_of
from tabletop_rules.quixo.snapshot import History, PositionKey, Snapshot, history_of
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in
from tabletop_rules.quixo.tables import BLANK, Tables

_SEPARATOR = r"(?:[-\u2010-\u2015\u2212]>?|[>,\u2192])"
_MOVE = re.compile(rf"([a-z][0-9]+) ?{_SEPARATOR}? ?([a-z][0-9]+)( ?:? ?partner)?")


def parse(tables: Tables, text: str) -> QuixoAction:
    """Parse `text` as a `Move` or `PASS`, or raise `NotationError`."""
    words = normalized_text(text)
    if words == "pass":
        return PASS
    last = tables.grid.names[-1]
    match = _MOVE.fullmatch(words)
    if not match:
        raise NotationError(
            f"{brief(text)} is not a Quixo move; write the cell to take and the cell to push it "
            f"in at, as in a1-{last[0]}1.",
            details={"text": text, "examples": [f"a1-{last[0]}1"]},
        )
    take, put, partner = match.groups()
    for cell in (take, put):
        if cell not in tables.grid.cells:
            raise NotationError(
                f"The board has no cell {cell}; it runs from a1 to {last}.",
                code="unknown-cell",
                details={"cell": cell, "last": last},
            )
    if partner and not tables.has_partners:
        raise NotationError(
            f"This game has no partners; write {take}-{put}.",
            code="no-partners",
            details={"examples": [f"{take}-{put}"]},
        )
    return Move(take, put, partner is not None)


def dump(state: QuixoState) -> dict[str, Any]:
    """Return a state as JSON data. Counts of zero and an empty history are left out."""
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
    """Convert JSON data to a snapshot, without computing its outcome.

    The data may also have the keys in `more_keys`, which the caller must read itself.
    """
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


def _earlier_position(tables: Tables, cubes_now: int, data: object) -> PositionKey:
    fields = fields_of("A position", data, ["board", "turn"])
    cubes = read_board(tables, fields["board"])
    if tables.symbol_counts(cubes) != tables.symbol_counts(cubes_now):
        raise InvalidStateError(
            "board must have as many cubes of each symbol as the state's, because a history "
            "starts afresh when a blank is taken."
        )
    return cubes, whole_number("turn", fields["turn"], 0, tables.players - 1, InvalidStateError)


def read_board(tables: Tables, board: object) -> int:
    """Convert a list of text rows to the integer `cubes`, or raise `InvalidStateError`."""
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


_BITS: Final = tuple(tuple(float(byte >> bit & 1) for bit in range(8)) for byte in range(256))


def action_id(tables: Tables, action: QuixoAction) -> int:
    """Return an action's id."""
    text = text_of(action) if type(action) is Move else "pass" if type(action) is Pass else ""
    found = tables.action_ids.get(text)
    if found is None:
        message = f"{brief(action)} is never legal in this game, so it has no id."
        raise IllegalActionError("not-an-action", message, {"value": brief(action)})
    return found


def observe(
    snapshot: Snapshot, seat: int, move_limit: int | None, repetitions: int | None
) -> list[float]:
    """Encode a snapshot as numbers from 0 to 1, with the cubes of `seat` first."""
    turn = snapshot.turn
    tables = turn.tables
    area = tables.grid.area
    owned = tables.unpack(snapshot.cubes)
    seats = seats_starting_at(seat, tables.players)
    values: list[float] = []
    for other in seats:
        plane: tuple[float, ...] = ()
        for byte in owned[other].to_bytes((area + 7) // 8, "little"):
            plane += _BITS[byte]
        values += plane[:area]
    values += [float(other == turn.seat) for other in seats]
    values.append(turn.blank_turns / tables.players)
    values.append(snapshot.moves / move_limit if move_limit else 0.0)
    if repetitions is not None:
        values.append(snapshot.earlier_occurrences() / (repetitions - 1))
    return values
