"""OpenSpiel observers, and the per-viewer history that their information states are built from."""

import hashlib
import math
from collections.abc import Mapping
from typing import Any

import attrs
import numpy as np
import pyspiel

from tabletop_rules.core.learning import EncodableGame
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import event_lines, json_line, visible_to


@attrs.frozen
class Viewpoint:
    """A seat, or a spectator if `viewer` is `None`. `private` leaves out public information."""

    viewer: int | None
    private: bool = False

    def view_json(self, game: Any, state: Any) -> str:
        """Return this viewpoint's view of `state`, as one line of JSON."""
        seen = visible_to(game, state, self.viewer)
        return json_line(_diff(seen, visible_to(game, state, None)) if self.private else seen)

    def move_lines(self, game: Any, state: Any, actor: Actor, action: Any) -> list[str]:
        """Return a line for each event that the viewer sees, and for the action if they took it."""
        events = event_lines(game, state, actor, action, self.viewer)
        if self.private:
            public = event_lines(game, state, actor, action, None)
            events = [event for event in events if event not in public]
        return [f"played {json_line(str(action))}", *events] if actor == self.viewer else events


SPECTATOR = Viewpoint(None)


def _diff(seen: Any, public: Any) -> Any:
    """Return the parts of the JSON data `seen` that differ from `public`."""
    if isinstance(seen, list) and isinstance(public, list) and len(seen) == len(public):
        seen, public = dict(enumerate(seen)), dict(enumerate(public))
    if not (isinstance(seen, dict) and isinstance(public, dict)):
        return seen
    return {
        key: _diff(value, public.get(key))
        for key, value in seen.items()
        if key not in public or value != public[key]
    }


def _view_line(seen: str) -> str:
    # Past views only need to be distinguishable, so a short hash can replace the full text.
    return f"view {hashlib.blake2b(seen.encode(), digest_size=16).hexdigest()}\n"


@attrs.frozen(eq=False)
class _Move:
    """One move. Its text is built lazily and cached, so that random playouts skip that work."""

    before: Any
    actor: Actor
    action: Any
    after: Any
    _texts: dict[Viewpoint, str] = attrs.field(factory=dict, init=False)

    def text(self, game: Any, viewpoint: Viewpoint) -> str:
        """Return what `viewpoint` learns from this move, or "" if the move is invisible to it."""
        if viewpoint not in self._texts:
            heard = viewpoint.move_lines(game, self.before, self.actor, self.action)
            text = "".join(f"{line}\n" for line in heard)
            if (seen := viewpoint.view_json(game, self.after)) != viewpoint.view_json(
                game, self.before
            ):
                text += _view_line(seen)
            self._texts[viewpoint] = text
        return self._texts[viewpoint]


@attrs.frozen(eq=False)
class Memory:
    """The history of a `Concealed` game, from which each viewer's information state is built.

    Attributes:
        earlier: Each viewpoint's history text from before `start`. Only a redeal sets it.
        witnesses: The viewers whose `earlier` text already includes their view of `start`.
    """

    start: Any
    moves: tuple[_Move, ...] = ()
    earlier: Mapping[Viewpoint, str] = attrs.Factory(dict)
    witnesses: tuple[int | None, ...] = ()

    def after(self, actor: Actor, action: Any, state: Any) -> "Memory":
        """Return a copy with one more action, which led to `state`."""
        before = self.moves[-1].after if self.moves else self.start
        moves = (*self.moves, _Move(before, actor, action, state))
        return Memory(self.start, moves, self.earlier, self.witnesses)

    def text(self, game: Any, viewpoint: Viewpoint) -> str:
        """Return a viewpoint's history as text: its own actions, its events and its views."""
        opening = self.earlier.get(viewpoint, "")
        if viewpoint.viewer not in self.witnesses:
            opening += _view_line(viewpoint.view_json(game, self.start))
        return opening + "".join(move.text(game, viewpoint) for move in self.moves)

    def redealt(self, game: Any, seat: int, state: Any) -> "Memory":
        """Return the memory for a state redealt for `seat`. Other seats get the public history."""
        public = self.text(game, SPECTATOR)
        earlier = {Viewpoint(viewer): public for viewer in (None, *range(game.players))}
        for own in (Viewpoint(seat), Viewpoint(seat, private=True)):
            earlier[own] = self.text(game, own)
        return Memory(state, earlier=earlier, witnesses=(None, seat))


class _Observer:
    def __init__(self, game: EncodableGame, has_tensor: bool) -> None:
        self._game = game
        shape = game.observation_shape if has_tensor else (0,)
        self.tensor = np.zeros(math.prod(shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)} if self.tensor.size else {}

    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor with what a seat sees."""
        if self.tensor.size:
            # Assign in place, because OpenSpiel holds a NumPy view of the tensor.
            self.tensor[:] = self._game.observe(state.game_state, player)


class OpenObserver(_Observer):
    """The observer for a game with no hidden information."""

    def __init__(self, game: EncodableGame, kind: Any) -> None:
        self._recalls = kind is not None and kind.perfect_recall
        self._sees = kind is None or kind.public_info
        super().__init__(game, has_tensor=self._sees and not self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        """Return the state as text, or the whole history if the observer has perfect recall."""
        if not self._sees:
            return ""  # Nothing is private.
        return str(state.history_from_start() if self._recalls else state)


class ConcealedObserver(_Observer):
    """The observer for a `Concealed` game. It avoids `state.history()`, which reveals the deal."""

    def __init__(self, game: EncodableGame, kind: Any) -> None:
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        self._recalls, self._public = kind.perfect_recall, kind.public_info
        self._own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._all = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        # `observe` mixes public and private information, so only that combination has a tensor.
        super().__init__(game, has_tensor=self._public and self._own and not self._recalls)

    def string_from(self, state: Any, player: int) -> str:
        """Return the current view as text, preceded by the history if there is perfect recall."""
        return "\n".join(self._text(state, viewpoint) for viewpoint in self._viewpoints(player))

    def _viewpoints(self, player: int) -> list[Viewpoint]:
        if not self._own and not self._all:
            return [SPECTATOR] if self._public else []
        seats = range(self._game.players) if self._all else [player]
        return [Viewpoint(seat, private=not self._public) for seat in seats]

    def _text(self, state: Any, viewpoint: Viewpoint) -> str:
        heading = "Public" if viewpoint.viewer is None else f"Seat {viewpoint.viewer}"
        past = state.memory.text(self._game, viewpoint) if self._recalls else ""
        return f"{heading}\n{past}{viewpoint.view_json(self._game, state.game_state)}"
