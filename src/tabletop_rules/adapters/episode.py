"""The base class of the PettingZoo and Gymnasium environments: spaces, arrays and rendering."""

import math
import struct
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tabletop_rules._support.extras import require
from tabletop_rules._support.validation import one_of
from tabletop_rules.adapters.common import RENDER_MODES, svg_for, text_for
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.protocols import SvgDrawable
from tabletop_rules.errors import IllegalActionError, UnsupportedError


def unfinished_error() -> IllegalActionError:
    """Return the error to raise after an exception or Ctrl-C interrupted a step or reset."""
    message = "The last step or reset did not finish; call reset() first."
    return IllegalActionError("not-started", message)


class Episode:
    """An environment's game and current state. A copy or a pickle of it can continue the game."""

    render_mode: str | None
    _viewer: int | None = None  # The seat whose hidden cards `render` may show.

    def __init__(self, problem: LearningProblem, render_mode: str | None) -> None:
        if render_mode is not None:
            one_of("render_mode", render_mode, RENDER_MODES)
        if render_mode == "rgb_array":
            if not isinstance(problem.game, SvgDrawable):
                name = type(problem.game).__name__
                raise UnsupportedError(f"{name} is not SvgDrawable, so it has no 'rgb_array'.")
            require("render", "resvg_py", "PIL")
        self.render_mode = render_mode
        self._frame_size: tuple[int, int] | None = None
        self.game = problem.game
        self.game_state: Any = None
        self._problem = problem
        self._shape = tuple(problem.game.observation_shape)
        self._format = f"{math.prod(self._shape)}f"
        self._moves = 0
        self._is_over = False
        self._is_changing = False  # Stays true if Ctrl-C interrupts a step or reset.

    def _box_space(self) -> spaces.Space[Any]:
        return spaces.Box(0.0, 1.0, self._shape, np.float32)

    def _require_started(self) -> None:
        if self.game_state is None:
            raise IllegalActionError("not-started", "There is no game yet; call reset() first.")
        if self._is_changing:
            raise unfinished_error()

    def _observation(self, seat: int) -> NDArray[np.float32]:
        # struct packs floats more quickly than NumPy converts them.
        observation = np.empty(self._shape, np.float32)
        struct.pack_into(
            self._format, observation.data, 0, *self.game.observe(self.game_state, seat)
        )
        return observation

    def _mask(self, seat: int) -> NDArray[np.int8]:
        mask = bytearray(self.game.action_count)
        if not self._is_over and self.game.to_act(self.game_state) == seat:
            for action_id in self._problem.legal_ids(self.game_state):
                mask[action_id] = 1
        return np.frombuffer(mask, np.int8)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """Return the state as text or pixels, or print it, as `render_mode` says."""
        if self.render_mode is None:
            return None
        self._require_started()
        if self.render_mode == "rgb_array":
            return self._frame()
        text = text_for(self.game, self.game_state, self._viewer)
        if self.render_mode == "human":
            print(text, end="\n\n")
            return None
        return text

    def _frame(self) -> NDArray[np.uint8]:
        from tabletop_rules.adapters.frames import frame

        pixels = frame(svg_for(self.game, self.game_state, self._viewer), self._frame_size)
        # A picture may change size during a game, but all frames of a video need the same size.
        self._frame_size = (pixels.shape[0], pixels.shape[1])
        return pixels

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""
