"""Hashes of what has happened at a table, from which its cursors and tickets are made.

They are worked out as each move is made, so that looking at a table never walks its history.
"""

import hashlib
import json
from typing import Any

import attrs

from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import Game, Viewable
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.core.views import events_of


def digest(*facts: object) -> str:
    """Return a hash of JSON data that is the same in every process."""
    text = json.dumps(facts, sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


@attrs.frozen
class Fingerprint:
    """Stands for a list of moves or events, in a few bytes however long the list is.

    Attributes:
        count: How long the list is.
        digest: A hash of its items, in order.
    """

    count: int
    digest: str

    def after(self, item: object) -> "Fingerprint":
        """Return the fingerprint of the list with one more item."""
        return Fingerprint(self.count + 1, digest(self.digest, item))

    @property
    def cursor(self) -> str:
        """The text that clients are given."""
        return f"{self.count}-{self.digest}"


def count_in(cursor: str) -> int:
    """Return the `count` that a cursor holds, or 0 if the text is no cursor."""
    count = cursor.partition("-")[0]
    return int(count) if count.isdecimal() and len(count) < 20 else 0


@attrs.frozen
class OpenTrail:
    """The past of a game in which everybody sees every move.

    Attributes:
        moves: The fingerprint of all the moves.
        own_moves: For each actor, the fingerprint of its own moves.
        has_view: Whether the game has a view of its own.
    """

    moves: Fingerprint
    own_moves: dict[Actor, Fingerprint]
    has_view: bool

    def after(self, game: Game[Any, Any], state: Any, actor: Actor, action: Any) -> "OpenTrail":
        """Return the trail after a move that is made in this state."""
        moves = self.moves.after([written_actor(actor), str(action)])
        own = self.own_moves.get(actor, Fingerprint(0, "")).after(str(action))
        return OpenTrail(moves, self.own_moves | {actor: own}, self.has_view)

    def fingerprint(self, viewer: int | None) -> Fingerprint:
        """Return the fingerprint of what the viewer has seen."""
        return self.moves

    def past(self, viewer: int | None) -> object:
        """Return what a ticket must hold of the past, beside the viewer's view."""
        if not self.has_view:
            return self.moves.digest
        # Simultaneous answers may come in any order. If the order mattered, the view shows it.
        return {str(actor): fingerprint.digest for actor, fingerprint in self.own_moves.items()}


@attrs.frozen
class ConcealedTrail:
    """The past of a `Concealed` game, which for each viewer is that viewer's events and no more.

    Attributes:
        events: For each viewer, the fingerprint of its events.
    """

    events: dict[int | None, Fingerprint]

    def after(
        self, game: Game[Any, Any], state: Any, actor: Actor, action: Any
    ) -> "ConcealedTrail":
        """Return the trail after a move that is made in this state."""
        prints = dict(self.events)
        for viewer in prints:
            for event in events_of(game, state, actor, action, viewer):
                prints[viewer] = prints[viewer].after(event.as_dict())
        return ConcealedTrail(prints)

    def fingerprint(self, viewer: int | None) -> Fingerprint:
        """Return the fingerprint of what the viewer has seen."""
        return self.events[viewer]

    def past(self, viewer: int | None) -> object:
        """Return what a ticket must hold of the past, beside the viewer's view."""
        return self.events[viewer].digest


Trail = OpenTrail | ConcealedTrail


def first_trail(game: Game[Any, Any], name: str, setup: object) -> Trail:
    """Return the trail before any move. `setup` is the options and the start, as JSON data."""
    if has_secrets(game):
        # The setup is left out, since it may hold hidden cards.
        start = Fingerprint(0, digest(name))
        return ConcealedTrail(dict.fromkeys([None, *range(game.players)], start))
    start = Fingerprint(0, digest(name, setup))
    return OpenTrail(start, {}, isinstance(game, Viewable))
