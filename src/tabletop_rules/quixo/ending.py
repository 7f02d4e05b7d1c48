"""How a game of Quixo is decided."""

from collections.abc import Callable
from typing import final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import PluginError
from tabletop_rules.quixo.seating import Seating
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
        return bool(tables.lines(snapshot_of(self.state).cubes, seat))


def judge_lines(position: Position) -> Outcome | None:
    """Decide by the published rule: a line wins, but making an opponent's line loses first."""
    if gifted := [seat for seat in position.opponents if position.has_line(seat)]:
        return Outcome(winners=gifted, reason="opponent-line")
    if position.has_line(position.mover):
        return Outcome(winners=position.team, reason="line")
    return None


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
