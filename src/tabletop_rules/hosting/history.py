"""A table's move history, and the hashes that its cursors and tickets are built from.

The hashes are updated on each move, so that building a view never iterates over the history.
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
    """The length and running hash of a list of moves or events, which identify that list.

    Attributes:
        count: The number of items in the list.
        digest: A hash of its items, in order.
    """

    count: int
    digest: str

    def after(self, item: object) -> "Fingerprint":
        """Return the fingerprint of the list with one more item."""
        return Fingerprint(self.count + 1, digest(self.digest, item))

    @property
    def cursor(self) -> str:
        """The fingerprint as a string, which clients receive as their `cursor`."""
        return f"{self.count}-{self.digest}"


def count_in_cursor(cursor: str) -> int:
    """Return the `Fingerprint.count` in a cursor string, or 0 if the string is malformed."""
    count = cursor.partition("-")[0]
    return int(count) if count.isdecimal() and len(count) < 20 else 0


@attrs.frozen
class OpenHashes:
    """Hashes of the moves so far, for a game in which everybody sees every move.

    Attributes:
        moves: The fingerprint of all the moves.
        own_moves: For each actor, the fingerprint of its own moves.
        has_view: Whether the game is `Viewable`.
    """

    moves: Fingerprint
    own_moves: dict[Actor, Fingerprint]
    has_view: bool

    def after(self, game: Game[Any, Any], state: Any, actor: Actor, action: Any) -> "OpenHashes":
        """Return the hashes after `actor` plays `action` in `state`."""
        moves = self.moves.after([written_actor(actor), str(action)])
        own = self.own_moves.get(actor, Fingerprint(0, "")).after(str(action))
        return OpenHashes(moves, self.own_moves | {actor: own}, self.has_view)

    def fingerprint(self, viewer: int | None) -> Fingerprint:
        """Return the fingerprint of all the moves, which is the same for every viewer."""
        return self.moves

    def ticket_data(self, viewer: int | None) -> object:
        """Return the hashes of earlier moves, which go into a ticket along with the view."""
        if not self.has_view:
            return self.moves.digest
        # Use one hash per actor, so that the order of simultaneous moves does not affect a ticket.
        # If the order changed the game, the view differs, and the ticket hashes the view too.
        return {str(actor): fingerprint.digest for actor, fingerprint in self.own_moves.items()}


@attrs.frozen
class ConcealedHashes:
    """Hashes for a `Concealed` game. Each viewer's hash covers only that viewer's events.

    Attributes:
        events: For each viewer, the fingerprint of its events.
    """

    events: dict[int | None, Fingerprint]

    def after(
        self, game: Game[Any, Any], state: Any, actor: Actor, action: Any
    ) -> "ConcealedHashes":
        """Return the hashes after `actor` plays `action` in `state`."""
        fingerprints = dict(self.events)
        for viewer in fingerprints:
            for event in events_of(game, state, actor, action, viewer):
                fingerprints[viewer] = fingerprints[viewer].after(event.as_dict())
        return ConcealedHashes(fingerprints)

    def fingerprint(self, viewer: int | None) -> Fingerprint:
        """Return the fingerprint of the events that `viewer` has seen."""
        return self.events[viewer]

    def ticket_data(self, viewer: int | None) -> object:
        """Return the hash of the viewer's events, which goes into a ticket along with the view."""
        return self.events[viewer].digest


HistoryHashes = OpenHashes | ConcealedHashes


def initial_hashes(game: Game[Any, Any], name: str, setup: object) -> HistoryHashes:
    """Return the hashes before any move. `setup` is the options and the start, as JSON data."""
    if has_secrets(game):
        # The setup is left out, since it may hold hidden cards.
        start = Fingerprint(0, digest(name))
        return ConcealedHashes(dict.fromkeys([None, *range(game.players)], start))
    start = Fingerprint(0, digest(name, setup))
    return OpenHashes(start, {}, isinstance(game, Viewable))


S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen(kw_only=True)
class Moment(Generic[S]):
    """A snapshot of a table, at the start of the game or after a move.

    Attributes:
        index: The number of moves made so far.
        state: The game's state.
        plays: How many of the moves each actor made.
        asked_at: For each actor that may act, the `index` at which its pending decision began.
        hashes: Hashes of the moves.
    """

    index: int
    state: S
    plays: dict[Actor, int]
    asked_at: dict[Actor, int]
    hashes: HistoryHashes


@attrs.frozen
class Step(Generic[S, A]):
    """One move, with the table's snapshots before and after it."""

    before: Moment[S]
    actor: Actor
    action: A
    after: Moment[S]


def first_moment(game: Game[S, A], state: S, hashes: HistoryHashes) -> Moment[S]:
    """Return the snapshot before any move."""
    asked_at = dict.fromkeys(generic.waiting_for(game, state), 0)
    return Moment(index=0, state=state, plays={}, asked_at=asked_at, hashes=hashes)


def step_to(game: Game[S, A], before: Moment[S], actor: Actor, action: A, state: S) -> Step[S, A]:
    """Return the `Step` for a legal move. `state` is the state after the move."""
    index = before.index + 1
    after = Moment(
        index=index,
        state=state,
        plays=before.plays | {actor: before.plays.get(actor, 0) + 1},
        asked_at={
            waited: index if waited == actor else before.asked_at.get(waited, index)
            for waited in generic.waiting_for(game, state)
        },
        hashes=before.hashes.after(game, before.state, actor, action),
    )
    return Step(before, actor, action, after)


@attrs.define
class History(Generic[S, A]):
    """A table's moves and ending. Not thread-safe: `Table` holds its lock while using it.

    Attributes:
        game: The rules.
        start: The snapshot before any move.
        steps: The moves, rolls included.
        ending: The outcome, if the host has ended the game.
    """

    game: Game[S, A]
    start: Moment[S]
    steps: list[Step[S, A]] = attrs.Factory(list)
    ending: Outcome | None = None

    @property
    def now(self) -> Moment[S]:
        """The latest snapshot."""
        return self.at(len(self.steps))

    def at(self, index: int) -> Moment[S]:
        """Return the snapshot after the first `index` moves."""
        return self.steps[index - 1].after if index else self.start

    def copy(self) -> "History[S, A]":
        """Return a copy that can be changed independently of this history."""
        return attrs.evolve(self, steps=self.steps.copy())

    def first_with_count(self, count: int, viewer: int | None) -> Moment[S]:
        """Return the first snapshot at which `viewer` had seen at least `count` moves or events.

        If there is no such snapshot, return the latest.
        """

        def count_at(index: int) -> int:
            return self.at(index).hashes.fingerprint(viewer).count

        return self.at(bisect.bisect_left(range(len(self.steps)), count, key=count_at))

    def last_move(self) -> list[Step[S, A]]:
        """Return the most recent step by any seat, followed by the chance steps after it."""
        play = next((step for step in reversed(self.steps) if step.actor is not CHANCE), None)
        return self.steps[play.before.index if play else 0 :]
