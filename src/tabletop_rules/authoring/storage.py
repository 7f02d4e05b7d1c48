"""States as JSON data."""

from typing import Any, cast

from tabletop_rules._support.extras import require
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.declared import declared, hooks_for, hooks_of
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.protocols import Chance
from tabletop_rules.errors import InvalidStateError


class WithStorage(BaseGame[S, A]):
    """Adds `Storable`, for a state that is an attrs class with annotated fields.

    It needs the `authoring` extra, unless you write both `stored_form` and `state_from`.
    """

    def check_state(self, state: S, /) -> None:
        """Raise `InvalidStateError` if the fields of a loaded state do not fit together."""

    def stored_form(self, state: S, /) -> Any:
        """Return a state as JSON data. By default, that is an object with a key for each field."""
        require("authoring", "cattrs")
        from tabletop_rules.authoring import fields

        return fields.dump(state)

    def state_from(self, data: Any, /) -> S:
        """Read what `stored_form` wrote. Override it to fill in what your older releases lack.

        Raises:
            InvalidStateError: A field is missing, unknown or not of its type. The message names it.
        """
        require("authoring", "cattrs")
        from tabletop_rules.authoring import fields

        return cast("S", fields.load(declared(self).state_type, data))

    def dump_state(self, state: S, /) -> Any:
        """Return a state as plain JSON data, with all that is hidden from the seats."""
        return hooks_for(self, state).stored_form(state)

    def load_state(self, data: Any, /) -> S:
        """Return the state that `dump_state` wrote. Whether play can reach it is not checked.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        hooks = hooks_of(self)
        state = hooks.state_from(data)
        hooks.check_state(state)
        actor = self.to_act(state)
        if not isinstance(actor, Chance | None) and as_int(actor) not in range(self.players):
            raise InvalidStateError(f"It is the turn of seat {brief(actor)}, which does not exist.")
        return state
