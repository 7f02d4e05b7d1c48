"""`QwixxBot`, a heuristic Qwixx bot that gives reasons for its moves."""

import random
from typing import Any

import attrs

from tabletop_rules._support.validation import require_rng
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import actions_for, require_waited_for
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.planner import Planner
from tabletop_rules.players.qwixx.heuristic.reasons import reason_for
from tabletop_rules.players.qwixx.heuristic.weights import Weights, weights_from
from tabletop_rules.players.ranking import Advice
from tabletop_rules.qwixx import Qwixx, QwixxAction, QwixxState, Series, SeriesState


@attrs.frozen(repr=False)
class QwixxBot:
    """Plays any Qwixx variant by combining four common strategies.

    It races to lock a row, prefers rows with many crosses, avoids gaps and keeps likely sums open.
    It searches to the end of the current turn, including any choices that rules add. It ends the
    game when that wins, and avoids ending the game when that loses.

    Attributes:
        weights: A dict that gives a weight to any of the strategies `race_to_lock`,
            `many_crosses`, `avoid_gaps` and `likely_sums`. A weight ranges from 0, which turns the
            strategy off, to 10. The default is 1.

    Raises:
        OptionError: `weights` names an unknown strategy, or a weight is out of range.

    Examples:
        >>> from tabletop_rules.bots import QwixxBot
        >>> from tabletop_rules.qwixx import Qwixx, Roll
        >>> game = Qwixx()
        >>> state = game.apply(game.initial_state(), Roll((1, 1), 2, 6, 3, 3))
        >>> best = QwixxBot().rank(game, state, 0)[0]
        >>> print(best.action, best.reason)
        R2 skips nothing; then R3
        >>> QwixxBot(weights={"avoid_gaps": 2}).name
        'QwixxBot(avoid_gaps=2)'
    """

    weights: Weights = attrs.field(default=None, converter=weights_from, kw_only=True)

    def __repr__(self) -> str:
        changed = self.weights.changed()
        return f"{type(self).__name__}({f'weights={changed}' if changed else ''})"

    @property
    def name(self) -> str:
        """The bot's label in results: its class name, followed by any weights that are not 1."""
        changed = [f"{strategy}={weight:g}" for strategy, weight in self.weights.changed().items()]
        return type(self).__name__ + (f"({', '.join(changed)})" if changed else "")

    def choose(
        self, game: Game[Any, Any], state: QwixxState | SeriesState, seat: int, rng: random.Random
    ) -> QwixxAction:
        """Return the best action. `rng` breaks ties.

        Raises:
            UnsupportedError: The game is not Qwixx.
        """
        require_rng(rng)
        appraiser, current = _appraiser_for(game, state, seat, self.weights)
        plans = Planner(appraiser, current).plans(actions_for(game, state, seat))
        best = max(plan.value for plan in plans)
        return rng.choice([plan.actions[0] for plan in plans if plan.value > best - 1e-9])

    def rank(
        self, game: Game[Any, Any], state: QwixxState | SeriesState, seat: int
    ) -> list[Advice]:
        """Return `Advice` for each of `seat`'s legal actions, best first. Costs are in points.

        Raises:
            UnsupportedError: The game is not Qwixx.
            IllegalActionError: The game is not waiting for this seat.
        """
        appraiser, current = _appraiser_for(game, state, seat, self.weights)
        plans = Planner(appraiser, current).plans(actions_for(game, state, seat))
        plans.sort(key=lambda plan: -round(plan.value, 9))
        return [
            Advice(
                action=plan.actions[0],
                cost=max(plans[0].value - plan.value, 0),
                reason=reason_for(appraiser, current, plan),
            )
            for plan in plans
        ]


def _appraiser_for(
    game: Game[Any, Any], state: Any, seat: int, weights: Weights
) -> tuple[Appraiser, QwixxState]:
    """Return an `Appraiser` and the `QwixxState`. In a series, both are for the current game."""
    require_waited_for(game, state, seat)
    if isinstance(game, Series):
        decides = game.players > 1 and state.played == game.games - 1
        return Appraiser(game.game, seat, state.banked, weights, decides=decides), state.current
    if isinstance(game, Qwixx):
        return Appraiser(game, seat, (0,) * game.players, weights, decides=game.players > 1), state
    raise UnsupportedError(f"QwixxBot plays only Qwixx, not {brief(game)}; try MctsBot.")
