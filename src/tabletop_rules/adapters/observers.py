"""The objects through which OpenSpiel reads a state, as a tensor or as text."""

import math
from typing import Any

import numpy as np
import pyspiel

from tabletop_rules.adapters.recall import SPECTATOR, Viewpoint
from tabletop_rules.core.learning import EncodableGame


class _Observer:
    def __init__(self, game: EncodableGame, has_tensor: bool) -> None:
        self._game = game
        shape = game.observation_shape if has_tensor else (0,)
        self.tensor = np.zeros(math.prod(shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)} if self.tensor.size else {}

    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor with what a seat sees."""
        if self.tensor.size:
            # In place, because OpenSpiel holds a view of it.
            self.tensor[:] = self._game.observe(state.game_state, player)


class OpenObserver(_Observer):
    """For a game in which everything is public."""

    def __init__(self, game: EncodableGame, kind: Any) -> None:
        self._recalls = kind is not None and kind.perfect_recall
        self._sees = kind is None or kind.public_info
        super().__init__(game, has_tensor=self._sees and not self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        """Return what a seat sees, or all that it remembers, as text."""
        if not self._sees:
            return ""  # Nothing is private.
        return str(state.history_from_start() if self._recalls else state)


class ConcealedObserver(_Observer):
    """For a game with hidden parts. It never reads the history, which holds the deal."""

    def __init__(self, game: EncodableGame, kind: Any) -> None:
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        self._recalls, self._public = kind.perfect_recall, kind.public_info
        self._own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._all = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        # A game's observation is one seat's whole sight, and cannot be taken apart.
        super().__init__(game, has_tensor=self._public and self._own and not self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        """Return what is seen, after all that is remembered if the observer has perfect recall."""
        return "\n".join(self._text(state, viewpoint) for viewpoint in self._viewpoints(player))

    def _viewpoints(self, player: int) -> list[Viewpoint]:
        if not self._own and not self._all:
            return [SPECTATOR] if self._public else []
        seats = range(self._game.players) if self._all else [player]
        return [Viewpoint(seat, private=not self._public) for seat in seats]

    def _text(self, state: Any, viewpoint: Viewpoint) -> str:
        heading = "Public" if viewpoint.viewer is None else f"Seat {viewpoint.viewer}"
        past = state.memory.text(self._game, viewpoint) if self._recalls else ""
        return f"{heading}\n{past}{viewpoint.sees(self._game, state.game_state)}"
