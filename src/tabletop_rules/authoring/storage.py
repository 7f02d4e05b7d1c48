"""`WithStorage`, the mixin that converts a game's states to and from JSON data."""

import dataclasses
from collections.abc import Iterator
from typing import Any, cast, final

import attrs

from tabletop_rules._support.extras import require
from tabletop_rules._support.json import plain_data
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief, described
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.protocols import Chance
from tabletop_rules.errors import InvalidStateError, PluginError, TabletopError


class WithStorage(BaseGame[S, A]):
    """Saves and loads states as JSON data (the `Storable` protocol).

    The default hooks handle a state that is an attrs class with annotated fields, and need the
    package's `authoring` extra. Otherwise, override both `stored_form` and `state_from`.

    Put ranges in attrs validators on the state's fields, and a loaded state that breaks one raises
    an `InvalidStateError` that names the field. Write `check_state` only for the other checks.
    """

    def check_state(self, state: S, /) -> None:
        """Validate a loaded state. Called by `load_state`, after `state_from`.

        Args:
            state: The loaded state. The default `state_from` has checked its fields' types and
                run their validators.

        Returns:
            `None`. Any other result is ignored.

        Raises:
            InvalidStateError: Raise it if a field is out of range or contradicts another field.
        """

    def stored_form(self, state: S, /) -> Any:
        """Convert a state to JSON data. Called by `dump_state`.

        Args:
            state: Any state of this game.

        Returns:
            JSON data for the whole state, including secrets. The default has a key for each field.

        Raises:
            PluginError: The default cannot convert a field, or `dump_state` finds that `state_from`
                does not restore an equal state.
            OptionError: `dump_state` raises it if your result is not JSON data.
            ImportError: The default needs the `authoring` extra, and it is not installed.
        """
        require("authoring", "cattrs")
        from tabletop_rules.authoring import fields

        return fields.dump(state)

    def state_from(self, data: Any, /) -> S:
        """Convert JSON data to a state. Called by `load_state`, and by `dump_state` as a check.

        Override it to supply fields that states saved by older releases of your game lack.

        Args:
            data: Normally a result of `stored_form`, but it is unvalidated and may be anything.

        Returns:
            The state.

        Raises:
            InvalidStateError: Raise it for bad data. The default does so if a field is missing,
                unknown or of the wrong type, and names the field.
            PluginError: The default raises it if a field's annotation is missing or unsupported.
            ImportError: The default needs the `authoring` extra, and it is not installed.

        Examples:
            >>> import attrs
            >>> from tabletop_rules.authoring import WithStorage
            >>> @attrs.frozen
            ... class Tally:
            ...     count: int = 0
            ...     step: int = 1  # Older releases did not store this field.
            >>> class Counting(WithStorage):
            ...     players, all_actions = 1, ("add",)
            ...     def initial_state(self): return Tally()
            ...     def whose_turn(self, state): return 0
            ...     def legal_actions(self, state, seat): return self.all_actions
            ...     def next_state(self, state, seat, action):
            ...         return Tally(state.count + state.step, state.step)
            ...     def final_outcome(self, state): return None
            ...     def state_from(self, data):
            ...         if isinstance(data, dict):
            ...             data = {"step": 1} | data
            ...         return super().state_from(data)
            >>> Counting().load_state({"count": 5})
            Tally(count=5, step=1)
        """
        require("authoring", "cattrs")
        from tabletop_rules.authoring import fields

        return cast("S", fields.load(self._type_of_states, data))

    @final
    def dump_state(self, state: S, /) -> Any:
        """Return a state as plain JSON data, including information hidden from the seats.

        Raises:
            PluginError: The data would not load as the same state. The message names the field.
        """
        self._require_own_state(state)
        data = self.stored_form(state)
        # Check the round trip now, so that a user never saves a game that cannot be loaded.
        try:
            loaded = self.state_from(plain_data("The state", data))
        except InvalidStateError as error:
            raise PluginError(f"This state could not be loaded again. {error}") from error
        if problem := next(_differences(state, loaded, "state"), None):
            raise PluginError(f"This state cannot be stored: {problem}.")
        return data

    @final
    def load_state(self, data: Any, /) -> S:
        """Load a result of `dump_state`. It does not check that legal play can reach the state.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        try:
            state = self.state_from(data)
            self.check_state(state)
            actor = self.to_act(state)
        except TabletopError:
            raise
        except (ValueError, TypeError, LookupError) as error:
            # A validator has failed, or a hook has met a value such as a seat that does not exist.
            raise InvalidStateError(
                f"This is not a state of the game: {described(error)}"
            ) from error
        if not isinstance(actor, Chance | None) and as_int(actor) not in range(self.players):
            raise InvalidStateError(f"It is the turn of seat {brief(actor)}, which does not exist.")
        return state


def _differences(stored: Any, loaded: Any, path: str) -> Iterator[str]:
    """Yield a message for each place where `loaded` differs from `stored`, innermost first."""
    if stored == loaded:
        return
    if type(stored) is type(loaded):
        for step, one, other in _paired_parts(stored, loaded):
            yield from _differences(one, other, path + step)
    yield f"{path} is {brief(stored)}, but would load as {brief(loaded)}"


def _paired_parts(one: Any, other: Any) -> list[tuple[str, Any, Any]]:
    """Return `(path suffix, part of one, part of other)` for each field or tuple item."""
    if isinstance(one, tuple):
        return [(f"[{n}]", *pair) for n, pair in enumerate(zip(one, other, strict=False))]
    names = [field.name for field in attrs.fields(type(one))] if attrs.has(type(one)) else []
    names += (
        [field.name for field in dataclasses.fields(one)] if dataclasses.is_dataclass(one) else []
    )
    return [(f".{name}", getattr(one, name), getattr(other, name)) for name in names]
