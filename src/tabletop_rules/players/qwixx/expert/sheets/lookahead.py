"""Searches a turn with `QwixxBot`'s planner, but evaluates positions with a `SheetModel`."""

import math
from collections.abc import Mapping, Sequence

from tabletop_rules.core.generic import share_of_win
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.players.qwixx.expert.sheets.inputs import POINTS
from tabletop_rules.players.qwixx.expert.sheets.model import Judge, final_scores, log_odds
from tabletop_rules.players.qwixx.heuristic.appraiser import DECISIVE, Appraiser
from tabletop_rules.players.qwixx.heuristic.planner import Plan, Planner
from tabletop_rules.players.qwixx.heuristic.weights import AS_TAUGHT
from tabletop_rules.qwixx import PASS, Phase, Qwixx, QwixxAction, QwixxState, Sheet

# The planner works in points, so log odds are multiplied by this to give an equivalent lead.
_POINTS_FOR_ODDS = 15
# The value of a win when averaging over rolls. `DECISIVE` would let one roll dominate the mean.
_CAPPED_WIN = 4 * _POINTS_FOR_ODDS
_MAX_ACTIONS = 60


class SheetLookahead:
    """Rates any seat's legal actions by win probability."""

    def __init__(self, game: Qwixx, judge: Judge) -> None:
        self._game, self._judge = game, judge

    def best_plan(self, state: QwixxState, seat: int) -> Plan:
        """Return a seat's best plan for the rest of the turn."""
        appraiser = _OddsAppraiser(self._game, seat, self._judge, state)
        options = appraiser.worth_trying(state, self._game.actions_for(state, seat))
        if len(options) == 1:
            return Plan((options[0],), state, 0.0)
        return max(Planner(appraiser, state).plans(options), key=lambda plan: plan.value)

    def plans(self, state: QwixxState, seat: int) -> list[Plan]:
        """Return a plan for each legal action, best first. `Plan.value` is a win probability."""
        planner = Planner(_OddsAppraiser(self._game, seat, self._judge, state), state)
        plans, best = (
            planner.plans(self._game.actions_for(state, seat)),
            self.best_plan(state, seat),
        )
        # The model may overrate an action that `best_plan` prunes, so put `best_plan`'s pick first.
        plans.sort(key=lambda plan: (plan.actions[0] != best.actions[0], -plan.value))
        return [Plan(plan.actions, plan.end, _chance(plan.value)) for plan in plans]

    def chances(self, state: QwixxState) -> list[float]:
        """Return each seat's win probability, assuming expert play until the next roll."""
        game = self._game
        for _ in range(_MAX_ACTIONS):
            if (seat := game.to_act(state)) is None or seat is CHANCE:
                break
            state = game.apply(state, self.best_plan(state, seat).actions[0])
        if game.outcome(state):
            return shares_of_the_win(game, state)
        odds = log_odds(_outputs(self._judge, state.sheets, _next_to_roll(state), state.shared))
        weights = [math.exp(each - max(odds)) for each in odds]
        return [weight / sum(weights) for weight in weights]


def shares_of_the_win(game: Qwixx, end: QwixxState) -> list[float]:
    """Return each seat's fraction of the win in a finished game. All seats split a draw equally."""
    outcome = game.outcome(end)
    if outcome is None or not outcome.winners:
        return [1 / game.players] * game.players
    return [share_of_win(outcome, seat) for seat in range(game.players)]


def _chance(value: float) -> float:
    return (1 + math.tanh(value / _POINTS_FOR_ODDS / 2)) / 2


def _next_to_roll(state: QwixxState) -> int:
    return state.active + (state.dice is not None)


def _outputs(
    judge: Judge, sheets: Sequence[Sheet], roller: int, shared: Mapping[str, int]
) -> list[list[float]]:
    players = len(sheets)
    return [
        judge.outputs(n, sheet, (n - roller) % players, shared) for n, sheet in enumerate(sheets)
    ]


class _OddsAppraiser(Appraiser):
    """An `Appraiser` that evaluates positions by the seat's log odds of winning, in points."""

    def __init__(self, game: Qwixx, seat: int, judge: Judge, start: QwixxState) -> None:
        super().__init__(game, seat, (0,) * game.players, AS_TAUGHT, decides=True)
        self._judge, self._start, self._has_shared = judge, start, bool(start.shared)

    def value(self, state: QwixxState) -> float:
        return self._value_for(state, self.seat)

    def _value_for(self, state: QwixxState, seat: int) -> float:
        if state.phase is not Phase.OVER:
            shared = state.shared if self._has_shared else {}
            return _odds(_outputs(self._judge, state.sheets, _next_to_roll(state), shared), seat)
        share, scores = shares_of_the_win(self.game, state)[seat], [s.score for s in state.sheets]
        if 0 < share < 1:
            return _POINTS_FOR_ODDS * math.log(share / (1 - share))
        return (DECISIVE if share else -DECISIVE) + scores.pop(seat) - max(scores)

    def value_of(self, sheets: Sequence[Sheet], *, is_over: bool) -> float:
        if is_over:
            return _CAPPED_WIN * self.result(sheets)
        start = self._start
        return _odds(_outputs(self._judge, sheets, start.active + 1, start.shared), self.seat)

    def final_score(self, seat: int, sheet: Sheet, time_left: float) -> float:
        start, sheets = self._start, list(self._start.sheets)
        sheets[seat] = sheet
        finals, _ = final_scores(_outputs(self._judge, sheets, start.active + 1, start.shared))
        return POINTS * finals[seat]

    def worth_trying(
        self, state: QwixxState, options: Sequence[QwixxAction]
    ) -> Sequence[QwixxAction]:
        if self.may_end(state):
            return options
        return self._judge.shortlists[self.seat].of(
            options,
            state.sheets[self.seat],
            must_cross=state.phase is Phase.COLOR and not state.active_crossed,
            is_late=bool(state.closed_rows),
        )

    def may_end(self, state: QwixxState) -> bool:
        # Deliberately ignore whether the active seat has crossed. Otherwise only its pass would
        # make the simulated opponents cross greedily, and the pass would be overrated.
        sheet = state.sheets[state.active]
        return sheet.penalties + 1 == sheet.layout.penalties or self.is_last_turn(state)

    def after_rival(self, state: QwixxState, seat: int, start: QwixxState) -> QwixxState:
        """Assume that an opponent passes the white sum, unless it can lock or the game may end."""
        game = self.game
        options = game.actions_for(state, seat)
        if state.phase is Phase.WHITE and PASS in options and not self.may_end(state):
            locks = [
                option for option in options if str(option) in self._judge.shortlists[seat].locks
            ]
            if not locks:
                return game.apply_for(state, seat, PASS)
            options = [*locks, PASS]
        afters = [game.apply_for(state, seat, option) for option in options]
        return max(afters, key=lambda after: self._worth_to(seat, after))

    def _worth_to(self, seat: int, state: QwixxState) -> float:
        if state.phase is Phase.OVER or not self.is_last_turn(state):
            return self._value_for(state, seat)
        scores = [sheet.score for sheet in state.sheets]
        lead = scores.pop(seat) - max(scores)
        return lead + math.copysign(_CAPPED_WIN, lead)


def _odds(outputs: Sequence[Sequence[float]], seat: int) -> float:
    odds = log_odds(outputs)
    own, best = odds.pop(seat), max(odds)
    if len(odds) > 1:
        best += math.log(sum([math.exp(each - best) for each in odds]))
    return _POINTS_FOR_ODDS * (own - best)
