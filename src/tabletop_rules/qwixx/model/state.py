"""A position of Qwixx."""

from typing import final

import attrs

from tabletop_rules.core.protocols import Chance, Outcome
from tabletop_rules.qwixx.model.actions import Roll
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.sheet import Sheet, rows_in
from tabletop_rules.qwixx.rules.rule import Turn


@final
@attrs.frozen(repr=False)
class QwixxState:
    """A position of Qwixx. Get one from `initial_state`, `apply` or `load_state`.

    Attributes:
        sheets: Each seat's sheet.
        active: The seat whose turn it is, or in a finished game was.
        phase: The part of the turn that the game is in.
        dice: The dice still in play, in the white and color phases. Otherwise `None`.
        active_crossed: Whether the active player has crossed a cell this turn, and so is safe
            from a penalty.
    """

    sheets: tuple[Sheet, ...]
    active: int
    phase: Phase
    dice: Roll | None
    active_crossed: bool
    _waiting: tuple[int | Chance, ...]
    _closed: int
    _reach: int = attrs.field(eq=False)  # The cells that the dice give in this phase.
    _outcome: Outcome | None = attrs.field(eq=False)

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows that are closed to everyone, in order.

        A row locked in the white phase joins them once every seat has answered.
        """
        return rows_in(self._closed)

    def _turn_of(self, seat: int) -> Turn:
        return Turn(self.sheets[seat], seat, seat == self.active, self.phase, self.dice)

    def __repr__(self) -> str:
        dice = f", dice='{self.dice}'" if self.dice else ""
        return (
            f"QwixxState(active={self.active}, phase='{self.phase}'{dice}, "
            f"waiting={self._waiting}, active_crossed={self.active_crossed}, "
            f"closed_rows={self.closed_rows}, sheets={self.sheets})"
        )
