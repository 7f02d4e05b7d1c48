"""The fallback advisor for reviews, which rates positions in any game by random playouts."""

import random
import statistics
from collections.abc import Iterable, Mapping, Sequence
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
from tabletop_rules.studies.statistics import Figure, Sample

_PLAYOUTS = 120  # Per choice, divided among its options.
_MIN_OPTION_PLAYOUTS = 20
_RECHECK_PLAYOUTS = 150
_PROSPECT_PLAYOUTS = 60
_MOST_MOVES = 1000  # A longer playout is cut off, and counts as a game that nobody won.
_MOST_OPTIONS = 500


class SearchAdvisor:
    """Rates positions by random playouts, in chances of winning or, for solitaire, in points.

    `effort` scales every number of playouts. With fewer, margins grow and fewer costs are clear.

    Attributes:
        margins: The 95% margin of error of each `prospects` call that used playouts.
    """

    name = "a search"

    def __init__(self, game: Any, effort: float = 1) -> None:
        self._effort = effort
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
        count = self._scaled(max(_PLAYOUTS // len(options), _MIN_OPTION_PLAYOUTS))
        deals = self._deals(state, seat, range(count))
        results = {option: self._results(deals, seat, option) for option in options}
        best = max(results, key=lambda option: sum(results[option]))
        losses = {each: self._loss(results[best], results[each]) for each in results}
        if chosen in losses and _is_suspicious(losses[chosen]):
            deals = self._deals(state, seat, range(count, count + self._scaled(_RECHECK_PLAYOUTS)))
            results |= {each: self._results(deals, seat, each) for each in (best, chosen)}
            losses[chosen] = self._loss(results[best], results[chosen])
        costs = {each: loss.value if loss.low > 0 else 0.0 for each, loss in losses.items()}
        order = sorted(results, key=lambda o: (o != best, costs[o], -statistics.fmean(results[o])))
        return [Advice(each, costs[each], self._reason(results[each])) for each in order]

    def prospects(self, state: Any) -> tuple[float, ...]:
        """Return each seat's chance of winning, or the one seat's expected score."""
        seats = range(self._game.players)
        if (outcome := self._game.outcome(state)) is not None:
            return tuple(self._payoff(outcome, seat) for seat in seats)
        ends = [
            self._played_out(state, number) for number in range(self._scaled(_PROSPECT_PLAYOUTS))
        ]
        figures = [self._figure((self._payoff(end, seat) for end in ends), 0.0) for seat in seats]
        self.margins.append(max(figure.high - figure.low for figure in figures) / 2)
        return tuple(figure.value for figure in figures)

    def _scaled(self, playouts: int) -> int:
        return round(playouts * self._effort)

    def _deals(self, state: Any, seat: int, numbers: range) -> dict[int, Any]:
        """Return a start state for each playout number, redealing any cards hidden from `seat`."""
        if not has_secrets(self._game):
            return dict.fromkeys(numbers, state)
        return {n: self._game.redeal(state, seat, random.Random(n)) for n in numbers}

    def _results(self, deals: Mapping[int, Any], seat: int, option: Any) -> list[float]:
        """Return the payoff of `option` in each playout. All options use the same random seeds."""
        afters = {deal: apply_for(self._game, deal, seat, option) for deal in set(deals.values())}
        ends = (self._played_out(afters[deal], number) for number, deal in deals.items())
        return [self._payoff(end, seat) for end in ends]

    def _loss(self, best: Sequence[float], own: Sequence[float]) -> Figure:
        """Return the mean of `best - own`, whose items are pairs of playouts with one seed."""
        return self._figure(theirs - ours for theirs, ours in zip(best, own, strict=True))

    def _figure(self, values: Iterable[float], lowest: float = -1.0) -> Figure:
        sample = Sample(values)
        return sample.mean(scale=1) if self.is_in_points else sample.proportion(lowest)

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


def _is_suspicious(loss: Figure) -> bool:
    """Return whether a loss is not significant, but is large enough to be worth more playouts."""
    return loss.low <= 0 and loss.value > (loss.value - loss.low) / 3
