"""Telling a rule about a position."""

from collections.abc import Callable, Mapping
from typing import Any, Final, TypeVar

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.model.phase import PHASE_OF
from tabletop_rules.qwixx.model.sheet import read_only
from tabletop_rules.qwixx.rules.contexts import Closing, Crossing, Decision, Refusal, Turn

T = TypeVar("T", bound=Turn)

_MAKE: Final[Mapping[type, Callable[..., Any]]] = {
    kind: quick_constructor(kind) for kind in (Turn, Crossing, Refusal, Decision, Closing)
}


def context(kind: type[T], position: QwixxPosition, seat: int, *own_fields: Any) -> T:
    """Return a `Turn`, or one of its subclasses with the fields that it adds."""
    made: T = _MAKE[kind](
        read_only(position.sheets[seat]),
        seat,
        seat == position.active,
        PHASE_OF[position.stage],
        position.dice,
        position.shared_by_name() if position.shared else {},
        len(position.sheets),
        position.sheets,
        *own_fields,
    )
    return made
