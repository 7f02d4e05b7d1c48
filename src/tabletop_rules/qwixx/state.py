"""`QwixxState`, the public, immutable wrapper around the engine's position."""

import operator
from collections.abc import Callable, Mapping
from typing import final

import attrs

from tabletop_rules._support.text import seat_names
from tabletop_rules.qwixx.drawing import svg
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.model.actions import Roll
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase
from tabletop_rules.qwixx.model.printed import rows_in
from tabletop_rules.qwixx.score_pad import Sheet, sheet_of
from tabletop_rules.qwixx.views import spectator_view


@final
@attrs.frozen(init=False, repr=False)
class QwixxState:
    """A position of Qwixx. Get one from `initial_state`, `apply` or `load_state`."""

    _position: QwixxPosition

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Each seat's sheet."""
        return tuple(map(sheet_of, self._position.sheets))

    @property
    def active(self) -> int:
        """The seat whose turn it is. In a finished game, the seat that had the last turn."""
        return self._position.active

    @property
    def phase(self) -> Phase:
        """The part of the turn that the game is in."""
        phase = PHASE_OF[self._position.stage]
        assert phase is not None
        return phase

    @property
    def dice(self) -> Roll | None:
        """The dice still in play, from the roll to the end of the turn. Otherwise `None`."""
        return self._position.dice

    @property
    def active_crossed(self) -> bool:
        """Whether the active player has crossed a cell this turn, and so is safe from a penalty."""
        return self._position.active_crossed

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows that are closed to everyone, in order.

        A row locked in the white phase joins them once every seat has answered.
        """
        return rows_in(self._position.closed_rows)

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the rules' shared counters, by name. Read-only."""
        return self._position.shared_by_name()

    def _repr_svg_(self) -> str:
        return picture_of(self)

    def __deepcopy__(self, memo: object) -> "QwixxState":
        return self

    def __repr__(self) -> str:
        dice = f", dice='{self.dice}'" if self.dice else ""
        return (
            f"QwixxState(active={self.active}, phase='{self.phase}'{dice}, "
            f"waiting={self._position.waiting}, active_crossed={self.active_crossed}, "
            f"closed_rows={self.closed_rows}, sheets={self.sheets})"
        )


def picture_of(state: QwixxState) -> str:
    """Draw a state as SVG, without its game."""
    position = position_of(state)
    return svg.draw(spectator_view(position), seat_names(None, len(position.sheets)))


def state_of(position: QwixxPosition) -> QwixxState:
    """Wrap a position in a `QwixxState`. A frozen class's `__init__` would be slower."""
    state = QwixxState()
    _set_position(state, position)
    return state


_set_position = vars(QwixxState)["_position"].__set__

position_of: Callable[[QwixxState], QwixxPosition] = operator.attrgetter("_position")
"""Returns the `QwixxPosition` inside a state. Only this package may use it."""
