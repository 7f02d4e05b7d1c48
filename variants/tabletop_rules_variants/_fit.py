"""Validation of options and layouts, shared by several variants."""

from collections.abc import Collection
from typing import Any, TypeVar

from tabletop_rules import OptionError
from tabletop_rules.authoring import brief
from tabletop_rules.qwixx import CLASSIC, COLORS, Setup

T = TypeVar("T")

# The choices of an option that names cells. A cell that locks its row cannot be named.
CELLS = {
    str(cell): f"{COLORS[cell.color]} {cell.number}" for row in CLASSIC.cells for cell in row[:-1]
}


def require_four_rows(what: str, setup: Setup) -> None:
    """Raise `OptionError` unless the layout has four rows. `what` names the rule in the error."""
    if len(setup.layout.rows) != len(COLORS):
        raise OptionError(f"{what} needs a red, a yellow, a green and a blue row.")


def one_for_each_seat(
    name: str, value: Any, choices: Collection[str | None], players: int
) -> list[Any]:
    """Validate an option that assigns one of `choices` to each seat, and return it as a list.

    If `value` is `None`, the seats get the choices in rotation.
    """
    if value is None:
        dealt = [choice for choice in choices if choice is not None]
        return [dealt[seat % len(dealt)] for seat in range(players)]
    if not isinstance(value, list | tuple) or len(value) != players:
        raise OptionError(
            f"{name} must be a list with an entry for each of {players} seats, not {brief(value)}."
        )
    for entry in value:
        if entry not in [*choices]:
            known = ", ".join(map(repr, choices))
            raise OptionError(f"Each of {name} is one of {known}, not {brief(entry)}.")
    return list(value)


def pairs_of(kind: type[T], name: str, value: Any, example: str) -> tuple[tuple[T, T], ...]:
    """Return `value` as a tuple of pairs. Raise `OptionError` unless it holds pairs of `kind`."""
    if not isinstance(value, list | tuple) or not all(
        isinstance(pair, list | tuple) and [type(item) for item in pair] == [kind, kind]
        for pair in value
    ):
        raise OptionError(f"{name} must be a list of pairs, as in {example}, not {brief(value)}.")
    return tuple((first, second) for first, second in value)
