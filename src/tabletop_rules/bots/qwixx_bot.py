"""A Qwixx player that can explain itself."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.validation import require_rng
from tabletop_rules._support.wording import brief, counted, listing
from tabletop_rules.bots.qwixx_outlook import Outlook
from tabletop_rules.core.generic import require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.qwixx import (
    PASS,
    Cross,
    Phase,
    Qwixx,
    QwixxAction,
    QwixxState,
    Series,
    SeriesState,
)

_DECISIVE = 1000.0  # Outweighs any difference in points.


@final
@attrs.frozen
class Advice:
    """One of a player's options, as `QwixxBot.rank` sees it.

    Attributes:
        action: The cross, or `PASS`.
        cost: About how many points worse it is than the best. Throwing away a win, or ending the
            game with a loss, adds 1,000.
        reason: A short phrase for the player.
    """

    action: QwixxAction
    cost: float
    reason: str


@attrs.frozen
class QwixxBot:
    """Plays every Qwixx variant by the strategies that players are taught.

    It races to lock a row, prefers rows with many crosses, avoids gaps and keeps likely sums open.
    It plans its white and color crosses together. It ends a game that it would win, and avoids
    ending one that it would lose.

    Examples:
        >>> from tabletop_rules.bots import QwixxBot
        >>> from tabletop_rules.qwixx import Qwixx, Roll
        >>> game = Qwixx()
        >>> state = game.apply(game.initial_state(), Roll((1, 1), 2, 6, 3, 3))
        >>> best = QwixxBot().rank(game, state, 0)[0]
        >>> print(best.action, best.reason)
        R2 skips nothing; then R3
    """

    def choose(
        self, game: Game[Any, Any], state: QwixxState | SeriesState, seat: int, rng: random.Random
    ) -> QwixxAction:
        """Return the best option. `rng` breaks ties.

        Raises:
            UnsupportedError: The game is not Qwixx.
        """
        require_rng(rng)
        plans = _Planner(game, state, seat).plans()
        best = max(plan.value for plan in plans)
        return rng.choice([plan.action for plan in plans if plan.value > best - 1e-9])

    def rank(
        self, game: Game[Any, Any], state: QwixxState | SeriesState, seat: int
    ) -> list[Advice]:
        """Return every option of a seat, best first, each with a reason.

        Raises:
            UnsupportedError: The game is not Qwixx.
            IllegalActionError: The game is not waiting for this seat.
        """
        planner = _Planner(game, state, seat)
        plans = sorted(planner.plans(), key=lambda plan: -round(plan.value, 9))
        return [
            Advice(
                plan.action, max(plans[0].value - plan.value, 0), "; ".join(planner.reasons(plan))
            )
            for plan in plans
        ]


@attrs.frozen
class _Plan:
    action: QwixxAction
    follow_up: QwixxAction | None  # The color cross that goes with a white answer.
    end: QwixxState
    value: float


class _Planner:
    """Plays out the rest of the turn after each of one seat's options."""

    def __init__(self, game: Game[Any, Any], state: Any, seat: int) -> None:
        require_waited_for(game, state, seat)
        if not isinstance(game, Qwixx | Series):
            raise UnsupportedError(f"QwixxBot plays only Qwixx, not {brief(game)}; try MctsBot.")
        # Asked of the game as given, since a subclass of Series may allow less than its game.
        self._options = game.actions_for(state, seat)
        self._banked: Sequence[int] = (0,) * game.players
        self._decides = game.players > 1
        if isinstance(game, Series):
            self._banked = state.banked
            self._decides &= state.played == game.games - 1
            game, state = game.game, state.current
        self._game, self._seat = game, seat
        self._state: QwixxState = state
        self._outlook = Outlook(game, state.sheets[seat])
        self._rivals: dict[tuple[tuple[int, ...], float], float] = {}

    def plans(self) -> list[_Plan]:
        game, state, seat = self._game, self._state, self._seat
        for other in game.waiting_for(state):
            if isinstance(other, int) and other != seat:
                state = self._greedy(state, other)
        return [self._plan(action, game.apply(state, action)) for action in self._options]

    def _plan(self, action: QwixxAction, state: QwixxState) -> _Plan:
        game = self._game
        if state.phase is Phase.COLOR and state.active == self._seat:
            ends = [(color, game.apply(state, color)) for color in game.actions(state)]
            plans = (_Plan(action, color, end, self._value(end)) for color, end in ends)
            return max(plans, key=lambda plan: plan.value)
        if state.phase is Phase.COLOR and not self._outlook.time_left(state):
            state = self._greedy(state, state.active)
        return _Plan(action, None, state, self._value(state))

    def _greedy(self, state: QwixxState, seat: int) -> QwixxState:
        """Let a rival take the most points on offer, which is what decides a last turn."""
        game = self._game
        states = (game.apply_for(state, seat, action) for action in game.actions_for(state, seat))
        return max(states, key=lambda after: after.sheets[seat].score)

    def _value(self, state: QwixxState) -> float:
        outlook, sheets = self._outlook, state.sheets
        time_left = outlook.time_left(state)
        value = outlook.final_score(sheets[self._seat], time_left)
        if len(sheets) == 1:
            return value
        # While the game goes on, plans differ for the rivals only in what is closed.
        key = (state.closed_rows, time_left)
        if key not in self._rivals or not time_left:
            rivals = (sheet for seat, sheet in enumerate(sheets) if seat != self._seat)
            self._rivals[key] = sum(outlook.final_score(sheet, time_left) for sheet in rivals)
        return value - self._rivals[key] / (len(sheets) - 1) + _DECISIVE * self._result(state)

    def _result(self, state: QwixxState) -> int:
        """Return 1 or -1 if a state wins or loses the whole game, and otherwise 0."""
        if state.phase is not Phase.OVER or not self._decides:
            return 0
        totals = [n + sheet.score for n, sheet in zip(self._banked, state.sheets, strict=True)]
        return 1 if totals[self._seat] == max(totals) else -1

    def reasons(self, plan: _Plan) -> Iterator[str]:
        before, after = self._state.sheets[self._seat], plan.end.sheets[self._seat]
        if isinstance(plan.action, Cross):
            yield from self._reasons_to_cross(plan.action)
        else:
            yield "leads to a penalty" if after.penalties > before.penalties else "loses no cell"
        if plan.follow_up not in (None, PASS):
            yield f"then {plan.follow_up}"
        if plan.end.phase is Phase.OVER:
            yield (
                "ends the game"
                + {1: " with a win", 0: "", -1: " with a loss"}[self._result(plan.end)]
            )

    def _reasons_to_cross(self, cross: Cross) -> Iterator[str]:
        sheet = self._state.sheets[self._seat]
        row, layout = sheet.row_of(cross), sheet.layout
        name, is_extra = sheet.row_names[row], row >= len(layout.rows)
        if not is_extra and layout.is_lock(cross):
            yield f"locks the {name} row"
            return
        still_open = sheet.open_cells(row)
        skipped = still_open[: still_open.index(cross)]
        likely = [each.number for each in skipped if abs(each.number - layout.sides - 1) <= 1]
        gap = f"skips {counted(len(skipped), 'cell')}" if skipped else "skips nothing"
        yield f"{gap}, with the likely {listing(likely, 'and')}" if likely else gap
        after = self._game.apply_for(self._state, self._seat, cross).sheets[self._seat]
        if not is_extra and after.can_lock(row) and not sheet.can_lock(row):
            yield f"makes {name} ready to lock"
        elif sheet.crosses(row) >= 3:
            yield f"builds on {sheet.crosses(row)} crosses"
        if extra := len(after.crossed_cells()) - len(sheet.crossed_cells()) - 1:
            yield f"forces {counted(extra, 'more cross', 'more crosses')}"
        if after.counters != sheet.counters:
            changed = (name for name, n in after.counters.items() if n != sheet.counters[name])
            yield f"changes {listing(changed, 'and')}"
