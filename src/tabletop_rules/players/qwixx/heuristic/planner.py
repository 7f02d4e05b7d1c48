"""Plays out the rest of a Qwixx turn after each of one seat's options."""

import random
from collections.abc import Sequence
from typing import cast

import attrs

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.players.qwixx.heuristic.appraiser import Appraiser
from tabletop_rules.players.qwixx.heuristic.dice import DiceValues
from tabletop_rules.qwixx import PASS, Phase, QwixxAction, QwixxState, Roll

# Rules can make a turn as long and as wide as they like, so the search has limits.
_MOST_ACTIONS = 60  # In one line of play.
# A line's breadth is the product of the numbers of options along it. Past this limit, only the
# option that looks best at once is followed.
_MOST_BREADTH = 600
# A re-roll after the white phase has begun is judged from a sample of its rolls.
_MOST_ROLLS = 12  # For one option.
_ROLLS_IN_ALL = 120  # For all options together.


@attrs.frozen
class Plan:
    """A seat's actions in the rest of a turn, as far as they can be foreseen."""

    actions: tuple[QwixxAction, ...]
    end: QwixxState  # The state after them, or before a re-roll.
    value: float


def awaits_reroll(appraiser: Appraiser, state: QwixxState) -> bool:
    """Return whether dice are to be rolled again."""
    return state.dice is not None and appraiser.game.to_act(state) is CHANCE


class Planner:
    """Finds the best plan that starts with each option, for the appraiser's seat."""

    def __init__(self, appraiser: Appraiser, state: QwixxState) -> None:
        self._appraiser, self._game, self._seat, self._state = (
            appraiser,
            appraiser.game,
            appraiser.seat,
            state,
        )

    def plans(self, options: Sequence[QwixxAction]) -> list[Plan]:
        """Return a plan for each option, in order."""
        game, seat, state = self._game, self._seat, self._state
        for _ in range(_MOST_ACTIONS):
            if (rival := self._waiting_rival(state)) is None:
                break
            state = self._appraiser.after_rival(state, rival, self._state)
        afters = [game.apply_for(state, seat, option) for option in options]
        if state.phase is Phase.ROLL and any(awaits_reroll(self._appraiser, s) for s in afters):
            rests = self._by_dice(afters)
        else:
            rests = [self._rest(after, len(options), _MOST_ACTIONS) for after in afters]
        return [_starting_with(*each) for each in zip(options, rests, strict=True)]

    def _by_dice(self, states: Sequence[QwixxState]) -> list[Plan]:
        """Value states before the white phase by their dice, whether kept or to be rolled."""
        unasked = min(states, key=lambda s: sum(sheet.question is not None for sheet in s.sheets))
        dice, plans = DiceValues(self._appraiser, unasked), []
        for state in states:
            value = self._appraiser.value(state)
            if awaits_reroll(self._appraiser, state):
                rolls = cast(Sequence[Roll], self._game.actions(state))
                value += dice.mean(rolls[0], rolls[-1])
            elif state.dice is not None:
                value += dice.mean(state.dice, state.dice)
            plans.append(Plan((), state, value))
        return plans

    def _rest(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        """Return the best plan for what is left of the turn."""
        game = self._game
        if state.dice is not None and actions_left:
            if game.to_act(state) is CHANCE:
                return self._before_reroll(state, breadth, actions_left - 1)
            rival = self._waiting_rival(state)
            if rival is None:
                return self._best_option(state, breadth, actions_left - 1)
            # A rival's color phase changes nothing for this seat, unless it decides the game.
            if state.phase is not Phase.COLOR or self._appraiser.may_end(state):
                return self._rest(
                    self._appraiser.after_rival(state, rival, self._state),
                    breadth,
                    actions_left - 1,
                )
        return Plan((), state, self._appraiser.value(state))

    def _best_option(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        game = self._game
        options = self._appraiser.worth_trying(state, game.actions(state))
        steps = [(action, game.apply(state, action)) for action in options]
        if breadth * len(steps) > _MOST_BREADTH and any(after.dice for _, after in steps):
            # A pass looks free until its penalty comes, so it is always followed up.
            best = max(steps, key=lambda step: self._appraiser.value(step[1]))
            is_wide = breadth > _MOST_BREADTH
            steps = [step for step in steps if step is best or (step[0] is PASS and not is_wide)]
        rests = [(a, self._rest(after, breadth * len(steps), actions_left)) for a, after in steps]
        return _starting_with(*max(rests, key=lambda each: each[1].value))

    def _before_reroll(self, state: QwixxState, breadth: int, actions_left: int) -> Plan:
        """Average over all the rolls if they are few, or else over a fixed sample of them."""
        rolls = self._game.actions(state)
        count = min(len(rolls), _MOST_ROLLS, max(_ROLLS_IN_ALL // breadth, 1))
        sample = [rolls[index] for index in random.Random(0).sample(range(len(rolls)), count)]
        afters = (self._game.apply(state, roll) for roll in sample)
        total = sum(self._rest(after, breadth * count, actions_left).value for after in afters)
        return Plan((), state, total / count)

    def _waiting_rival(self, state: QwixxState) -> int | None:
        for actor in self._game.waiting_for(state):
            if isinstance(actor, int) and actor != self._seat:
                return actor
        return None


def _starting_with(action: QwixxAction, rest: Plan) -> Plan:
    return Plan((action, *rest.actions), rest.end, rest.value)
