"""What our environments add to Gymnasium's, for a user's type checker.

The factories declare `SeatEnv | Any`, since with `SeatEnv` alone `env = Wrapper(env)` would be an
error. All else is inherited, so that it keeps the types that Gymnasium gives it.
"""

import abc
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from tabletop_rules.core.learning import EncodableGame


class SeatEnv(gymnasium.Env[Any, Any], abc.ABC):
    """What `gymnasium_env` returns."""

    game: EncodableGame
    game_state: Any

    @abc.abstractmethod
    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal."""


class SeatEnvs(VectorEnv[Any, Any, Any], abc.ABC):
    """What `vector_env` returns."""

    game: EncodableGame
    autoreset_mode: AutoresetMode

    @property
    @abc.abstractmethod
    def compiled(self) -> bool:
        """Whether the games and the opponents run in compiled code."""

    @property
    @abc.abstractmethod
    def why_not_compiled(self) -> str | None:
        """A sentence that says why they do not, or `None`."""

    @abc.abstractmethod
    def game_state(self, index: int) -> Any:
        """Return the checked state of one game."""

    @abc.abstractmethod
    def action_masks(self) -> NDArray[np.bool_]:
        """Return each game's mask of legal ids."""
