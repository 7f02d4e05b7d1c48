"""Reinforcement-learning logic that the environment adapters and batched games share."""

import random
from collections.abc import Mapping
from typing import Any, Protocol, cast

import attrs

from tabletop_rules._support.validation import action_id, one_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import random_action
from tabletop_rules.core.near_misses import near_miss
from tabletop_rules.core.protocols import CHANCE, Encodable, Game, Storable
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import InvalidStateError, UnsupportedError


class EncodableGame(Game[Any, Any], Encodable[Any, Any], Protocol):
    """A `Game` that is also `Encodable`, as adapters and batches require."""


def win_reward(has_won: Any, anyone_has_won: Any) -> Any:
    """Return 1 for a win, -1 for a loss and 0 if nobody won. Accepts bools or bool arrays."""
    return (2 * has_won - 1) * anyone_has_won


@attrs.frozen
class LearningProblem:
    """A game with an episode's move limit and its kind of reward, `"win"` or `"score"`."""

    game: EncodableGame
    max_moves: int
    reward: str

    @staticmethod
    def from_arguments(
        game: object, options: Mapping[str, Any] | None, max_moves: int, reward: str | None
    ) -> "LearningProblem":
        """Validate a user's arguments, load the game and choose the default reward."""
        loaded: Any = game_from(game, options)
        if not isinstance(loaded, Encodable):
            why = near_miss(loaded, Encodable)
            raise UnsupportedError(f"{brief(loaded)} has no adapters: it is not Encodable.{why}")
        encodable: Any = loaded
        scored = encodable.score_range is not None
        if reward is None:
            reward = "score" if scored and encodable.players == 1 else "win"
        if one_of("reward", reward, ("win", "score")) == "score" and not scored:
            raise UnsupportedError(f"{brief(loaded)} has no scores; use reward='win'.")
        return LearningProblem(encodable, whole_number("max_moves", max_moves, 1), reward)

    def __deepcopy__(self, memo: object) -> "LearningProblem":
        return self

    @property
    def reward_range(self) -> tuple[float, float]:
        """The lowest and highest reward. The range includes 0, the reward at the move limit."""
        scores = self.game.score_range if self.reward == "score" else None
        low, high = scores or (-1, 1)
        return float(min(low, 0)), float(max(high, 0))

    def checked_start(self, start: object) -> Any:
        """Return `start`, a state or its JSON form, as a state. A `Storable` game validates it."""
        # States are hashable, so a list or a dict must be `dump_state` output.
        if isinstance(start, Mapping | list):
            return self.load_state(start)
        if isinstance(self.game, Storable):
            return self.load_state(cast("Storable[Any]", self.game).dump_state(start))
        return start

    def load_state(self, stored: object) -> Any:
        """Load a state from JSON data. Raise `UnsupportedError` if the game is not `Storable`."""
        if not isinstance(self.game, Storable):
            raise UnsupportedError(
                f"{brief(self.game)} cannot read a stored state: it is not Storable."
                + near_miss(self.game, Storable)
            )
        return cast("Storable[Any]", self.game).load_state(stored)

    def first_state(self, reset_options: object) -> Any:
        """Return an episode's first state: `reset_options["start"]`, or else the initial state.

        Other keys are ignored, as PettingZoo requires.
        """
        start = reset_options.get("start") if isinstance(reset_options, Mapping) else None
        if start is None:
            return self.game.initial_state()
        state = self.checked_start(start)
        if self.game.outcome(state) is not None:
            raise InvalidStateError("An episode cannot start from a game that is already over.")
        return state

    def rewards(self, state: Any) -> list[float]:
        """Return each seat's reward on reaching a state."""
        outcome, seats = self.game.outcome(state), range(self.game.players)
        if outcome is not None and self.reward == "score" and outcome.scores is not None:
            return [float(score) for score in outcome.scores]
        winners = () if outcome is None else outcome.winners
        return [float(win_reward(seat in winners, bool(winners))) for seat in seats]

    def ending(self, state: Any, moves: int) -> tuple[bool, bool]:
        """Return whether an episode is terminated, and whether it is truncated."""
        if (outcome := self.game.outcome(state)) is None:
            return False, moves >= self.max_moves
        return not outcome.truncated, bool(outcome.truncated)

    def legal_ids(self, state: Any) -> list[int]:
        """Return the ids of the legal actions of the seat to act."""
        return list(map(self.game.encode_action, self.game.actions(state)))

    def action(self, given: object) -> Any:
        """Validate the action id `given`, and return the action that it encodes."""
        return self.game.decode_action(action_id(given, self.game.action_count))

    def after_rolls(self, state: Any, dice: random.Random) -> Any:
        """Play random chance moves until a seat must act or the game ends. Return that state."""
        while self.game.to_act(state) is CHANCE:
            state = self.game.apply(state, random_action(self.game.actions(state), dice))
        return state
