"""The effects that a rule's hooks can yield. They are plain data, so states can store them."""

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

    Nothing happens if it is crossed or struck out, or is a lock cell whose row cannot be locked.

    Attributes:
        cell: A `Cross` or its text.
        own: Whether it counts as the active player's own cross, and so spares the penalty.
    """

    cell: Cross | str
    own: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class CrossNext:
    """Cross the leftmost cell of a row that is still open when this effect is carried out.

    Nothing happens if the row is closed, or the cell is a lock cell and the row cannot be locked.

    Attributes:
        row: The row's number, name or letter.
        own: Whether it counts as the active player's own cross, and so spares the penalty.
    """

    row: int | str
    own: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class CrossAgain:
    """Put a second cross in one of the `double_cells`, if the cell has exactly one cross.

    Attributes:
        cell: A `Cross` or its text.
    """

    cell: Cross | str


@final
@attrs.frozen
class SetCounter:
    """Set a counter. A value outside the counter's range raises `PluginError`.

    Attributes:
        name: The counter's name.
        value: Its new value.
    """

    name: str
    value: int


@final
@attrs.frozen
class AddToCounter:
    """Add to a counter. The result is clamped between 0 and the counter's maximum.

    Attributes:
        name: The counter's name.
        amount: What to add. May be negative.
    """

    name: str
    amount: int = 1


@final
@attrs.frozen
class StrikeOut:
    """Block a cell, so that no roll or rule can ever cross it. A crossed cell is not affected.

    Attributes:
        cell: A `Cross` or its text.
    """

    cell: Cross | str


@final
@attrs.frozen
class TakePenalty:
    """Fill a penalty box, if any is empty. Filling the last box ends the game after this turn."""


@final
@attrs.frozen
class Ask:
    """Ask the seat a question declared in `questions`. Later effects wait for the answer.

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
    """Roll some dice again. `CHANCE` then plays a full `Roll`, with the other dice unchanged.

    Attributes:
        dice: The names of the dice to roll, as in `TurnDie`.
    """

    dice: Sequence[str] = attrs.field(converter=_hashable)


@final
@attrs.frozen
class ColorPhase:
    """Give the seat an extra color phase, in which the dice and `offers` apply as usual."""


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
    """Say who wins when the game ends, whatever the scores. A later `NameWinners` replaces this.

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
"""Any effect that a `TurnRule` hook can yield."""
