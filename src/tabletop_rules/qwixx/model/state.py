"""A position of Qwixx."""

import operator
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, final

import attrs

from tabletop_rules.core.events import Event
from tabletop_rules.core.protocols import Chance, Outcome
from tabletop_rules.qwixx.model.actions import Roll
from tabletop_rules.qwixx.model.formats import Formats
from tabletop_rules.qwixx.model.phase import PHASE_OF, Phase, Stage
from tabletop_rules.qwixx.model.printed import CellSet, RowSet, rows_in
from tabletop_rules.qwixx.model.sheet import Sheet, sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData

_new = object.__new__


@attrs.define(unsafe_hash=True)
class QwixxPosition:
    """The fields behind a `QwixxState`. Only a fresh `copy` is ever changed."""

    rulebook: Any = attrs.field(eq=False)  # Whose position it is. The engine defines its type.
    sheets: tuple[SheetData, ...]
    active: int
    stage: Stage
    waiting: tuple[int | Chance, ...] = ()
    dice: Roll | None = None
    active_crossed: bool = False
    closed_rows: RowSet = 0
    shared: tuple[int, ...] = ()  # The values of the counters that all seats share.
    rules_ending: str | None = None  # The reason of a rule that has made this turn the last.
    # These follow from the fields above.
    locked_rows: RowSet = attrs.field(default=0, eq=False)  # Closed, or locked and yet to close.
    rolled: CellSet = attrs.field(default=0, eq=False)  # The cells that the dice give now.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    # An actor and what it may do, so that rules are asked once. A copy starts without it.
    known_offer: tuple[int | Chance, Any] | None = attrs.field(default=None, eq=False, init=False)
    # Where to note events, if somebody asked for them. A copy starts without it.
    log: list[Event] | None = attrs.field(default=None, eq=False, init=False)

    def copy(self) -> "QwixxPosition":
        """Return a copy to change."""
        # Field by field, which is quicker than the constructor.
        copy = _new(QwixxPosition)
        copy.rulebook = self.rulebook
        copy.sheets = self.sheets
        copy.active = self.active
        copy.stage = self.stage
        copy.waiting = self.waiting
        copy.dice = self.dice
        copy.active_crossed = self.active_crossed
        copy.closed_rows = self.closed_rows
        copy.shared = self.shared
        copy.rules_ending = self.rules_ending
        copy.locked_rows = self.locked_rows
        copy.rolled = self.rolled
        copy.outcome = self.outcome
        copy.known_offer = copy.log = None
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        return QwixxPosition, tuple(
            getattr(self, f.name) for f in attrs.fields(QwixxPosition) if f.init
        )

    def first_seat_with_effects(self) -> int | None:
        """Return the first seat, from the active one on, whose queue of effects is not empty."""
        order: tuple[int, ...] = self.rulebook.answering_order[self.active]
        for seat in order:
            if self.sheets[seat].pending:
                return seat
        return None

    def shared_by_name(self) -> Mapping[str, int]:
        """Return the values of the shared counters."""
        names = (counter.name for counter in self.rulebook.shared_counters)
        return MappingProxyType(dict(zip(names, self.shared, strict=True)))

    def sheet_to_change(self, seat: int) -> SheetData:
        """Put a copy in the place of a seat's sheet, which other states share, and return it."""
        sheets = list(self.sheets)
        sheet = sheets[seat] = sheets[seat].copy()
        self.sheets = tuple(sheets)
        return sheet


@final
@attrs.frozen(init=False, repr=False)
class QwixxState:
    """A position of Qwixx. Get one from `initial_state`, `apply` or `load_state`."""

    __match_args__ = ("sheets", "active", "phase", "dice", "active_crossed")

    _position: QwixxPosition

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Each seat's sheet."""
        return tuple(map(sheet_of, self._position.sheets))

    @property
    def active(self) -> int:
        """The seat whose turn it is, or in a finished game was."""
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
        return Formats.installed.position_svg(self._position)

    def __deepcopy__(self, memo: object) -> "QwixxState":
        return self

    def __repr__(self) -> str:
        dice = f", dice='{self.dice}'" if self.dice else ""
        return (
            f"QwixxState(active={self.active}, phase='{self.phase}'{dice}, "
            f"waiting={self._position.waiting}, active_crossed={self.active_crossed}, "
            f"closed_rows={self.closed_rows}, sheets={self.sheets})"
        )


def state_of(position: QwixxPosition) -> QwixxState:
    """Wrap a position in a `QwixxState`. A frozen class's `__init__` would be slower."""
    state = QwixxState()
    _set_position(state, position)
    return state


_set_position = vars(QwixxState)["_position"].__set__

position_of: Callable[[QwixxState], QwixxPosition] = operator.attrgetter("_position")
"""Returns the `QwixxPosition` inside a state. Only this package may use it."""
