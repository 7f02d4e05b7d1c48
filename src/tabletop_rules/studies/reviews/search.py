"""The fallback advisor for reviews, which rates positions in any game by random playouts."""

import math
import random
import statistics
from collections.abc import Mapping, Sequence
from typing import Any

from tabletop_rules.core.generic import (
    actions_for,
    apply_for,
    count_of,
    has_secrets,
    payoff,
    traits_of,
)
from tabletop_rules.core.play import playout
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.ranking import Advice

_PLAYOUTS = 120  # Per choice, divided among its options.
_MIN_OPTION_PLAYOUTS = 20
_RECHECK_PLAYOUTS = 150
_PROSPECT_PLAYOUTS = 60
_MOST_MOVES = 1000  # A longer playout is cut off, and counts as a game that nobody won.
_MOST_OPTIONS = 500
_Z = 1.96


class SearchAdvisor:
    """Rates positions by random playouts, in chances of winning or, for solitaire, in points.

    Attributes:
        margins: The 95% margin of error of each `prospects` call that used playouts.
    """

    name = "a search"

    def __init__(self, game: Any) -> None:
        self._game, self._teams = game, traits_of(game).teams
        end = game.outcome(playout(game, random.Random(0), max_moves=_MOST_MOVES))
        self.is_in_points = game.players == 1 and end is not None and end.scores is not None
        self.margins: list[float] = []

    def rank(self, state: Any, seat: int, chosen: Any = None) -> list[Advice]:
        """Return a seat's options, best first. A cost that is not significant is reported as 0.

        If `chosen` looks worse than the best but not significantly, more playouts compare the two.
        """
        options = actions_for(self._game, state, seat)
        if count_of(options) > _MOST_OPTIONS:
            raise UnsupportedError(f"A search cannot weigh {len(options):,} options at once.")
        count = max(_PLAYOUTS // len(options), _MIN_OPTION_PLAYOUTS)
        deals = self._deals(state, seat, range(count))
        results = {option: self._results(deals, seat, option) for option in options}
        best = max(results, key=lambda option: sum(results[option]))
        # Picking the best of several samples overrates it, so require a wider lead than usual.
        costs = {each: _loss(results[best], results[each], _Z + 0.5) for each in results}
        if chosen in costs and not costs[chosen] and _loss(results[best], results[chosen], 0.9):
            deals = self._deals(state, seat, range(count, count + _RECHECK_PLAYOUTS))
            results |= {each: self._results(deals, seat, each) for each in (best, chosen)}
            costs[chosen] = _loss(results[best], results[chosen], _Z)
        order = sorted(results, key=lambda o: (o != best, costs[o], -statistics.fmean(results[o])))
        return [Advice(each, costs[each], self._reason(results[each])) for each in order]

    def prospects(self, state: Any) -> tuple[float, ...]:
        """Return each seat's chance of winning, or the one seat's expected score."""
        if (outcome := self._sure_outcome(state)) is not None:
            return tuple(self._payoff(outcome, seat) for seat in range(self._game.players))
        ends = [self._played_out(state, number) for number in range(_PROSPECT_PLAYOUTS)]
        by_seat = [[self._payoff(end, seat) for end in ends] for seat in range(self._game.players)]
        self.margins.append(_Z * max(map(statistics.stdev, by_seat)) / math.sqrt(len(ends)))
        return tuple(map(statistics.fmean, by_seat))

    def _deals(self, state: Any, seat: int, numbers: range) -> dict[int, Any]:
        """Return a start state for each playout number, redealing any cards hidden from `seat`."""
        if not has_secrets(self._game):
            return dict.fromkeys(numbers, state)
        return {n: self._game.redeal(state, seat, random.Random(n)) for n in numbers}

    def _results(self, deals: Mapping[int, Any], seat: int, option: Any) -> list[float]:
        """Return the payoff of `option` in each playout. All options use the same random seeds."""
        afters = {deal: apply_for(self._game, deal, seat, option) for deal in set(deals.values())}
        sure = {deal: self._sure_outcome(after) for deal, after in afters.items()}
        return [
            self._payoff(sure[deal] or self._played_out(afters[deal], number), seat)
            for number, deal in deals.items()
        ]

    def _sure_outcome(self, state: Any) -> Outcome | None:
        """Return the outcome if the game is over or the player to move can win at once."""
        game, actor = self._game, self._game.to_act(state)
        if actor is None:
            return game.outcome(state)  # type: ignore[no-any-return]
        can_be_seen = isinstance(actor, int) and game.players > 1 and not has_secrets(game)
        for action in list(game.actions(state))[:_MOST_OPTIONS] if can_be_seen else ():
            outcome: Outcome | None = game.outcome(game.apply(state, action))
            if outcome is not None and self._payoff(outcome, actor) == 1:
                return outcome
        return None

    def _played_out(self, state: Any, number: int) -> Outcome | None:
        end = playout(self._game, random.Random(f"{number}"), state=state, max_moves=_MOST_MOVES)
        outcome: Outcome | None = self._game.outcome(end)
        return outcome

    def _payoff(self, outcome: Outcome | None, seat: int) -> float:
        if self.is_in_points:
            return float(outcome.scores[0]) if outcome and outcome.scores else 0.0
        return payoff(outcome, seat, self._teams)

    def _reason(self, results: Sequence[float]) -> str:
        if self.is_in_points:
            return f"averaged {statistics.fmean(results):.1f} in {len(results)} random games"
        return f"won {sum(results):.0f} of {len(results)} random games"


def _loss(best: Sequence[float], own: Sequence[float], errors: float) -> float:
    """Return the mean of `best - own` if it exceeds `errors` standard errors, or else 0."""
    losses = [theirs - ours for theirs, ours in zip(best, own, strict=True)]
    loss = statistics.fmean(losses)
    return loss if loss > errors * statistics.stdev(losses) / math.sqrt(len(losses)) else 0.0
