"""A position of Quixo with rules."""

import operator
from collections.abc import Callable, Mapping
from typing import final

import attrs

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules.quixo.rules.effects import EndGame
from tabletop_rules.quixo.rules.memory import Slots, Values
from tabletop_rules.quixo.state import QuixoState


@final
@attrs.frozen(repr=False)
class VariantState:
    """A position of a `QuixoVariant`. It has the members of a `QuixoState`, and what rules keep.

    Attributes:
        position: The board and the seat to move.
        ending: The effect with which a rule has ended the game, if one has.
    """

    position: QuixoState
    ending: EndGame | None
    _values: Values
    _slots: Slots = attrs.field(eq=False)

    @property
    def turn(self) -> int:
        """The seat to move. In a finished game, the seat after the last mover."""
        return self.position.turn

    @property
    def board(self) -> tuple[str, ...]:
        """The rows, top first."""
        return self.position.board

    @property
    def bitboards(self) -> tuple[int, ...]:
        """Each seat's cubes as a number."""
        return self.position.bitboards

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each row, column or diagonal that shows one symbol."""
        return self.position.lines

    @property
    def moves(self) -> int:
        """The actions so far. Always 0 in a game without a `move_limit`."""
        return self.position.moves

    @property
    def blank_turns(self) -> int:
        """The turns that are left of a first round in which only blanks may be taken."""
        return self.position.blank_turns

    @property
    def counters(self) -> tuple[Mapping[str, int], ...]:
        """For each seat, the values of its own counters by name."""
        slots = self._slots
        return tuple(
            slots.read(self._values, n, slots.own_counters) for n in range(len(slots.places))
        )

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the counters that all seats share, by name."""
        return self._slots.read(self._values, 0, self._slots.shared_counters)

    def owner(self, cell: str) -> int | None:
        """Return the seat whose cube is on a cell such as `"a1"`, or `None` for a blank."""
        return self.position.owner(cell)

    def __repr__(self) -> str:
        rest = {"counters": any(self.counters) and self.counters, "shared": self.shared}
        shown = "".join(f", {name}={value}" for name, value in rest.items() if value)
        return f"VariantState(board={self.board}, turn={self.turn}{shown})"


variant_state: Callable[[QuixoState, EndGame | None, Values, Slots], VariantState]
variant_state = quick_constructor(VariantState)

values_of: Callable[[VariantState], Values] = operator.attrgetter("_values")
slots_of: Callable[[VariantState], Slots] = operator.attrgetter("_slots")
