"""Undo: decides which moves are removed, which are kept, and whether a seat may undo at all."""

from collections.abc import Collection, Sequence
from typing import Any, Generic, TypeVar

import attrs

from tabletop_rules.core import generic
from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import CHANCE, Game, Retractable
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.history import History, Step, step_to

S = TypeVar("S")
A = TypeVar("A")


@attrs.frozen(kw_only=True)
class Undo(Generic[S, A]):
    """A planned undo. Nothing changes until `carry_out` is called.

    Attributes:
        history: The table's history, which must not change before `carry_out`.
        removed: The play to undo, followed by the later steps that are removed with it.
        kept: Other seats' later moves that were simultaneous with that play, and are not undone.
        state: The state after the undo.
    """

    history: History[S, A]
    removed: Sequence[Step[S, A]]
    kept: Sequence[Step[S, A]]
    state: S

    @property
    def play(self) -> Step[S, A]:
        """The play to undo."""
        return self.removed[0]

    @property
    def removes_a_later_roll(self) -> bool:
        """Whether a chance move followed the play, so that the players have seen its result."""
        return any(step.actor is CHANCE for step in self.removed[1:])

    def may_have_shown_a_secret(self, viewer: int) -> bool:
        """Return whether any removed play may have revealed hidden information to `viewer`.

        In a `Concealed` game, assume that a play did unless the game's `shows_nothing` is true.
        """
        game: Any = self.history.game
        if not has_secrets(game):
            return False
        if not isinstance(self.history.game, Retractable):
            return True
        # Replay the removed plays after the kept ones. The last simultaneous move reveals all the
        # secret choices, and this order counts that against the undo, whoever really moved last.
        state = self.state
        for step in self.removed:
            is_play = step.actor is not CHANCE
            if is_play and not game.shows_nothing(state, step.actor, step.action, viewer):
                return True
            try:
                state = generic.apply_for(game, state, step.actor, step.action)
            except IllegalActionError:
                return True
        return False

    def carry_out(self) -> None:
        """Remove the undone steps from the history, and replay the kept steps in their place."""
        game, moment, steps = self.history.game, self.play.before, []
        for answer in self.kept:
            state = generic.apply_for(game, moment.state, answer.actor, answer.action)
            steps.append(step_to(game, moment, answer.actor, answer.action, state))
            moment = steps[-1].after
        self.history.steps[self.play.before.index :] = steps


def plan_undo(
    history: History[S, A], seat: Actor | None, across: Collection[Actor], *, manual_dice: bool
) -> Undo[S, A]:
    """Plan the undo of the last play by `seat`, or by anyone if `seat` is `None`.

    Automatic rolls after that play are removed too, as are later plays by the seats in `across`.

    Raises:
        IllegalActionError: There is no such play, the host has ended the game, or a later play
            that would be kept was not simultaneous with the undone play.
    """
    if history.ending is not None:
        raise _undo_error(seat, "The game was ended, and only the host can undo that.")
    removed: list[Step[S, A]] = []
    kept: list[Step[S, A]] = []
    for step in reversed(history.steps):
        is_automatic_roll = step.actor is CHANCE and not manual_dice
        if not is_automatic_roll and seat in (None, step.actor):
            removed.append(step)
            break
        (removed if is_automatic_roll or step.actor in across else kept).append(step)
    else:
        nothing = "You have played nothing" if isinstance(seat, int) else "Nothing has been played"
        raise _undo_error(seat, f"{nothing} that could be undone.")
    removed.reverse()
    kept.reverse()
    between = history.steps[step.after.index : kept[-1].after.index] if kept else ()
    if any(each.actor is CHANCE for each in between):
        raise _moved_on_error(step.actor)
    state = _state_without(history.game, step, kept)
    return Undo(history=history, removed=removed, kept=kept, state=state)


def plan_fair_undo(
    history: History[S, A], seat: int, across: Collection[Actor], *, manual_dice: bool
) -> Undo[S, A]:
    """Like `plan_undo`, but also raise `IllegalActionError` if the undo could be unfair.

    That is so if the game is over, a roll followed the play, or `seat` may have seen a secret.
    """
    if history.game.outcome(history.now.state) is not None:
        raise _undo_error(seat, "The game is over, so its result stands.", why="over")
    undo = plan_undo(history, seat, across, manual_dice=manual_dice)
    if undo.may_have_shown_a_secret(seat):
        message = "You may have seen something hidden since you chose, so your play stands."
        raise _undo_error(seat, message, why="secret")
    if undo.removes_a_later_roll:
        message = f"A {generic.chance_verb(history.game)} has followed your play, so it stands."
        raise _undo_error(seat, message, why="chance")
    return undo


def _state_without(game: Game[S, A], play: Step[S, A], answers: Sequence[Step[S, A]]) -> S:
    """Return the state after applying `answers`, other seats' later moves, without `play`.

    Raises:
        IllegalActionError: The answers were not simultaneous with `play`. They count as
            simultaneous if each is legal without `play`, and `play.actor` may still act after it.
    """
    state = play.before.state
    for answer in answers:
        try:
            state = generic.apply_for(game, state, answer.actor, answer.action)
        except IllegalActionError:
            raise _moved_on_error(play.actor) from None
        if play.actor not in generic.waiting_for(game, state):
            raise _moved_on_error(play.actor)
    return state


def _moved_on_error(seat: Actor) -> IllegalActionError:
    play = "the last roll" if seat is CHANCE else "your last play"
    return _undo_error(seat, f"The game has moved on since {play}.")


def _undo_error(seat: Actor | None, message: str, **more: str) -> IllegalActionError:
    details: dict[str, Any] = {"seat": written_actor(seat), **more}
    return IllegalActionError("nothing-to-undo", message, details)
