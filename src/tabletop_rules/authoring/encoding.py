"""Action ids and observations, for learning."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import cast, final

from tabletop_rules._support import validation
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.errors import IllegalActionError


class WithEncoding(BaseGame[S, A]):
    """Adds `Encodable`. Write `observation`, and give a game with scores its `score_range`."""

    @abstractmethod
    def observation(self, state: S, seat: int, /) -> Iterable[float]:
        """Yield what a seat knows as values from 0 to 1, always as many, with its own first."""

    @property
    def score_range(self) -> tuple[int, int] | None:
        """Bounds on a final score, both inclusive, or `None` if there are none."""
        return None

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each action that a seat may ever have."""
        return len(self._declared_for_seats.listed)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (len(self.observe(self.initial_state(), 0)),)

    @final
    def encode_action(self, action: A, /) -> int:
        """Return the id of a seat's action.

        Raises:
            IllegalActionError: It is chance's, or is no action of this game (`not-an-action`).
        """
        if error := self.why_not_an_action(action):
            raise error
        if (number := self._declared_for_seats.id_of(action)) is None:
            message = f"'{action}' has no id; only the actions that a seat may have do."
            raise IllegalActionError("not-an-action", message, {"action": str(action)})
        return number

    @final
    def decode_action(self, action_id: int, /) -> A:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has it (`not-an-action`).
        """
        listed = self._declared_for_seats.listed
        return cast("A", listed[validation.action_id(action_id, len(listed))])

    @final
    def observe(self, state: S, seat: int, /) -> Sequence[float]:
        """Describe what a seat knows as flat values from 0 to 1, with that seat first."""
        self._require_own_state(state)
        seat = validation.whole_number("seat", seat, 0, self.players - 1)
        return tuple(map(float, self.observation(state, seat)))
