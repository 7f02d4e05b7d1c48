"""Decides when a game of Quixo is over, and who has won."""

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

_MOVE_LIMIT_DRAW: Final = Outcome(winners=(), reason="move-limit", truncated=True)
_REPETITION_DRAW: Final = Outcome(winners=(), reason="repetition")


@final
@attrs.frozen
class Position:
    """The argument that the game passes to its `judge` function after a move.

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
        """The seat that just moved. It is computed as the seat before `state.turn`."""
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
    """The default judge, which follows the published rules.

    If an opponent has a line, the mover loses. Otherwise the mover's team wins if it has a line.
    """
    return _by_lines(snapshot_of(position.state))


def _by_lines(snapshot: Snapshot) -> Outcome | None:
    """Return the result of `judge_lines` without the cost of creating a `Position`."""
    tables, cubes = snapshot.turn.tables, snapshot.cubes
    mover = (snapshot.turn.seat - 1) % tables.players
    if opponents_with_line := [
        seat for seat in tables.opponents[mover] if tables.has_line(cubes, seat)
    ]:
        return _won_by(tuple(opponents_with_line), "opponent-line")
    if tables.has_line(cubes, mover):
        return _won_by(tables.teams[mover], "line")
    return None


@functools.cache
def _won_by(winners: tuple[int, ...], reason: str) -> Outcome:
    return Outcome(winners=winners, reason=reason)


def _call_judge(judge: Callable[[Position], Outcome | None], state: QuixoState) -> Outcome | None:
    """Call a custom judge. Raise `PluginError` unless it returns `None` or a valid `Outcome`."""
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
        stamp: A unique object, stored in `Snapshot.judged_by` to record that this game computed
            the cached outcome. Any other game recomputes it, since its options may differ.
    """

    judge: Callable[[Position], Outcome | None]
    move_limit: int | None
    repetitions: int | None
    stamp: object = attrs.field(factory=object, init=False)

    def after_action(self, before: Snapshot, after: Snapshot, may_be_over: bool) -> Snapshot:
        """Return the new snapshot `after` with its move count, history and outcome filled in.

        `may_be_over` is false only if the action has made no line, and no rule has ended the game.
        """
        # Judging is slow, so skip the default judge if there is no line. Never skip a custom one.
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
        """Return a copy of `snapshot` with its outcome computed under this game's options."""
        if snapshot.kept and (ending := snapshot.kept.ending):
            outcome: Outcome | None = Outcome(winners=ending.winners, reason=ending.reason)
        elif self.judge is judge_lines:
            outcome = _by_lines(snapshot)
        else:
            outcome = _call_judge(self.judge, state_of(snapshot))
        if outcome is None and self._is_repeated(snapshot):
            outcome = _REPETITION_DRAW
        if outcome is None and snapshot.moves == self.move_limit:
            outcome = _MOVE_LIMIT_DRAW
        cubes, turn, moves = snapshot.cubes, snapshot.turn, snapshot.moves
        return Snapshot(cubes, turn, moves, snapshot.history, snapshot.kept, outcome, self.stamp)

    def _is_repeated(self, snapshot: Snapshot) -> bool:
        return snapshot.earlier_occurrences() + 1 == self.repetitions
