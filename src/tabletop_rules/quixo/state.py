"""A position of Quixo."""

import operator
from collections.abc import Callable, Mapping
from typing import Final, final

import attrs

from tabletop_rules._support.text import seat_names
from tabletop_rules.quixo import pictures, view
from tabletop_rules.quixo.effects import EndGame
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.tables import Tables


@final
@attrs.frozen(init=False, repr=False)
class QuixoState:
    """A position of Quixo. Get one from `initial_state`, `apply` or `load_state`.

    Examples:
        >>> from tabletop_rules.quixo import Move, Quixo
        >>> game = Quixo(size=3)
        >>> game.apply(game.initial_state(), Move("a1", "a3"))
        QuixoState(board=('X..', '...', '...'), turn=1)
    """

    _snapshot: Snapshot

    @property
    def turn(self) -> int:
        """The seat to move. In a finished game, the seat after the last mover."""
        return self._snapshot.turn.seat

    @property
    def moves(self) -> int:
        """The number of actions played, including passes and choices. 0 without a `move_limit`."""
        return self._snapshot.moves

    @property
    def blank_turns(self) -> int:
        """The number of turns remaining in a first round in which only blanks may be taken."""
        return self._snapshot.turn.blank_turns

    @property
    def board(self) -> tuple[str, ...]:
        """The rows as text, top first. Each cube is `.` if blank, and otherwise its symbol.

        In a team game, a cube is written as its owner's seat number instead of its symbol.
        """
        return self._snapshot.turn.tables.board(self._snapshot.cubes)

    @property
    def bitboards(self) -> tuple[int, ...]:
        """Each seat's cubes as a bit mask, in which bit `i` stands for `Quixo.cells[i]`.

        Examples:
            >>> from tabletop_rules.quixo import Move, Quixo
            >>> game = Quixo()
            >>> game.apply(game.initial_state(), Move("a1", "e1")).bitboards
            (16, 0)
        """
        return self._snapshot.turn.tables.unpack(self._snapshot.cubes)

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each row, column or diagonal that is filled with one symbol."""
        tables, cubes = self._snapshot.turn.tables, self._snapshot.cubes
        lines = (line for seat in range(tables.players) for line in tables.lines(cubes, seat))
        return tuple(map(tables.grid.named, dict.fromkeys(lines)))

    @property
    def counters(self) -> tuple[Mapping[str, int], ...]:
        """For each seat, a mapping from the name of each per-seat counter to its value."""
        kept, seats = self._snapshot.kept, range(self._snapshot.turn.tables.players)
        return tuple(
            kept.slots.read(kept.values, seat, kept.slots.own_counters) if kept else {}
            for seat in seats
        )

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the rules' counters that all seats share, by name."""
        kept = self._snapshot.kept
        return kept.slots.read(kept.values, 0, kept.slots.shared_counters) if kept else {}

    @property
    def ending(self) -> EndGame | None:
        """The `EndGame` effect if a rule has ended the game, and otherwise `None`."""
        kept = self._snapshot.kept
        return kept.ending if kept else None

    @property
    def position(self) -> "QuixoState":
        """This state with everything that `Rule`s keep removed, as plain Quixo would have it.

        Give it to a game or a bot that supports no `Rule`s, such as the compiled expert.
        """
        now = self._snapshot
        return state_of(Snapshot(now.cubes, now.turn, now.moves, now.history)) if now.kept else self

    def owner(self, cell: str) -> int | None:
        """Return the seat whose cube is on a cell such as `"a1"`, or `None` for a blank.

        Raises:
            NotationError: The board has no such cell.
        """
        return self._snapshot.turn.tables.owner(self._snapshot.cubes, cell)

    def _repr_svg_(self) -> str:
        names = seat_names(None, self._snapshot.turn.tables.players)
        return pictures.draw_svg(view.spectator_view(self._snapshot), names)

    def __repr__(self) -> str:
        parts = {
            "moves": self.moves,
            "blank_turns": self.blank_turns,
            "counters": any(self.counters) and self.counters,
            "shared": self.shared,
        }
        rest = "".join(f", {name}={value}" for name, value in parts.items() if value)
        if history := self._snapshot.history:
            rest += f", history=<{history.size} earlier>"
        return f"QuixoState(board={self.board}, turn={self.turn}{rest})"


snapshot_of: Final[Callable[[QuixoState], Snapshot]] = operator.attrgetter("_snapshot")
"""Return a state's private `Snapshot`. For use inside this package only."""


set_snapshot: Final = vars(QuixoState)["_snapshot"].__set__


def state_of(snapshot: Snapshot) -> QuixoState:
    """Wrap a snapshot in a `QuixoState`. A frozen class's `__init__` would be slower."""
    state = QuixoState()
    set_snapshot(state, snapshot)
    return state


def tables_in(state: QuixoState) -> Tables:
    """Return the tables of a state's board size and seating."""
    return snapshot_of(state).turn.tables
