"""How a game of Quixo is decided."""

import functools
from collections.abc import Callable
from typing import final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import PluginError
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, tables_in


@final
@attrs.frozen
class Position:
    """What a judge sees after a move. The game makes it.

    Attributes:
        state: The state after the move, with its `board`, `lines` and `owner(cell)`.
    """

    state: QuixoState

    @property
    def seating(self) -> Seating:
        """Who plays which symbol."""
        return tables_in(self.state).seating

    @property
    def mover(self) -> int:
        """The seat that just moved. In a loaded state, the seat before `turn`."""
        return (self.state.turn - 1) % tables_in(self.state).players

    @property
    def team(self) -> tuple[int, ...]:
        """The mover and their partner, if they have one."""
        return tables_in(self.state).teams[self.mover]

    @property
    def opponents(self) -> tuple[int, ...]:
        """Every seat outside the mover's team."""
        return tables_in(self.state).opponents[self.mover]

    def has_line(self, seat: int) -> bool:
        """Return whether a row, column or diagonal is full of this seat's symbol."""
        tables = tables_in(self.state)
        seat = whole_number("seat", seat, 0, tables.players - 1)
        return tables.has_line(snapshot_of(self.state).cubes, seat)


def judge_lines(position: Position) -> Outcome | None:
    """Decide by the published rule: a line wins, but making an opponent's line loses first."""
    return by_lines(snapshot_of(position.state))


def by_lines(snapshot: Snapshot) -> Outcome | None:
    """Do what `judge_lines` does, without a `Position`."""
    tables, cubes = snapshot.turn.tables, snapshot.cubes
    mover = (snapshot.turn.seat - 1) % tables.players
    if gifted := [seat for seat in tables.opponents[mover] if tables.has_line(cubes, seat)]:
        return _won_by(tuple(gifted), "opponent-line")
    if tables.has_line(cubes, mover):
        return _won_by(tables.teams[mover], "line")
    return None


@functools.cache
def _won_by(winners: tuple[int, ...], reason: str) -> Outcome:
    return Outcome(winners=winners, reason=reason)


def verdict(judge: Callable[[Position], Outcome | None], state: QuixoState) -> Outcome | None:
    """Ask a judge, and check the answer."""
    outcome = judge(Position(state))
    seats = range(tables_in(state).players)
    if outcome is None or (
        isinstance(outcome, Outcome) and all(w in seats for w in outcome.winners)
    ):
        return outcome
    raise PluginError(
        f"A judge must return None or an Outcome whose winners are seats, not {brief(outcome)}."
    )
