"""A position of Quixo."""

from typing import final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import NotationError
from tabletop_rules.quixo.tables import Turn

BLANK = "."


@final
@attrs.frozen(repr=False)
class QuixoState:
    """A position of Quixo. Get one from `initial_state`, `apply` or `load_state`.

    Examples:
        >>> from tabletop_rules.quixo import Move, Quixo
        >>> game = Quixo(size=3)
        >>> game.apply(game.initial_state(), Move("a1", "a3"))
        QuixoState(board=('X..', '...', '...'), turn=1)
    """

    _cubes: int
    _turn: Turn
    _moves: int  # Counted only under a move limit, so that equal positions are equal states.
    _outcome: Outcome | None = attrs.field(eq=False)
    _judged_by: object = attrs.field(eq=False)  # The seal of the game whose verdict that is.

    @property
    def turn(self) -> int:
        """The seat after the last mover, in a finished game too."""
        return self._turn.seat

    @property
    def board(self) -> tuple[str, ...]:
        """The rows, top first. A cube is `.`, its symbol, or with teams the seat it points at."""
        tables = self._turn.tables
        owners = self._owners()
        return tuple(
            "".join(BLANK if (seat := owners[cell]) is None else tables.marks[seat] for cell in row)
            for row in reversed(tables.grid.rows)
        )

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each row, column or diagonal that shows one symbol."""
        tables = self._turn.tables
        lines = (line for seat in range(tables.players) for line in tables.lines(self._cubes, seat))
        return tuple(map(tables.grid.named, dict.fromkeys(lines)))

    def owner(self, cell: str) -> int | None:
        """Return the seat whose cube is on a cell such as `"a1"`, or `None` for a blank.

        Raises:
            NotationError: The board has no such cell.
        """
        grid = self._turn.tables.grid
        if not isinstance(cell, str) or cell not in grid.cells:
            raise NotationError(
                f"{brief(cell)} is not a cell; they run from a1 to {grid.names[-1]}."
            )
        return self._owners()[grid.cells[cell]]

    def _owners(self) -> list[int | None]:
        tables = self._turn.tables
        owners: list[int | None] = [None] * tables.grid.area
        for seat, cells in enumerate(tables.unpack(self._cubes)):
            for cell in range(cells.bit_length()):
                if cells >> cell & 1:
                    owners[cell] = seat
        return owners

    def __repr__(self) -> str:
        counts = {"moves": self._moves, "blank_turns": self._turn.blank_turns}
        rest = "".join(f", {name}={count}" for name, count in counts.items() if count)
        return f"QuixoState(board={self.board}, turn={self.turn}{rest})"
