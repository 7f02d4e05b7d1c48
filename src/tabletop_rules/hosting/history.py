"""The moves of a table, and how they are taken back."""

import bisect
import contextlib
from collections.abc import Collection, Iterator
from typing import Any, Generic, TypeVar

import attrs

from tabletop_rules.core import generic
from tabletop_rules.core.protocols import CHANCE, Game, Outcome
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.secrets import showed_a_secret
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
    _undoable: dict[int, tuple[Moment[S], bool]] = attrs.field(factory=dict, init=False)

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
        play = next(self._plays_backwards(rolls_too=False), None)
        return self.steps[play.before.place if play else 0 :]

    def undo_last(self, *, manual_dice: bool) -> Step[S, A]:
        """Remove the last play and the table's rolls after it, and return that play."""
        play = next(self._plays_backwards(rolls_too=manual_dice), None)
        if play is None:
            raise _nothing_to_undo(None, "Nothing has been played that could be undone.")
        del self.steps[play.before.place :]
        return play

    def undo_own(self, seat: Actor, across: Collection[Actor], *, manual_dice: bool) -> Step[S, A]:
        """Remove a seat's last play and the later ones of `across`, and return that play.

        The answers that others gave beside it stay.
        """
        play, kept = self._without_last_play(seat, across, manual_dice=manual_dice)
        self.steps[play.before.place :] = kept
        return play

    def can_undo(self, seat: int, *, manual_dice: bool) -> bool:
        """Return whether `undo_own` would work. Redeals are slow, so the answer is kept."""
        if self.ending is not None:
            return False
        asked_at, answer = self._undoable.get(seat, (None, False))
        if asked_at is not self.now:
            answer = False
            with contextlib.suppress(IllegalActionError):
                answer = bool(self._without_last_play(seat, (), manual_dice=manual_dice))
            self._undoable[seat] = self.now, answer
        return answer

    def _without_last_play(
        self, seat: Actor, across: Collection[Actor], *, manual_dice: bool
    ) -> tuple[Step[S, A], list[Step[S, A]]]:
        """Return a seat's last play, and the steps that would stand in place of it."""
        who = "chance" if seat is CHANCE else f"seat {seat}"
        if self.ending is not None:
            raise _nothing_to_undo(seat, "The game was ended, and only the host can undo that.")
        staying: list[Step[S, A]] = []
        for play in self._plays_backwards(rolls_too=manual_dice):
            if play.actor == seat:
                break
            if play.actor not in across:
                staying.append(play)
        else:
            raise _nothing_to_undo(seat, f"Nothing that {who} has played could be undone.")
        kept = self._answers_without(play, staying[::-1])
        if kept is None:
            raise _nothing_to_undo(seat, f"The game has moved on since the last play of {who}.")
        # The kept answers come first, since this play may be what unsealed them.
        left = kept[-1].after if kept else play.before
        places = {step.before.place for step in staying}
        undone = self.steps[play.before.place :]
        moves = [(step.actor, step.action) for step in undone if step.before.place not in places]
        if seat is not CHANCE and showed_a_secret(self.game, seat, left.state, moves):
            what = "The last play of {} or what followed it" if across else "The last play of {}"
            message = f"{what.format(who)} showed something hidden, so it stands."
            raise _nothing_to_undo(seat, message, why="secret")
        return play, kept

    def _plays_backwards(self, *, rolls_too: bool) -> Iterator[Step[S, A]]:
        return (step for step in reversed(self.steps) if rolls_too or step.actor is not CHANCE)

    def _answers_without(
        self, play: Step[S, A], later: list[Step[S, A]]
    ) -> list[Step[S, A]] | None:
        """Make the later plays again, or return None if they were not simultaneous with `play`.

        They were if no roll came between, and each can be made while its seat still has to answer.
        """
        between = self.steps[play.after.place : later[-1].after.place] if later else ()
        if any(step.actor is CHANCE for step in between):
            return None
        moment, kept = play.before, []
        for answer in later:
            if answer.actor not in moment.asked_at:
                return None
            try:
                state = generic.apply_for(self.game, moment.state, answer.actor, answer.action)
            except IllegalActionError:
                return None
            kept.append(step_to(self.game, moment, answer.actor, answer.action, state))
            moment = kept[-1].after
            if play.actor not in moment.asked_at:
                return None
        return kept


def _nothing_to_undo(seat: Actor | None, message: str, **more: str) -> IllegalActionError:
    details: dict[str, Any] = {"seat": written_actor(seat), **more}
    return IllegalActionError("nothing-to-undo", message, details)
