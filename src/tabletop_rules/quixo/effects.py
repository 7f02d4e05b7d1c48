"""What a rule of Quixo can declare, and make happen."""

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
    """Room for a `Board` that a rule remembers, for each seat or once for all. It starts as `None`.

    Attributes:
        name: Its key in `turn.memories` and in stored states. No counter may have it too.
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
    """Turn the cube on any cell to a seat's symbol, or blank. A line that this makes counts.

    Attributes:
        cell: Its name, such as `"c3"`.
        seat: Its new owner, or `None` for a blank.
    """

    cell: str
    seat: int | None


@final
@attrs.frozen
class NextSeat:
    """Say who moves next. Play goes on round the table from there.

    Attributes:
        seat: Any seat, the one that has just played too.
    """

    seat: int


def _items(items: Iterable[Any]) -> Collection[Any]:
    # Anything else is left for the game to refuse, which can name the rule.
    return tuple(items) if isinstance(items, Iterable) and not isinstance(items, str) else items


@final
@attrs.frozen
class EndGame:
    """End the game with this play, whatever lines it makes. The first such effect stands.

    Attributes:
        reason: The outcome's reason.
        winners: The winning seats, whose partners win too. With none, or all, it is a draw.
        cells: The cells that pictures mark.
    """

    reason: str
    winners: Collection[int] = attrs.field(converter=_items)
    cells: Collection[str] = attrs.field(default=(), converter=_items)


Effect: TypeAlias = SetCube | NextSeat | EndGame | Announce
"""Anything that a rule of Quixo can make happen."""
