"""`Memory`, which a Quixo rule can declare, and the effects that its hooks can return."""

from collections.abc import Collection, Iterable
from typing import Any, TypeAlias, final

import attrs

from tabletop_rules._support.validation import true_or_false
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError
from tabletop_rules.rule_parts.values import Announce


@final
@attrs.frozen
class Memory:
    """Declares a stored `Board` or cell name, for each seat or for all. It starts as `None`.

    Attributes:
        name: Its key in `turn.memories` and stored states. Unique among counters and memories.
        shared: Whether all seats share it.
    """

    name: str
    shared: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise OptionError(f"A memory's name is text, not {brief(self.name)}.")
        true_or_false("shared", self.shared)


@final
@attrs.frozen
class SetCube:
    """An effect that gives any cube to a seat, or makes it blank. It can complete a winning line.

    Attributes:
        cell: The cube's cell, such as `"c3"`.
        seat: The cube's new owner, or `None` for a blank.
    """

    cell: str
    seat: int | None


@final
@attrs.frozen
class NextSeat:
    """An effect that sets who moves next. The normal turn order continues from that seat.

    Attributes:
        seat: Any seat, including the seat that has just played.
    """

    seat: int


def _items(items: Iterable[Any]) -> Collection[Any]:
    # Let a bad value through. The engine rejects it later, with an error that names the rule.
    return tuple(items) if isinstance(items, Iterable) and not isinstance(items, str) else items


@final
@attrs.frozen
class EndGame:
    """An effect that ends the game, regardless of any lines. Only the first `EndGame` counts.

    Attributes:
        reason: The `reason` of the game's `Outcome`, such as `"corner"`.
        winners: The winning seats. Their partners win too. If no seat or all win, it is a draw.
        cells: The cells to highlight in pictures.
    """

    reason: str
    winners: Collection[int] = attrs.field(converter=_items)
    cells: Collection[str] = attrs.field(default=(), converter=_items)


Effect: TypeAlias = SetCube | NextSeat | EndGame | Announce
"""Any effect that a Quixo rule's `after_choice` or `after_turn` hook can return."""
