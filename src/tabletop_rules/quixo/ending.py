"""How a game of Quixo is decided."""

import functools
from collections.abc import Callable
from typing import Final, final

import attrs

from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import PluginError
from tabletop_rules.quixo.seating import Seating
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, state_of, tables_in

_CUT_OFF: Final = Outcome(winners=(), reason="move-limit", truncated=True)
_REPEATED: Final = Outcome(winners=(), reason="repetition")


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
    return _by_lines(snapshot_of(position.state))


def _by_lines(snapshot: Snapshot) -> Outcome | None:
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


def _verdict(judge: Callable[[Position], Outcome | None], state: QuixoState) -> Outcome | None:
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


@attrs.frozen(eq=False)
class Arbiter:
    """Counts moves and repetitions for one game, and decides its outcomes.

    Attributes:
        judge: As in `Quixo`.
        move_limit: As in `Quixo`.
        repetitions: As in `Quixo`.
        stamp: Marks the snapshots whose outcome is this game's. A game with other options may
            judge the same position differently, so it judges a snapshot again.
    """

    judge: Callable[[Position], Outcome | None]
    move_limit: int | None
    repetitions: int | None
    stamp: object = attrs.field(factory=object, init=False)

    def after_action(self, before: Snapshot, after: Snapshot, may_be_over: bool) -> Snapshot:
        """Complete a new snapshot with its counts and its outcome.

        `may_be_over` is false only if the action has made no line, and no rule has ended the game.
        """
        # Asking the judge is slow, and the standard one has nothing to say without a line.
        may_be_over = may_be_over or self.judge is not judge_lines
        if self.move_limit is not None:
            after.moves = before.moves + 1
            may_be_over = may_be_over or after.moves == self.move_limit
        if self.repetitions is not None:
            after.history = before.history_after(after.cubes)
            may_be_over = may_be_over or self._is_repeated(after)
        if may_be_over:
            return self.judged(after)
        after.judged_by = self.stamp
        return after

    def judged(self, snapshot: Snapshot) -> Snapshot:
        """Return a copy of a snapshot that holds this game's outcome."""
        if snapshot.kept and (ending := snapshot.kept.ending):
            outcome: Outcome | None = Outcome(winners=ending.winners, reason=ending.reason)
        elif self.judge is judge_lines:
            outcome = _by_lines(snapshot)
        else:
            outcome = _verdict(self.judge, state_of(snapshot))
        if outcome is None and self._is_repeated(snapshot):
            outcome = _REPEATED
        if outcome is None and snapshot.moves == self.move_limit:
            outcome = _CUT_OFF
        cubes, turn, moves = snapshot.cubes, snapshot.turn, snapshot.moves
        return Snapshot(cubes, turn, moves, snapshot.history, snapshot.kept, outcome, self.stamp)

    def _is_repeated(self, snapshot: Snapshot) -> bool:
        return snapshot.earlier_occurrences() + 1 == self.repetitions
