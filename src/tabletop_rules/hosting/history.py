"""The moves of a table."""

import bisect
from typing import Generic, TypeVar

import attrs

from tabletop_rules.core import generic
from tabletop_rules.core.protocols import CHANCE, Game, Outcome
from tabletop_rules.core.turns import Actor
from tabletop_rules.hosting.trails import Trail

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
