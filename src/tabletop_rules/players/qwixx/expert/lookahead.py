"""Searches the rest of a Qwixx turn without added rules, and evaluates its end with a `Network`."""

from collections.abc import Sequence
from typing import cast

from tabletop_rules.core.generic import share_of_win
from tabletop_rules.players.qwixx.expert.network import Estimator
from tabletop_rules.players.qwixx.heuristic.planner import Plan
from tabletop_rules.qwixx import PASS, ROWS_TO_END, Cross, Phase, Qwixx, QwixxAction, QwixxState

WORTH_OF_A_POINT = 1e-9  # A tie-break: between equal results, prefer the larger lead.


class Lookahead:
    """Rates any seat's legal actions by win probability."""

    def __init__(self, game: Qwixx, estimator: Estimator) -> None:
        self._game, self._estimator = game, estimator

    def best_plan(self, state: QwixxState, seat: int) -> Plan:
        """Return a seat's best plan for the rest of the turn."""
        options = self._game.actions_for(state, seat)
        candidates = [each for each in options if not self._is_dominated(each, options)]
        plans = [self.plan(state, seat, each) for each in candidates]
        return max(plans, key=lambda plan: plan.value)

    def plans(self, state: QwixxState, seat: int) -> list[Plan]:
        """Return a plan for each of a seat's options, best first."""
        options = self._game.actions_for(state, seat)
        plans = [self.plan(state, seat, each) for each in options]
        plans.sort(key=lambda plan: -plan.value)
        # The network may overrate a dominated cross. Put the action that `best_plan` picks first.
        best = next(plan for plan in plans if not self._is_dominated(plan.actions[0], options))
        return [best, *(plan for plan in plans if plan is not best)]

    def plan(self, state: QwixxState, seat: int, option: QwixxAction) -> Plan:
        """Return the best plan that starts with an option."""
        game = self._game
        state = game.apply_for(state, seat, option)
        while state.phase is Phase.WHITE:
            state = game.apply(state, self._likely_white_move(state))
        if state.phase is Phase.COLOR and state.active == seat:
            rest = self.best_plan(state, seat)
            return Plan((option, *rest.actions), rest.end, rest.value)
        if state.phase is Phase.COLOR:
            state = self.best_plan(state, state.active).end
        return Plan((option,), state, self._value(state, seat))

    def chances(self, state: QwixxState) -> list[float]:
        """Return each seat's win probability, assuming expert play for the rest of the turn."""
        game = self._game
        while state.phase in (Phase.WHITE, Phase.COLOR):
            plan = self.best_plan(state, cast(int, game.to_act(state)))
            state = game.apply(state, plan.actions[0])
        if state.phase is Phase.OVER:
            return [self._share_of_win(state, seat) for seat in range(game.players)]
        chances = [self._estimator.chance(game, state, seat) for seat in range(game.players)]
        return [chance / sum(chances) for chance in chances]

    def _value(self, state: QwixxState, seat: int) -> float:
        if state.phase is Phase.OVER:
            return self._share_of_win(state, seat) + WORTH_OF_A_POINT * _lead(state, seat)
        return self._estimator.chance(self._game, state, seat)

    def _share_of_win(self, state: QwixxState, seat: int) -> float:
        outcome = self._game.outcome(state)
        assert outcome is not None
        return share_of_win(outcome, seat)

    def _likely_white_move(self, state: QwixxState) -> QwixxAction:
        """Predict an opponent's white move: a pass, unless it can lock or the game may end."""
        game = self._game
        seat = cast(int, game.to_act(state))
        options = game.actions(state)
        may_end_now = self._may_end_now(state)
        if not (may_end_now or any(map(self._locks, options))):
            return PASS
        afters = {option: game.apply(state, option) for option in options}
        greediest = max(afters, key=lambda option: afters[option].sheets[seat].score)
        if may_end_now:
            return greediest
        after = afters[greediest]
        would_lose = _locked_rows(after) >= ROWS_TO_END and _lead(after, seat) < 0
        return greediest if self._locks(greediest) and not would_lose else PASS

    def _may_end_now(self, state: QwixxState) -> bool:
        """Return whether the locked rows end the game, or the active seat's next penalty would."""
        # Deliberately ignore whether the active seat has crossed. Otherwise only its pass would
        # make the simulated opponents cross greedily, and the pass would be overrated.
        has_one_box_left = state.sheets[state.active].penalties + 1 == self._game.layout.penalties
        return _locked_rows(state) >= ROWS_TO_END or has_one_box_left

    def _locks(self, option: QwixxAction) -> bool:
        return isinstance(option, Cross) and self._game.layout.is_lock(option)

    def _is_dominated(self, option: QwixxAction, options: Sequence[QwixxAction]) -> bool:
        """Return whether `option` is a non-locking cross with another option to its left."""
        if not isinstance(option, Cross):
            return False
        layout = self._game.layout
        cells = layout.cells[layout.row_of(option)]
        further_left = cells[: cells.index(option)]
        return any(each in further_left for each in options) and not self._locks(option)


def _locked_rows(state: QwixxState) -> int:
    """Count the rows that are closed, or that close when the white phase ends."""
    return len({row for sheet in state.sheets for row in sheet.closed_rows})


def _lead(state: QwixxState, seat: int) -> int:
    scores = [sheet.score for sheet in state.sheets]
    own = scores.pop(seat)
    return own - max(scores)
