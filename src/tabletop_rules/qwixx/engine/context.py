"""Telling a rule about a position."""

from collections.abc import Callable
from typing import Any, TypeVar

from tabletop_rules.qwixx.model.phase import PHASE_OF
from tabletop_rules.qwixx.model.sheet import sheet_of
from tabletop_rules.qwixx.model.state import Position
from tabletop_rules.qwixx.rules.contexts import Turn

T = TypeVar("T", bound=Turn)


def context(kind: Callable[..., T], position: Position, seat: int, *own_fields: Any) -> T:
    """Return a `Turn`, or one of its subclasses with the fields that it adds."""
    sheet = sheet_of(position.sheets[seat])
    is_active, phase = seat == position.active, PHASE_OF[position.stage]
    shared = position.shared_by_name() if position.shared else {}
    return kind(sheet, seat, is_active, phase, position.dice, *own_fields, shared=shared)
