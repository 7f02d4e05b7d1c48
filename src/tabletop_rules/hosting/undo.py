"""Taking a play back: which moves go, which stay, and whether a seat may ask for that."""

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
    """An undo that has been worked out, but not yet carried out.

    Attributes:
        history: The table's history, which must not change before `carry_out`.
        removed: The play that is taken back, and then the later steps that go with it.
        kept: The answers that other seats gave at the same time as that play. They stay.
        state: The state after the undo.
    """

    history: History[S, A]
    removed: Sequence[Step[S, A]]
    kept: Sequence[Step[S, A]]
    state: S

    @property
    def play(self) -> Step[S, A]:
        """The play that is taken back."""
        return self.removed[0]

    @property
    def removes_a_later_roll(self) -> bool:
        """Whether a chance move followed the play, so that the players have seen its result."""
        return any(step.actor is CHANCE for step in self.removed[1:])

    def may_have_shown_a_secret(self, viewer: int) -> bool:
        """Return whether any removed play may have shown something hidden to a seat.

        In a `Concealed` game every play may have, unless the game says that it shows nothing.
        """
        game: Any = self.history.game
        if not has_secrets(game):
            return False
        if not isinstance(self.history.game, Retractable):
            return True
        # The removed plays are made again after the kept answers. In that order, the answer
        # that opens everyone's sealed choices is a removed one, whichever really came last.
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
        """Change the history."""
        game, moment, steps = self.history.game, self.play.before, []
        for answer in self.kept:
            state = generic.apply_for(game, moment.state, answer.actor, answer.action)
            steps.append(step_to(game, moment, answer.actor, answer.action, state))
            moment = steps[-1].after
        self.history.steps[self.play.before.place :] = steps


def plan_undo(
    history: History[S, A], seat: Actor | None, across: Collection[Actor], *, manual_dice: bool
) -> Undo[S, A]:
    """Work out how to take back a seat's last play, or with `None` anyone's last play.

    The table's own rolls after that play go too, and so do the later plays of the seats `across`.

    Raises:
        IllegalActionError: There is no such play, or another play has followed that cannot stay.
    """
    if history.ending is not None:
        raise _refusal(seat, "The game was ended, and only the host can undo that.")
    removed: list[Step[S, A]] = []
    kept: list[Step[S, A]] = []
    for step in reversed(history.steps):
        is_tables_roll = step.actor is CHANCE and not manual_dice
        if not is_tables_roll and seat in (None, step.actor):
            removed.append(step)
            break
        (removed if is_tables_roll or step.actor in across else kept).append(step)
    else:
        nothing = "You have played nothing" if isinstance(seat, int) else "Nothing has been played"
        raise _refusal(seat, f"{nothing} that could be undone.")
    removed.reverse()
    kept.reverse()
    between = history.steps[step.after.place : kept[-1].after.place] if kept else ()
    if any(each.actor is CHANCE for each in between):
        raise _moved_on(step.actor)
    state = _state_without(history.game, step, kept)
    return Undo(history=history, removed=removed, kept=kept, state=state)


def plan_fair_undo(
    history: History[S, A], seat: int, across: Collection[Actor], *, manual_dice: bool
) -> Undo[S, A]:
    """Do what `plan_undo` does, but also refuse if the seat could gain from what it has seen."""
    if history.game.outcome(history.now.state) is not None:
        raise _refusal(seat, "The game is over, so its result stands.", why="over")
    undo = plan_undo(history, seat, across, manual_dice=manual_dice)
    if undo.may_have_shown_a_secret(seat):
        message = "You may have seen something hidden since you chose, so your play stands."
        raise _refusal(seat, message, why="secret")
    if undo.removes_a_later_roll:
        message = f"A {generic.chance_verb(history.game)} has followed your play, so it stands."
        raise _refusal(seat, message, why="chance")
    return undo


def _state_without(game: Game[S, A], play: Step[S, A], answers: Sequence[Step[S, A]]) -> S:
    """Return the state that some answers give if an earlier play is left out.

    Raises:
        IllegalActionError: The answers were not simultaneous with the play. They were if each is
            legal without it, and the play's seat is still waited for afterwards.
    """
    state = play.before.state
    for answer in answers:
        try:
            state = generic.apply_for(game, state, answer.actor, answer.action)
        except IllegalActionError:
            raise _moved_on(play.actor) from None
        if play.actor not in generic.waiting_for(game, state):
            raise _moved_on(play.actor)
    return state


def _moved_on(seat: Actor) -> IllegalActionError:
    play = "the last roll" if seat is CHANCE else "your last play"
    return _refusal(seat, f"The game has moved on since {play}.")


def _refusal(seat: Actor | None, message: str, **more: str) -> IllegalActionError:
    details: dict[str, Any] = {"seat": written_actor(seat), **more}
    return IllegalActionError("nothing-to-undo", message, details)
