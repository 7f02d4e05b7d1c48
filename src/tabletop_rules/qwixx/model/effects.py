"""What a rule can make happen. Effects are data, so those still to come are part of a state."""

from typing import TypeAlias, final

import attrs

from tabletop_rules.qwixx.model.actions import Cross


@final
@attrs.frozen
class Force:
    """Cross a cell, even one that was skipped or lies in a closed row.

    Nothing happens if it is already crossed, or is a lock cell that cannot lock.

    Attributes:
        cell: A `Cross` or its text.
    """

    cell: Cross | str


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


Effect: TypeAlias = Force | SetCounter
"""Anything that a rule can make happen."""
