"""The members that our environments add to Gymnasium's, declared for users' type checkers.

The factories return `SeatEnv | Any`, since with `SeatEnv` alone `env = Wrapper(env)` would be a
type error. All other members are inherited, so that they keep Gymnasium's types.
"""

import abc
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from tabletop_rules.core.learning import EncodableGame


class SeatEnv(gymnasium.Env[Any, Any], abc.ABC):
    """The type of environment that `gymnasium_env` returns."""

    game: EncodableGame
    game_state: Any

    @abc.abstractmethod
    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal."""


class SeatEnvs(VectorEnv[Any, Any, Any], abc.ABC):
    """The type of environment that `vector_env` returns."""

    game: EncodableGame
    autoreset_mode: AutoresetMode

    @property
    @abc.abstractmethod
    def compiled(self) -> bool:
        """Whether the games and the opponents run in compiled code."""

    @property
    @abc.abstractmethod
    def why_not_compiled(self) -> str | None:
        """The reason that `compiled` is false, as a sentence, or `None` if it is true."""

    @abc.abstractmethod
    def game_state(self, index: int) -> Any:
        """Return the state of game `index`, as an ordinary state object."""

    @abc.abstractmethod
    def action_masks(self) -> NDArray[np.bool_]:
        """Return a mask of the legal action ids, with one row per game."""
