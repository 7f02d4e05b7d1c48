"""What the hooks of a Quixo rule are told. A search makes many, so each part is made on request."""

from collections.abc import Mapping
from typing import Any, final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.snapshot import Slots, Values
from tabletop_rules.quixo.tables import Tables


@final
@attrs.define(unsafe_hash=True, repr=False)
class Board:
    """The cubes, whoever is to move. Boards with the same cubes are equal. The game makes them."""

    _tables: Tables = attrs.field(eq=False)
    _cubes: int

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows as text, top first, as in `QuixoState.board`."""
        return self._tables.board(self._cubes)

    @property
    def bitboards(self) -> tuple[int, ...]:
        """Each seat's cubes as a number, as in `QuixoState.bitboards`. This is the quick way."""
        return self._tables.unpack(self._cubes)

    def owner(self, cell: str) -> int | None:
        """Return the seat whose cube is on a cell such as `"a1"`, or `None` for a blank.

        Raises:
            NotationError: The board has no such cell.
        """
        return self._tables.owner(self._cubes, cell)

    def cells_of(self, *seats: int) -> frozenset[str]:
        """Return the cells that hold the cubes of some seats."""
        owned = self._tables.unpack(self._cubes)
        return self._tables.grid.name_set(sum(owned[seat] for seat in set(seats)))

    def __repr__(self) -> str:
        return f"Board{self.rows}"


@final
@attrs.frozen
class Setup:
    """What a rule knows when a game is made.

    Attributes:
        size: The side of the board.
        seating: Who plays which symbol.
        players: The number of seats.
        first_player: The seat that starts.
        cells: The names of the cells, in the order of a bitboard's bits.
    """

    size: int
    seating: Seating
    players: int
    first_player: int
    cells: tuple[str, ...]


@attrs.frozen
class Surroundings:
    """What every context of one game shares."""

    setup: Setup
    tables: Tables
    slots: Slots


@attrs.define(eq=False, repr=False)
class Turn:
    """What a rule knows about one seat. The game makes it."""

    _around: Surroundings
    _seat: int
    _cubes: int
    _values: Values

    @property
    def setup(self) -> Setup:
        """The size and the seats."""
        return self._around.setup

    @property
    def seat(self) -> int:
        """The seat."""
        return self._seat

    @property
    def team(self) -> tuple[int, ...]:
        """The seat and its partner, if it has one."""
        return self._around.tables.teams[self._seat]

    @property
    def opponents(self) -> tuple[int, ...]:
        """Every seat outside that team."""
        return self._around.tables.opponents[self._seat]

    @property
    def board(self) -> Board:
        """The board. In a `Play`, it is as the action leaves it."""
        return Board(self._around.tables, self._cubes)

    @property
    def counters(self) -> Mapping[str, int]:
        """The values of the seat's own counters, by name."""
        slots = self._around.slots
        return slots.read(self._values, self._seat, slots.own_counters)

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the counters that all seats share, by name."""
        slots = self._around.slots
        return slots.read(self._values, self._seat, slots.shared_counters)

    @property
    def memories(self) -> Mapping[str, Board | None]:
        """The boards that are remembered for this seat or for all, by name."""
        slots = self._around.slots
        return slots.read(self._values, self._seat, slots.memories)

    def for_seat(self, seat: int) -> "Turn":
        """Return the same moment with another seat's counters and memories."""
        seat = whole_number("seat", seat, 0, self.setup.players - 1)
        return Turn(self._around, seat, self._cubes, self._values)


@final
@attrs.define(eq=False, repr=False)
class Play(Turn):
    """A `Turn`, with the seat's action."""

    _action: Any
    _cubes_before: int
    _offered_by: Any

    @property
    def action(self) -> Any:
        """A `Move`, `PASS`, or the text of a choice."""
        return self._action

    @property
    def offered_by(self) -> Any:
        """The first rule to offer the action. `None` for a move, and for a pass that is forced."""
        return self._offered_by

    @property
    def before(self) -> Board:
        """The board before the action."""
        return Board(self._around.tables, self._cubes_before)
