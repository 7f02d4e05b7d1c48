"""How good a position of Qwixx is for one seat."""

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

DECISIVE = 1000.0  # Outweighs any difference in points.


class Same:
    """Keys a cache by a game's identity. An equal game may be one whose rules' code has changed."""

    def __init__(self, game: Qwixx) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.game is self.game


@functools.lru_cache(maxsize=32)
def _study(same: Same, weights: Weights) -> tuple[list[Outlook], list[Counter]]:
    game = same.game
    if not game.rules:
        return [Outlook(game.layout, weights)] * game.players, []
    outlooks: list[Outlook] = [RuleOutlook(game, seat, weights) for seat in range(game.players)]
    return outlooks, shared_counters(game)


class Appraiser:
    """Values positions during one decision: a seat's likely score, less its rivals' mean.

    Args:
        game: The game in progress.
        seat: Whose side it takes.
        banked: Each seat's points from earlier games.
        weights: How much each strategy counts, on every seat's sheet.
        decides: Whether the end of this game makes a winner.
    """

    def __init__(
        self, game: Qwixx, seat: int, banked: Sequence[int], weights: Weights, *, decides: bool
    ) -> None:
        self.game, self.seat, self._banked, self._decides = game, seat, banked, decides
        self.is_last_turn = game.is_last_turn
        self._weights = weights

    @functools.cached_property
    def _outlooks(self) -> list[Outlook]:
        return _study(Same(self.game), self._weights)[0]

    def value(self, state: QwixxState) -> float:
        """Return the value of a state."""
        sheets = state.sheets
        time_left = 0.0 if self.is_last_turn(state) else time_left_for(sheets)
        value = self.lead(sheets, time_left)
        if len(sheets) == 1:  # A shared counter helps rivals just as much, so gives no lead.
            for counter in _study(Same(self.game), self._weights)[1]:
                value += time_left * points_to_come(counter, state.shared[counter.name])
        if state.phase is Phase.OVER:
            value += DECISIVE * self.final_result(state)
        return value

    def value_of(self, sheets: Sequence[Sheet], *, is_over: bool) -> float:
        """Return the value of some sheets, with no regard to the rest of a state."""
        if is_over:
            return self.lead(sheets, 0.0) + DECISIVE * self.result(sheets)
        return self.lead(sheets, time_left_for(sheets))

    def worth_trying(
        self, state: QwixxState, options: Sequence[QwixxAction]
    ) -> Sequence[QwixxAction]:
        """Return those of the seat's options that a plan follows."""
        return options

    def may_end(self, state: QwixxState) -> bool:
        """Return whether a rival's color phase has to be played out, as it may decide the game."""
        return self.is_last_turn(state)

    def after_rival(self, state: QwixxState, seat: int, start: QwixxState) -> QwixxState:
        """Guess that a rival takes the most points on offer, as it would in a last turn."""
        game = self.game
        afters = (game.apply_for(state, seat, action) for action in game.actions_for(state, seat))
        if start.phase is Phase.ROLL and not self.is_last_turn(state):
            # Were the rival greedy here, the bot would pick dice to tempt it into a bad cross.
            left = time_left_for(state.sheets)
            return max(afters, key=lambda after: self.final_score(seat, after.sheets[seat], left))
        return max(afters, key=lambda after: after.sheets[seat].score)

    def lead(self, sheets: Sequence[Sheet], time_left: float) -> float:
        """Return the seat's likely score, less the mean of its rivals'."""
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
        return self._outlooks[seat].remembered_score(sheet, time_left)

    def final_result(self, state: QwixxState) -> int:
        """Return the `result` of a finished game, in which rules may have chosen the winners."""
        by_rules = self._decides and self.game.rules and not any(self._banked)
        if by_rules and (outcome := self.game.outcome(state)):
            return 1 if self.seat in outcome.winners else -1 if outcome.winners else 0
        return self.result(state.sheets)

    def result(self, sheets: Sequence[Sheet]) -> int:
        """Return 1 or -1 if an end with these sheets wins or loses the whole game, or else 0."""
        if not self._decides:
            return 0
        totals = [n + sheet.score for n, sheet in zip(self._banked, sheets, strict=True)]
        return 1 if totals[self.seat] == max(totals) else -1
