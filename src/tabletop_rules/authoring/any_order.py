"""Answers from several seats, in any order."""

import contextlib
import contextvars
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from tabletop_rules.authoring.declared import hooks_for, hooks_of
from tabletop_rules.authoring.game import A, BaseGame, S, legal_for, play
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import as_actor
from tabletop_rules.core.twins import keep_twins_in_step

# A state, and the seat for which a subclass's `apply` or `actions` is being asked about it.
_first = contextvars.ContextVar[tuple[Any, Any] | None]("first", default=None)


@contextlib.contextmanager
def _seat_first(game: object, state: S, seat: int | Chance) -> Iterator[S]:
    token = _first.set((state, seat))
    try:
        yield state
    finally:
        _first.reset(token)


class InAnyOrder(BaseGame[S, A]):
    """Adds `Simultaneous`. Write `who_may_act` in place of `whose_turn`.

    The same answers must give the same state in every order.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        keep_twins_in_step(cls, _seat_first)

    @abstractmethod
    def who_may_act(self, state: S, /) -> Sequence[int | Chance]:
        """Return the seats that have yet to answer, or `[CHANCE]`, in a game that goes on."""

    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the first who may act."""
        return hooks_of(self).who_may_act(state)[0]

    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return everyone who may act. It is empty when the game is over."""
        hooks = hooks_for(self, state)
        waiting = tuple(hooks.who_may_act(state)) if hooks.final_outcome(state) is None else ()
        if (first := _first.get()) and first[0] is state:
            return tuple(sorted(waiting, key=lambda seat: seat != first[1]))
        return waiting

    def to_act(self, state: S, /) -> int | Chance | None:
        """Return the first who is waited for, or `None` when the game is over."""
        return next(iter(self.waiting_for(state)), None)

    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return one seat's legal actions. They are empty if the seat is not waited for."""
        if (actor := as_actor(seat)) not in self.waiting_for(state):
            return ()
        return legal_for(self, state, actor)

    # Each twin stands beside the other, so that neither counts as an override.
    def actions(self, state: S, /) -> Sequence[A]:
        """Return the legal actions of `to_act`."""
        return super().actions(state)

    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is not legal, or the seat is not waited for.
        """
        return play(self, state, seat, self.waiting_for(state), action)

    def apply(self, state: S, action: A, /) -> S:
        """Do what `apply_for` does, for `to_act`."""
        actor: Any = self.to_act(state)
        return self.apply_for(state, actor, action)
