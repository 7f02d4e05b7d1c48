"""How a game of Quixo is decided."""

from typing import final

import attrs

from tabletop_rules.protocol import Outcome
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.state import QuixoState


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
        return self.state._turn.tables.seating

    @property
    def mover(self) -> int:
        """The seat that just moved. In a loaded state, the seat before `turn`."""
        turn = self.state._turn
        return (turn.seat - 1) % turn.tables.players

    @property
    def team(self) -> tuple[int, ...]:
        """The mover and their partner, if they have one."""
        return self.state._turn.tables.teams[self.mover]

    @property
    def opponents(self) -> tuple[int, ...]:
        """Every seat outside the mover's team."""
        return self.state._turn.tables.opponents[self.mover]

    def has_line(self, seat: int) -> bool:
        """Return whether a row, column or diagonal is full of this seat's symbol."""
        return bool(self.state._turn.tables.lines(self.state._cubes, seat))


def judge_lines(position: Position) -> Outcome | None:
    """Decide by the published rule: a line wins, but making an opponent's line loses first."""
    if gifted := [seat for seat in position.opponents if position.has_line(seat)]:
        return Outcome(winners=gifted, reason="opponent-line")
    if position.has_line(position.mover):
        return Outcome(winners=position.team, reason="line")
    return None
