"""What each viewer of a game with hidden parts sees and remembers, as text."""

import hashlib
from collections.abc import Mapping
from typing import Any

import attrs

from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import json_line, news, sight


@attrs.frozen
class Viewpoint:
    """A seat or a spectator. A `private` one sees only what a spectator does not."""

    viewer: int | None
    private: bool = False

    def sees(self, game: Any, state: Any) -> str:
        """Return what it sees of a state."""
        seen = sight(game, state, self.viewer)
        return json_line(_beyond(seen, sight(game, state, None)) if self.private else seen)

    def hears(self, game: Any, state: Any, actor: Actor, action: Any) -> list[str]:
        """Return what it learns of an action: the events, and the action if it is its own."""
        events = news(game, state, actor, action, self.viewer)
        if self.private:
            public = news(game, state, actor, action, None)
            events = [event for event in events if event not in public]
        return [f"played {json_line(str(action))}", *events] if actor == self.viewer else events


SPECTATOR = Viewpoint(None)


def _beyond(seen: Any, public: Any) -> Any:
    """Return the parts of some JSON data that differ from its public form."""
    if isinstance(seen, list) and isinstance(public, list) and len(seen) == len(public):
        seen, public = dict(enumerate(seen)), dict(enumerate(public))
    if not (isinstance(seen, dict) and isinstance(public, dict)):
        return seen
    return {
        key: _beyond(value, public.get(key))
        for key, value in seen.items()
        if key not in public or value != public[key]
    }


def _view_line(seen: str) -> str:
    # A digest tells past views apart as well as the views would, in a far shorter text.
    return f"view {hashlib.blake2b(seen.encode(), digest_size=16).hexdigest()}\n"


@attrs.frozen(eq=False)
class _Move:
    """One move. Its text is made on request, so that a random playout pays for none."""

    before: Any
    actor: Actor
    action: Any
    after: Any
    _texts: dict[Viewpoint, str] = attrs.field(factory=dict, init=False)

    def text(self, game: Any, viewpoint: Viewpoint) -> str:
        """Return what a viewpoint learns. A move that it cannot notice leaves no trace."""
        if viewpoint not in self._texts:
            heard = viewpoint.hears(game, self.before, self.actor, self.action)
            text = "".join(f"{line}\n" for line in heard)
            if (seen := viewpoint.sees(game, self.after)) != viewpoint.sees(game, self.before):
                text += _view_line(seen)
            self._texts[viewpoint] = text
        return self._texts[viewpoint]


@attrs.frozen(eq=False)
class Memory:
    """The moves since a start, and what was known before it.

    Attributes:
        earlier: What each viewpoint remembers from before the start.
        witnesses: The viewers whose earlier memory already ends with their view of the start.
    """

    start: Any
    moves: tuple[_Move, ...] = ()
    earlier: Mapping[Viewpoint, str] = attrs.Factory(dict)
    witnesses: tuple[int | None, ...] = ()

    def after(self, actor: Actor, action: Any, state: Any) -> "Memory":
        """Return the memory after one more action, which led to this state."""
        before = self.moves[-1].after if self.moves else self.start
        moves = (*self.moves, _Move(before, actor, action, state))
        return Memory(self.start, moves, self.earlier, self.witnesses)

    def text(self, game: Any, viewpoint: Viewpoint) -> str:
        """Return all that a viewpoint has done, been told and seen, in order."""
        opening = self.earlier.get(viewpoint, "")
        if viewpoint.viewer not in self.witnesses:
            opening += _view_line(viewpoint.sees(game, self.start))
        return opening + "".join(move.text(game, viewpoint) for move in self.moves)

    def redealt(self, game: Any, seat: int, state: Any) -> "Memory":
        """Return the memory for a seat's redeal, where the others keep only the public past."""
        public = self.text(game, SPECTATOR)
        earlier = {Viewpoint(viewer): public for viewer in (None, *range(game.players))}
        for own in (Viewpoint(seat), Viewpoint(seat, private=True)):
            earlier[own] = self.text(game, own)
        return Memory(state, earlier=earlier, witnesses=(None, seat))
