"""What a rule can make happen. Effects are data, so those still to come are part of a state."""

from collections.abc import Sequence
from typing import TypeAlias, final

import attrs

from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.rule_parts.effects import AddToCounter, Announce, SetCounter


def _hashable(names: Sequence[str]) -> Sequence[str]:
    return tuple(names) if type(names) is list else names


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
class CrossNext:
    """Cross the cell just right of a row's crosses, as they are when this effect takes place.

    The cross is lost if the row is closed, or if that is a lock cell that cannot lock.

    Attributes:
        row: The row's number, name or letter.
    """

    row: int | str


@final
@attrs.frozen
class CrossAgain:
    """Put a second cross in one of the `double_cells`. Nothing happens unless it has just one.

    Attributes:
        cell: A `Cross` or its text.
    """

    cell: Cross | str


@final
@attrs.frozen
class Ask:
    """Have the seat answer one of its rules' `questions`. Its later effects wait for that.

    In the white phase, the other seats go on answering meanwhile.

    Attributes:
        question: The question's name.
    """

    question: str


@final
@attrs.frozen
class TurnDie:
    """Make a die show another face, for everyone. A die that is out of play stays out.

    Attributes:
        die: `"white1"`, `"white2"`, `"red"`, `"yellow"`, `"green"` or `"blue"`.
        face: The new face.
    """

    die: str
    face: int


@final
@attrs.frozen
class Reroll:
    """Have some dice rolled again. `CHANCE` plays a whole `Roll` in which the rest are unchanged.

    Attributes:
        dice: Their names, as for `TurnDie`.
    """

    dice: Sequence[str] = attrs.field(converter=_hashable)


@final
@attrs.frozen
class ColorPhase:
    """Give the seat a further color phase, with all that the dice and the rules offer in one."""


@final
@attrs.frozen
class EndGame:
    """Make this turn the last. The game's `ending` says whether the rest of it is played.

    Attributes:
        reason: The outcome's reason. The top score wins.
    """

    reason: str


Effect: TypeAlias = (
    Force
    | CrossNext
    | CrossAgain
    | SetCounter
    | AddToCounter
    | Ask
    | TurnDie
    | Reroll
    | ColorPhase
    | EndGame
    | Announce
)
"""Anything that a rule can make happen."""
