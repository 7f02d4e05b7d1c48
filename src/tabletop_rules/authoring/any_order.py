"""Answers from several seats, in any order."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import final

from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import as_actor


class InAnyOrder(BaseGame[S, A]):
    """Adds `Simultaneous`. Write `who_may_act` in place of `whose_turn`.

    The same answers must give the same state in every order.
    """

    @abstractmethod
    def who_may_act(self, state: S, /) -> Sequence[int | Chance]:
        """Return the seats that have yet to answer, or `[CHANCE]`, in a game that is not over."""

    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the first of `who_may_act`."""
        return self.who_may_act(state)[0]

    @final
    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return everyone who may act. It is empty when the game is over."""
        return tuple(self.who_may_act(state)) if self.outcome(state) is None else ()

    @final
    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return one seat's legal actions. They are empty if the seat is not waited for."""
        actor = as_actor(seat)
        return self._cached_legal_actions(state, actor) if actor in self.waiting_for(state) else ()

    @final
    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is not legal, or the seat is not waited for.
        """
        return self._check_and_play(state, seat, self.waiting_for(state), action)
