"""The arguments that the hooks of a Quixo rule receive.

A search creates many of these objects, so their properties are computed only when read.
"""

from collections.abc import Mapping
from typing import Any, final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.passing import Pass
from tabletop_rules.quixo.actions import Move
from tabletop_rules.quixo.events import slid_cells
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.snapshot import Slots, Values
from tabletop_rules.quixo.tables import Tables


@final
@attrs.define(unsafe_hash=True, repr=False)
class Board:
    """A read-only board, created by the game. Two boards are equal if their cubes are the same."""

    _tables: Tables = attrs.field(eq=False)
    _cubes: int

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows as text, top first, as in `QuixoState.board`."""
        return self._tables.board(self._cubes)

    @property
    def bitboards(self) -> tuple[int, ...]:
        """Each seat's cubes as a bit mask, as in `QuixoState.bitboards`. Faster than `rows`."""
        return self._tables.unpack(self._cubes)

    def owner(self, cell: str) -> int | None:
        """Return the seat whose cube is on a cell such as `"a1"`, or `None` for a blank.

        Raises:
            NotationError: The board has no such cell.
        """
        return self._tables.owner(self._cubes, cell)

    def cells_of(self, *seats: int) -> frozenset[str]:
        """Return the names of the cells that hold a cube of any of `seats`."""
        owned = self._tables.unpack(self._cubes)
        checked = {whole_number("seat", seat, 0, len(owned) - 1) for seat in seats}
        return self._tables.grid.name_set(sum(owned[seat] for seat in checked))

    def __repr__(self) -> str:
        return f"Board{self.rows}"


@final
@attrs.frozen
class Setup:
    """The game's options, as passed to the hooks that run when a game is created.

    Attributes:
        size: The number of cells along each side of the board.
        seating: Who plays which symbol.
        players: The number of seats.
        first_player: The seat that starts.
        cells: The names of the cells, such as `"a1"`. Bit `i` of a bitboard is `cells[i]`.
    """

    size: int
    seating: Seating
    players: int
    first_player: int
    cells: tuple[str, ...]


@attrs.frozen
class GameData:
    """The constant data that every `Turn` and `Play` of one game refers to."""

    setup: Setup
    tables: Tables
    slots: Slots


@attrs.define(eq=False, repr=False)
class Turn:
    """The position from one seat's point of view. The game creates it and passes it to hooks."""

    _game_data: GameData
    _seat: int
    _cubes: int
    _values: Values

    @property
    def setup(self) -> Setup:
        """The board size and the seating."""
        return self._game_data.setup

    @property
    def seat(self) -> int:
        """The seat to move, or for `notes` and `for_seat`, the seat being described."""
        return self._seat

    @property
    def team(self) -> tuple[int, ...]:
        """The seat and its partner, if it has one."""
        return self._game_data.tables.teams[self._seat]

    @property
    def opponents(self) -> tuple[int, ...]:
        """Every seat that is not in `team`."""
        return self._game_data.tables.opponents[self._seat]

    @property
    def board(self) -> Board:
        """The board. In a `Play`, this is the board after the action."""
        return Board(self._game_data.tables, self._cubes)

    @property
    def counters(self) -> Mapping[str, int]:
        """The values of the seat's own counters, by name."""
        slots = self._game_data.slots
        return slots.read(self._values, self._seat, slots.own_counters)

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the counters that all seats share, by name."""
        slots = self._game_data.slots
        return slots.read(self._values, self._seat, slots.shared_counters)

    @property
    def memories(self) -> Mapping[str, Board | str | None]:
        """The board, cell or `None` in each of this seat's memories and the shared ones."""
        slots = self._game_data.slots
        return slots.read(self._values, self._seat, slots.memories)

    def for_seat(self, seat: int) -> "Turn":
        """Return a `Turn` for another seat in this position, to read its counters and memories."""
        seat = whole_number("seat", seat, 0, self.setup.players - 1)
        return Turn(self._game_data, seat, self._cubes, self._values)


@final
@attrs.define(eq=False, repr=False)
class Play(Turn):
    """A `Turn` that also has the seat's action, and the board before that action."""

    _action: Move | Pass | str
    _cubes_before: int
    _offered_by: Any

    @property
    def action(self) -> Move | Pass | str:
        """A `Move`, `PASS`, or the text of a choice."""
        return self._action

    @property
    def slid(self) -> Mapping[str, str]:
        """Maps the cell of each cube that the action slides to that cube's new cell.

        The cube that is taken is not included. It goes from `action.take` to `action.put`.
        """
        return (
            slid_cells(self._game_data.tables, self._action)
            if isinstance(self._action, Move)
            else {}
        )

    @property
    def offered_by(self) -> Any:
        """The first rule whose `offers` allowed the action. `None` for a move or a forced pass."""
        return self._offered_by

    @property
    def before(self) -> Board:
        """The board before the action."""
        return Board(self._game_data.tables, self._cubes_before)
