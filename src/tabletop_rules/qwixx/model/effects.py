"""What a rule can make happen. Effects are data, so those still to come are part of a state."""

from collections.abc import Sequence
from typing import Any, TypeAlias, final

import attrs

from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.rule_parts.values import Announce


def _hashable(items: Sequence[Any]) -> Sequence[Any]:
    return tuple(items) if type(items) is list else items


@final
@attrs.frozen
class Force:
    """Cross a cell, even one that was skipped or lies in a closed row.

    Nothing happens if it is crossed or struck out, or is a lock cell that cannot lock.

    Attributes:
        cell: A `Cross` or its text.
        own: Whether it counts as the active player's own cross, and so spares the penalty.
    """

    cell: Cross | str
    own: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class CrossNext:
    """Cross the cell just right of a row's crosses, as they are when this effect takes place.

    The cross is lost if the row is closed, or if that is a lock cell that cannot lock.

    Attributes:
        row: The row's number, name or letter.
        own: Whether it counts as the active player's own cross, and so spares the penalty.
    """

    row: int | str
    own: bool = attrs.field(default=False, kw_only=True)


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
class StrikeOut:
    """Lose a cell for good: no roll or rule can cross it. Nothing happens if it is crossed.

    Attributes:
        cell: A `Cross` or its text.
    """

    cell: Cross | str


@final
@attrs.frozen
class TakePenalty:
    """Fill a penalty box, if one is left. Filling the last makes this turn the last."""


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
class SkipColorPhase:
    """Leave out this turn's color phase and `after_color`, unless that phase has begun.

    An active player who has not crossed still takes a penalty.
    """


@final
@attrs.frozen
class ToSeat:
    """Give an effect to any seat. In the white phase it waits until everyone has answered.

    Attributes:
        seat: Who gets it.
        effect: Any effect but `ToSeat` and `Announce`. It must fit that seat's sheet.
    """

    seat: int
    effect: "Effect"


@final
@attrs.frozen
class NameWinners:
    """Say who wins when the game ends, whatever the scores. The latest such effect stands.

    Attributes:
        seats: The winners. With none, the game is a draw.
    """

    seats: Sequence[int] = attrs.field(converter=_hashable)


@final
@attrs.frozen
class EndGame:
    """Make this turn the last. The game's `ending` says whether the rest of it is played.

    Attributes:
        reason: The outcome's reason.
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
    | SkipColorPhase
    | StrikeOut
    | TakePenalty
    | ToSeat
    | NameWinners
    | EndGame
    | Announce
)
"""Anything that a rule can make happen."""
