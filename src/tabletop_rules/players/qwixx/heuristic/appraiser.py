"""The evaluation function for Qwixx positions."""

import functools
from collections.abc import Sequence

from tabletop_rules.players.qwixx.heuristic.outlook import (
    Outlook,
    RuleOutlook,
    points_to_come,
    shared_counters,
    time_left_for,
)
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import Counter, Phase, Qwixx, QwixxAction, QwixxState, Sheet

DECISIVE = 1000.0  # The bonus for a win. It outweighs any difference in points.


class GameKey:
    """Wraps a game as a cache key that compares by identity.

    Equality is not enough, because two games can be equal although their rules' code differs.
    """

    def __init__(self, game: Qwixx) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameKey) and other.game is self.game


@functools.lru_cache(maxsize=32)
def _outlooks_and_counters(key: GameKey, weights: Weights) -> tuple[list[Outlook], list[Counter]]:
    game = key.game
    if not game.rules:
        return [Outlook(game.layout, weights)] * game.players, []
    outlooks: list[Outlook] = [RuleOutlook(game, seat, weights) for seat in range(game.players)]
    return outlooks, shared_counters(game)


class Appraiser:
    """Evaluates positions for one decision: a seat's estimated score minus its opponents' mean.

    Args:
        game: The game in progress.
        seat: The seat to evaluate for.
        banked: Each seat's points from earlier games of a series.
        weights: The strategy weights. They are applied to every seat's sheet.
        decides: Whether this game determines a winner. False in solitaire, and before the last
            game of a series.
    """

    def __init__(
        self, game: Qwixx, seat: int, banked: Sequence[int], weights: Weights, *, decides: bool
    ) -> None:
        self.game, self.seat, self._banked, self._decides = game, seat, banked, decides
        self.is_last_turn = game.is_last_turn
        self._weights = weights

    @functools.cached_property
    def _outlooks(self) -> list[Outlook]:
        return _outlooks_and_counters(GameKey(self.game), self._weights)[0]

    def value(self, state: QwixxState) -> float:
        """Return the seat's estimated lead, plus or minus `DECISIVE` if it has won or lost."""
        sheets = state.sheets
        time_left = 0.0 if self.is_last_turn(state) else time_left_for(sheets)
        value = self.lead(sheets, time_left)
        if len(sheets) == 1:  # With opponents, a shared counter helps everyone equally.
            for counter in _outlooks_and_counters(GameKey(self.game), self._weights)[1]:
                value += time_left * points_to_come(counter, state.shared[counter.name])
        if state.phase is Phase.OVER:
            value += DECISIVE * self.final_result(state)
        return value

    def value_of(self, sheets: Sequence[Sheet], *, is_over: bool) -> float:
        """Like `value`, but computed from the sheets alone."""
        if is_over:
            return self.lead(sheets, 0.0) + DECISIVE * self.result(sheets)
        return self.lead(sheets, time_left_for(sheets))

    def worth_trying(
        self, state: QwixxState, options: Sequence[QwixxAction]
    ) -> Sequence[QwixxAction]:
        """Return the options that the planner should search. Subclasses may prune them."""
        return options

    def may_end(self, state: QwixxState) -> bool:
        """Return whether this turn may end the game. If not, plans skip opponents' color phases."""
        return self.is_last_turn(state)

    def after_rival(self, state: QwixxState, seat: int, start: QwixxState) -> QwixxState:
        """Return the state after the predicted move of the opponent in `seat`.

        The opponent is normally assumed to maximize its current score, as it would in a last turn.
        `start` is the state in which the bot is making its decision.
        """
        game = self.game
        afters = (game.apply_for(state, seat, action) for action in game.actions_for(state, seat))
        if start.phase is Phase.ROLL and not self.is_last_turn(state):
            # Use the opponent's estimated final score here. If it were assumed to be greedy, the
            # bot would choose dice just to tempt it into a bad cross.
            left = time_left_for(state.sheets)
            return max(afters, key=lambda after: self.final_score(seat, after.sheets[seat], left))
        return max(afters, key=lambda after: after.sheets[seat].score)

    def lead(self, sheets: Sequence[Sheet], time_left: float) -> float:
        """Return the seat's estimated final score minus the mean of its opponents' estimates."""
        own = self.final_score(self.seat, sheets[self.seat], time_left)
        if len(sheets) == 1:
            return own
        rivals = 0.0
        for seat, sheet in enumerate(sheets):
            if seat != self.seat:
                rivals += self.final_score(seat, sheet, time_left)
        return own - rivals / (len(sheets) - 1)

    def final_score(self, seat: int, sheet: Sheet, time_left: float) -> float:
        """Estimate the final score of any seat's sheet."""
        return self._outlooks[seat].cached_final_score(sheet, time_left)

    def final_result(self, state: QwixxState) -> int:
        """Like `result`, but takes a finished state and respects rules that change the winners."""
        by_rules = self._decides and self.game.rules and not any(self._banked)
        if by_rules and (outcome := self.game.outcome(state)):
            return 1 if self.seat in outcome.winners else -1 if outcome.winners else 0
        return self.result(state.sheets)

    def result(self, sheets: Sequence[Sheet]) -> int:
        """Return 1 if ending with `sheets` wins, -1 if it loses, or 0 if `decides` is false."""
        if not self._decides:
            return 0
        totals = [n + sheet.score for n, sheet in zip(self._banked, sheets, strict=True)]
        return 1 if totals[self.seat] == max(totals) else -1
