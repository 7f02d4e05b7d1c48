"""The context objects that are passed to a rule's hooks."""

from collections.abc import Mapping
from typing import Any, final

import attrs

from tabletop_rules.core.passing import Pass
from tabletop_rules.qwixx.model.actions import Cross, Roll
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.phase import Phase
from tabletop_rules.qwixx.model.sheet import ReadOnlySheet, SheetData, read_only

_ROLL, _WHITE = Phase.ROLL, Phase.WHITE  # Aliases for speed: looking up an enum member is slow.


@final
@attrs.frozen
class Setup:
    """The argument of the hooks that are called when a game or `Sheet` is created.

    Attributes:
        layout: The sheet without any extra rows.
        players: The number of seats. 1 for a sheet that is used alone.
    """

    layout: Layout
    players: int


@attrs.frozen
class Turn:
    """One seat's situation during play, as passed to a hook.

    On a sheet that is used alone there are no dice: `phase` and `dice` are `None`.

    Attributes:
        sheet: The seat's sheet.
        seat: The seat.
        is_active: Whether it is this seat's turn.
        phase: The phase that the game is in.
        dice: The dice still in play, once they are rolled.
        shared: The values of the counters that all seats share, by name.
        players: The number of seats.
    """

    sheet: ReadOnlySheet
    seat: int
    is_active: bool
    phase: Phase | None
    dice: Roll | None
    shared: Mapping[str, int] = attrs.field(factory=dict, kw_only=True, hash=False)
    players: int = attrs.field(default=1, kw_only=True)
    _table: tuple[SheetData, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    @property
    def sheets(self) -> tuple[ReadOnlySheet, ...] | None:
        """Every seat's sheet. `None` on a score pad, and in the simultaneous white phase."""
        return None if self.phase in (_WHITE, None) else tuple(map(read_only, self._table))

    @property
    def white_sum(self) -> int | None:
        """The sum of the white dice from the roll to the end of the white phase, or else `None`."""
        is_early = self.phase is _WHITE or self.phase is _ROLL
        return sum(self.dice.white) if is_early and self.dice else None


@final
@attrs.frozen
class Crossing(Turn):
    """A `Turn`, with the cell that is being crossed.

    Attributes:
        cell: The cell.
        offered_by: The first rule to offer the cell. `None` if the base game allows it, if it is
            forced, or if the sheet is used alone.
        forced: Whether a rule made the cross, through `forces` or an effect, and not the player.
    """

    cell: Cross
    offered_by: Any
    forced: bool


@final
@attrs.frozen
class Offer(Turn):
    """A `Turn`, with the cells that the seat may cross now.

    Attributes:
        cells: Every legal cell.
        offered: The cells that are legal only because of this rule's `offers` or `reopens`.
    """

    cells: tuple[Cross, ...]
    offered: tuple[Cross, ...]


@final
@attrs.frozen
class Refusal(Turn):
    """A `Turn`, with an illegal cross and the error that is about to be raised for it.

    Attributes:
        cell: The cell.
        code: The error's code, such as `"not-rolled"`.
        message: The error's message.
    """

    cell: Cross
    code: str
    message: str


@final
@attrs.frozen
class Decision(Turn):
    """A `Turn`, with a question that the rule is asking.

    Attributes:
        question: The question.
        answer: In `after_answer`, the text of a choice, a `Cross` or `PASS`. Otherwise `None`.
    """

    question: Question
    answer: str | Cross | Pass | None


@final
@attrs.frozen
class Closing(Turn):
    """A `Turn`, with a row that has closed.

    Attributes:
        row: The row, counting from 0 at the top.
    """

    row: int
