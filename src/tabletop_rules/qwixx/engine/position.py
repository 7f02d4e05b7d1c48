"""The engine's mutable form of a Qwixx state, and the function that builds hooks' contexts."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Final, TypeVar

import attrs

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules.core.events import Event
from tabletop_rules.core.protocols import CHANCE, Chance, Outcome
from tabletop_rules.qwixx.engine.rulebook import Rulebook, Seat
from tabletop_rules.qwixx.model.actions import Roll
from tabletop_rules.qwixx.model.phase import PHASE_OF, Stage
from tabletop_rules.qwixx.model.printed import CellSet, RowSet
from tabletop_rules.qwixx.model.sheet import SheetData, read_only
from tabletop_rules.qwixx.rules.contexts import Closing, Crossing, Decision, Offer, Refusal, Turn

T = TypeVar("T", bound=Turn)

_new = object.__new__
_MAKE: Final[Mapping[type, Callable[..., Any]]] = {
    kind: quick_constructor(kind) for kind in (Turn, Crossing, Offer, Refusal, Decision, Closing)
}


@attrs.define(unsafe_hash=True)
class QwixxPosition:
    """The data inside a `QwixxState`. Positions are shared, so mutate only a fresh `copy()`."""

    rulebook: Rulebook = attrs.field(eq=False)
    sheets: tuple[SheetData, ...]
    active: int
    stage: Stage
    waiting: tuple[int | Chance, ...] = ()
    dice: Roll | None = None
    active_crossed: bool = False
    closed_rows: RowSet = 0
    shared: tuple[int, ...] = ()  # The values of the counters that all seats share.
    rules_ending: str | None = None  # The reason of the first EndGame effect, if there was one.
    named_winners: tuple[int, ...] | None = None
    # Derived from the fields above, so they are left out of comparisons.
    locked_rows: RowSet = attrs.field(default=0, eq=False)  # Closed, or locked and yet to close.
    rolled: CellSet = attrs.field(default=0, eq=False)  # The cells that match the dice now.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    # A cache of (actor, its legal actions), to avoid calling hooks twice. `copy` resets it.
    known_offer: tuple[int | Chance, Any] | None = attrs.field(default=None, eq=False, init=False)
    # The list that events are appended to, if the caller wants them. `copy` resets it.
    log: list[Event] | None = attrs.field(default=None, eq=False, init=False)

    def copy(self) -> "QwixxPosition":
        """Return a shallow copy that is safe to mutate. Change sheets through `sheet_to_change`."""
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
        copy.named_winners = self.named_winners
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
        for seat in self.rulebook.answering_order[self.active]:
            if self.sheets[seat].pending:
                return seat
        return None

    def shared_by_name(self) -> Mapping[str, int]:
        """Return the values of the shared counters."""
        names = (counter.name for counter in self.rulebook.shared_counters)
        return MappingProxyType(dict(zip(names, self.shared, strict=True)))

    def sheet_to_change(self, seat: int) -> SheetData:
        """Replace a seat's sheet, which other positions may share, with a copy. Return the copy."""
        sheets = list(self.sheets)
        sheet = sheets[seat] = sheets[seat].copy()
        self.sheets = tuple(sheets)
        return sheet


def first_position(book: Rulebook, active: int) -> QwixxPosition:
    """Return the position before a game's first roll."""
    sheets = tuple(Seat(book, seat).blank_sheet() for seat in range(book.players))
    return QwixxPosition(
        book, sheets, active, Stage.ROLL, waiting=(CHANCE,), shared=book.shared_at_start
    )


def context(kind: type[T], position: QwixxPosition, seat: int, *own_fields: Any) -> T:
    """Build a hook's argument: a `Turn`, or a subclass whose extra fields are `own_fields`."""
    made: T = _MAKE[kind](
        read_only(position.sheets[seat]),
        seat,
        seat == position.active,
        PHASE_OF[position.stage],
        position.dice,
        position.shared_by_name() if position.shared else {},
        len(position.sheets),
        position.sheets,
        *own_fields,
    )
    return made
