"""The moves of a table, and the hashes from which its cursors and tickets are made.

They are worked out as each move is made, so that looking at a table never walks its history.
"""

import bisect
import hashlib
import json
from typing import Any, Generic, TypeVar

import attrs

from tabletop_rules.core import generic
from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import CHANCE, Game, Outcome, Viewable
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


S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen(kw_only=True)
class Moment(Generic[S]):
    """A table at its start, or after a move.

    Attributes:
        place: How many moves came before it.
        state: The game's state.
        plays: How many of the moves each actor made.
        asked_at: For each actor that is waited for, the place at which its decision came up.
        trail: Hashes of the moves.
    """

    place: int
    state: S
    plays: dict[Actor, int]
    asked_at: dict[Actor, int]
    trail: Trail


@attrs.frozen
class Step(Generic[S, A]):
    """A move, between two moments."""

    before: Moment[S]
    actor: Actor
    action: A
    after: Moment[S]


def first_moment(game: Game[S, A], state: S, trail: Trail) -> Moment[S]:
    """Return the moment before any move."""
    asked_at = dict.fromkeys(generic.waiting_for(game, state), 0)
    return Moment(place=0, state=state, plays={}, asked_at=asked_at, trail=trail)


def step_to(game: Game[S, A], before: Moment[S], actor: Actor, action: A, state: S) -> Step[S, A]:
    """Return the step for a legal move, given the state that it leads to."""
    place = before.place + 1
    after = Moment(
        place=place,
        state=state,
        plays=before.plays | {actor: before.plays.get(actor, 0) + 1},
        asked_at={
            waited: place if waited == actor else before.asked_at.get(waited, place)
            for waited in generic.waiting_for(game, state)
        },
        trail=before.trail.after(game, before.state, actor, action),
    )
    return Step(before, actor, action, after)


@attrs.define
class History(Generic[S, A]):
    """All that has happened at a table. The table holds its lock while it uses this.

    Attributes:
        game: The rules.
        start: The moment before any move.
        steps: The moves, rolls included.
        ending: The outcome, if the host has ended the game.
    """

    game: Game[S, A]
    start: Moment[S]
    steps: list[Step[S, A]] = attrs.Factory(list)
    ending: Outcome | None = None

    @property
    def now(self) -> Moment[S]:
        """The latest moment."""
        return self.at(len(self.steps))

    def at(self, place: int) -> Moment[S]:
        """Return the moment after so many moves."""
        return self.steps[place - 1].after if place else self.start

    def copy(self) -> "History[S, A]":
        """Return a history that goes its own way from here."""
        return attrs.evolve(self, steps=self.steps.copy())

    def first_with(self, count: int, viewer: int | None) -> Moment[S]:
        """Return the first moment at which a viewer had seen so much, or else the latest."""

        def count_at(place: int) -> int:
            return self.at(place).trail.fingerprint(viewer).count

        return self.at(bisect.bisect_left(range(len(self.steps)), count, key=count_at))

    def last_move(self) -> list[Step[S, A]]:
        """Return the last play of a seat, and the rolls after it."""
        play = next((step for step in reversed(self.steps) if step.actor is not CHANCE), None)
        return self.steps[play.before.place if play else 0 :]
