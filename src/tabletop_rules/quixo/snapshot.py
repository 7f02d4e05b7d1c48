"""What a state holds."""

import attrs

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.quixo.history import History, extended
from tabletop_rules.quixo.memory import Kept
from tabletop_rules.quixo.tables import SeatToMove


@attrs.define(unsafe_hash=True, weakref_slot=False)
class Snapshot:
    """What a `QuixoState` holds, for this package alone.

    Nothing changes one once a state holds it. It is not frozen, as that is slow to build.
    """

    cubes: int  # Laid out as `tables` describes.
    turn: SeatToMove
    moves: int = 0  # Counted only under a move limit, so that equal positions are equal states.
    history: History | None = None  # Kept only where repetitions are counted.
    kept: Kept | None = None  # What rules add.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    judged_by: object = attrs.field(default=None, eq=False)  # The stamp of the outcome's game.

    def earlier_occurrences(self) -> int:
        """Return how often this board has stood before, with the same seat to move."""
        return self.history.count((self.cubes, self.turn.seat)) if self.history else 0

    def history_after(self, cubes: int) -> History | None:
        """Return the history after a move or a pass that leaves these cubes."""
        tables = self.turn.tables
        took_a_blank = tables.symbol_counts(cubes) != tables.symbol_counts(self.cubes)
        if took_a_blank or self.turn.blank_turns:
            return None
        return extended(self.history, (self.cubes, self.turn.seat))
