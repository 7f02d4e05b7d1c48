"""The effects that a rule of either game may give."""

from collections.abc import Mapping
from typing import Any, final

import attrs


@final
@attrs.frozen
class SetCounter:
    """Give a counter a new value. One out of its range raises `PluginError`.

    Attributes:
        name: The counter's name.
        value: Its new value.
    """

    name: str
    value: int


@final
@attrs.frozen
class AddToCounter:
    """Add to a counter, which stops at 0 and at its maximum.

    Attributes:
        name: The counter's name.
        amount: What to add. May be negative.
    """

    name: str
    amount: int = 1


@final
@attrs.frozen
class Announce:
    """Add an `Event` of the rule's own for the seat, at once. It changes nothing in the game.

    Attributes:
        kind: The event's kind, which must not be one of the game's own.
        sentence: What it says, with `{seat}` for the seat's name.
        data: Its facts, as JSON data.
    """

    kind: str
    sentence: str
    data: Mapping[str, Any] | None = attrs.field(default=None, hash=False)
