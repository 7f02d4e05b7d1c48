"""Quixo's actions and states as numbers."""

from typing import Final

from tabletop_rules._support.validation import seats_starting_at
from tabletop_rules._support.wording import brief
from tabletop_rules.core.passing import Pass
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo.actions import Move, QuixoAction, text_of
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.tables import Tables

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
    """Return a state as one seat sees it, with that seat's cubes first."""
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
