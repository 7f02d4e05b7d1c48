"""Digests of what has happened at a table, from which its cursors and tickets are made.

They are worked out as each move is made, so that looking at a table never walks its history.
"""

import hashlib
import json
from typing import Any

import attrs

from tabletop_rules.core.generic import implements
from tabletop_rules.core.protocols import Concealed, Game, Viewable
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.core.views import events_of


def digest(*facts: object) -> str:
    """Return a hash of JSON data that is the same in every process."""
    text = json.dumps(facts, sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


@attrs.frozen
class Mark:
    """A place in a sequence of facts.

    Attributes:
        count: How many facts lie before it.
        digest: A hash of them all, in order.
    """

    count: int
    digest: str

    def after(self, fact: object) -> "Mark":
        """Return the place after one more fact."""
        return Mark(self.count + 1, digest(self.digest, fact))

    @property
    def cursor(self) -> str:
        """The text that clients are given."""
        return f"{self.count}-{self.digest}"


def count_in(cursor: str) -> int:
    """Return the `count` of the mark that a cursor was made from, or 0 if it is no cursor."""
    count = cursor.partition("-")[0]
    return int(count) if count.isdecimal() and len(count) < 20 else 0


@attrs.frozen
class OpenTrail:
    """The past of a game in which everybody sees every move.

    Attributes:
        moves: The place in the sequence of moves.
        own_moves: For each actor, the place in the sequence of its own moves.
        has_view: Whether the game has a view of its own.
    """

    moves: Mark
    own_moves: dict[Actor, Mark]
    has_view: bool

    def after(self, game: Game[Any, Any], state: Any, actor: Actor, action: Any) -> "OpenTrail":
        """Return the trail after a move that is made in this state."""
        moves = self.moves.after([written_actor(actor), str(action)])
        own = self.own_moves.get(actor, Mark(0, "")).after(str(action))
        return OpenTrail(moves, self.own_moves | {actor: own}, self.has_view)

    def mark(self, viewer: int | None) -> Mark:
        """Return the place in what the viewer has seen."""
        return self.moves

    def past(self, viewer: int | None) -> object:
        """Return JSON data that, with the viewer's view, tells one position from another."""
        if not self.has_view:
            return self.moves.digest
        # Simultaneous answers may come in any order. If the order mattered, the view shows it.
        return {str(actor): mark.digest for actor, mark in self.own_moves.items()}


@attrs.frozen
class ConcealedTrail:
    """The past of a `Concealed` game, which for each viewer is that viewer's events and no more.

    Attributes:
        events: For each viewer, the place in the sequence of its events.
    """

    events: dict[int | None, Mark]

    def after(
        self, game: Game[Any, Any], state: Any, actor: Actor, action: Any
    ) -> "ConcealedTrail":
        """Return the trail after a move that is made in this state."""
        marks = dict(self.events)
        for viewer in marks:
            for event in events_of(game, state, actor, action, viewer):
                marks[viewer] = marks[viewer].after(event.as_dict())
        return ConcealedTrail(marks)

    def mark(self, viewer: int | None) -> Mark:
        """Return the place in what the viewer has seen."""
        return self.events[viewer]

    def past(self, viewer: int | None) -> object:
        """Return JSON data that, with the viewer's view, tells one position from another."""
        return self.events[viewer].digest


Trail = OpenTrail | ConcealedTrail


def first_trail(game: Game[Any, Any], name: str, setup: object) -> Trail:
    """Return the trail before any move. `setup` is the options and the start, as JSON data."""
    if implements(game, Concealed):
        # The setup is left out, since it may hold hidden cards.
        start = Mark(0, digest(name))
        return ConcealedTrail(dict.fromkeys([None, *range(game.players)], start))
    start = Mark(0, digest(name, setup))
    return OpenTrail(start, {}, implements(game, Viewable))
