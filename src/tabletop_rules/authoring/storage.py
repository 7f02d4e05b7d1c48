"""States as JSON data."""

import dataclasses
from collections.abc import Iterator
from typing import Any, cast, final

import attrs

from tabletop_rules._support.extras import require
from tabletop_rules._support.json import plain_data
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.protocols import Chance
from tabletop_rules.errors import InvalidStateError, PluginError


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

        return cast("S", fields.load(self._type_of_states, data))

    @final
    def dump_state(self, state: S, /) -> Any:
        """Return a state as plain JSON data, with all that is hidden from the seats.

        Raises:
            PluginError: The data would not load as the same state. The message names the field.
        """
        self._require_own_state(state)
        data = self.stored_form(state)
        # Finding out now costs a load. Finding out later would cost the user a saved game.
        try:
            loaded = self.state_from(plain_data("The state", data))
        except InvalidStateError as error:
            raise PluginError(f"This state could not be loaded again. {error}") from error
        if problem := next(_differences(state, loaded, "state"), None):
            raise PluginError(f"This state cannot be stored: {problem}.")
        return data

    @final
    def load_state(self, data: Any, /) -> S:
        """Return the state that `dump_state` wrote. Whether play can reach it is not checked.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        state = self.state_from(data)
        self.check_state(state)
        actor = self.to_act(state)
        if not isinstance(actor, Chance | None) and as_int(actor) not in range(self.players):
            raise InvalidStateError(f"It is the turn of seat {brief(actor)}, which does not exist.")
        return state


def _differences(stored: Any, loaded: Any, path: str) -> Iterator[str]:
    """Say where a loaded value differs from the one that was stored, the innermost field first."""
    if stored == loaded:
        return
    if type(stored) is type(loaded):
        for step, one, other in _parts(stored, loaded):
            yield from _differences(one, other, path + step)
    yield f"{path} is {brief(stored)}, but would load as {brief(loaded)}"


def _parts(one: Any, other: Any) -> list[tuple[str, Any, Any]]:
    """Pair the fields or the items of two values of one class."""
    if isinstance(one, tuple):
        return [(f"[{n}]", *pair) for n, pair in enumerate(zip(one, other, strict=False))]
    names = [field.name for field in attrs.fields(type(one))] if attrs.has(type(one)) else []
    names += (
        [field.name for field in dataclasses.fields(one)] if dataclasses.is_dataclass(one) else []
    )
    return [(f".{name}", getattr(one, name), getattr(other, name)) for name in names]
