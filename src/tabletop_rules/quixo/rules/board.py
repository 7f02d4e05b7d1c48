"""The cubes alone, as a rule reads and remembers them."""

from typing import final

import attrs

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
