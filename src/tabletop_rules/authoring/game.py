"""The base class for new games. An author writes a few hooks, and it derives the protocol."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, final

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.actions import Actions, read
from tabletop_rules.authoring.dice import Dice, Throw, why_not_thrown
from tabletop_rules.core.generic import examples
from tabletop_rules.core.protocols import CHANCE, Chance, Outcome
from tabletop_rules.core.turns import Actor, as_actor, foreign_state_error, precondition_error
from tabletop_rules.errors import IllegalActionError

S = TypeVar("S")
"""The type of a game's states."""
A = TypeVar("A")
"""The type of a game's actions, those of chance included."""

# For each final method of this class and its mixins, the hook that an author overrides instead.
_HOOK_BEHIND = {
    "to_act": "whose_turn",
    "waiting_for": "who_may_act",
    "actions": "legal_actions",
    "actions_for": "legal_actions",
    "apply": "legal_actions, why_not or next_state",
    "apply_for": "legal_actions, why_not or next_state",
    "outcome": "final_outcome",
    "parse_action": "read_action",
    "dump_state": "stored_form",
    "load_state": "state_from or check_state",
    "events": "events_between",
    "view": "view_keys",
    "render_text": "view_as_text",
    "render_svg": "view_as_svg",
    "observe": "observation",
    "encode_action": "all_actions",
    "decode_action": "all_actions",
    "redeal": "redealt",
}


class BaseGame(ABC, Generic[S, A]):
    """A game that is written as its rules alone. It implements `Game` and `Notation`.

    Give your subclass `players` and `all_actions`, as attributes or properties, and write the five
    abstract methods. Those are the hooks. This class checks states and actions before it calls a
    hook, so a hook gets only this game's states, and `next_state` only legal actions.

    The protocol's own methods, such as `apply`, are final. Tools reach a game by several of them,
    so an override of one would be bypassed through another.
    """

    # A property would get in the way of an author's field, so only type checkers see these.
    if TYPE_CHECKING:

        @property
        def players(self) -> int:
            """The number of seats."""

        @property
        def all_actions(self) -> Iterable[A]:
            """Every action that a seat may ever have, in the order of their ids."""

        @property
        def chance_actions(self) -> Iterable[A | Dice]:
            """Every action that chance may have: a `Dice`, or a list such as of cards."""

        @property
        def chance_verb(self) -> str:
            """The verb for a chance move, such as "draw". Messages use it in place of "roll"."""

    else:
        chance_actions, chance_verb = (), "roll"

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name, hook in _HOOK_BEHIND.items():
            versions = [vars(base)[name] for base in cls.__mro__ if name in vars(base)]
            if any(getattr(hidden, "__final__", False) for hidden in versions[1:]):
                raise TypeError(f"{cls.__name__} cannot override {name}; override {hook} instead.")

    # The hooks.

    @abstractmethod
    def initial_state(self) -> S:
        """Return the state before the first action."""

    @abstractmethod
    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the seat to act, or `CHANCE`. It is not called once the game is over."""

    @abstractmethod
    def legal_actions(self, state: S, actor: Any, /) -> Sequence[A]:
        """Return the legal actions, always in the same order, in a game that is not over.

        `actor` is the seat whose turn it is, or `CHANCE`. Return at least one action.
        """

    @abstractmethod
    def next_state(self, state: S, actor: Any, action: A, /) -> S:
        """Return the new state after `actor` plays a legal action. Leave `state` unchanged."""

    @abstractmethod
    def final_outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on. It is called on every state."""

    def why_not(self, state: S, actor: Any, action: A, /) -> IllegalActionError | None:
        """Return the error for an action that `legal_actions` does not list. Do not raise it.

        With `None`, the error is `wrong-phase` for a seat's action from chance or the reverse,
        `bad-roll` for a throw that the dice cannot give, and otherwise `not-allowed`.
        """
        return None

    def why_not_an_action(self, action: object, /) -> IllegalActionError | None:
        """Return an error if a value is no action of this game in any state, and else `None`.

        It is called first in `apply`. The default accepts `all_actions` and `chance_actions`.
        """
        if action in self._declared_for_seats or action in self._declared_for_chance:
            return None
        message = f"{brief(action)} is not an action of this game; read text with parse_action."
        return IllegalActionError("not-an-action", message)

    def read_action(self, state: S, text: str, /) -> A:
        """Return the action that a player typed, whether or not it is legal in `state`.

        The default reads what `str(action)` writes, in any letter case and spacing.

        Raises:
            NotationError: The text is not an action. The message suggests the nearest.
        """
        kinds = (self._declared_for_chance, self._declared_for_seats)
        due, others = kinds if self.to_act(state) is CHANCE else reversed(kinds)
        return cast("A", read(text, due, others, self.actions(state)))

    def is_state(self, state: object, /) -> bool:
        """Return whether `state` belongs to this game. If not, the caller gets an error.

        The default accepts any instance of the initial state's class.
        """
        return type(state) is self._type_of_states

    # The protocol.

    @final
    def to_act(self, state: S, /) -> int | Chance | None:
        """Return the seat to act, `CHANCE`, or `None` when the game is over."""
        return self.whose_turn(state) if self.outcome(state) is None else None

    @final
    def actions(self, state: S, /) -> Sequence[A]:
        """Return the legal actions of `to_act`. They are empty when the game is over."""
        actor = self.to_act(state)
        return () if actor is None else self._cached_legal_actions(state, actor)

    @final
    def apply(self, state: S, action: A, /) -> S:
        """Return the state after an action by `to_act`.

        Raises:
            IllegalActionError: The action is not legal. The error says which rule it breaks.
            InvalidStateError: This game could not have that state.
        """
        actor = self.to_act(state)
        return self._check_and_play(state, actor, () if actor is None else (actor,), action)

    @final
    def outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        self._require_own_state(state)
        return self.final_outcome(state)

    @final
    def parse_action(self, state: S, text: str, /) -> A:
        """Return the action that a text names, legal or not, so that `apply` can explain it.

        Raises:
            NotationError: The text is not an action of this game.
        """
        self._require_own_state(state)
        return self.read_action(state, text)

    # Helpers for the methods above and for the mixins. Their names are long, so that an author's
    # own helpers do not replace them. `cached_property` also works on a frozen subclass.

    @functools.cached_property
    def _declared_for_seats(self) -> Actions:
        return Actions(self.all_actions)

    @functools.cached_property
    def _declared_for_chance(self) -> Actions:
        return Actions(self.chance_actions)

    @functools.cached_property
    def _type_of_states(self) -> type:
        return type(self.initial_state())

    def _require_own_state(self, state: object) -> None:
        if not self.is_state(state):
            raise foreign_state_error(state)

    def _cached_legal_actions(self, state: S, actor: Actor | None) -> Sequence[A]:
        """Call `legal_actions` only once for `actions` and the `apply` that follows it."""
        cached = vars(self).get("_last_legal_actions")
        if cached is not None and cached[0] is state and cached[1] == actor:
            return cast("Sequence[A]", cached[2])
        legal = self.legal_actions(state, actor)
        if isinstance(legal, list):
            legal = tuple(legal)  # So that no caller can change the cached value.
        vars(self)["_last_legal_actions"] = state, actor, legal
        return legal

    def _check_and_play(self, state: S, seat: object, waiting: Sequence[Actor], action: A) -> S:
        """Return the state after an action, or raise the first error that applies."""
        if error := precondition_error(
            self.why_not_an_action(action), seat, waiting, self.chance_verb
        ):
            raise error
        actor = as_actor(seat)
        declared = self._declared_for_chance if actor is CHANCE else self._declared_for_seats
        action = declared.as_declared(action)
        legal = self._cached_legal_actions(state, actor)
        if action in legal:
            return self.next_state(state, actor, action)
        if error := self.why_not(state, actor, action):
            raise error
        if self._declared_for_chance and action not in declared:
            raise _wrong_phase(actor, action, self.chance_verb)
        raise _not_allowed(action, legal)


def _wrong_phase(actor: Actor | None, action: object, verb: str) -> IllegalActionError:
    """Return the error for a seat's action from chance, or the reverse."""
    message = f"A {verb} must come first." if actor is CHANCE else f"It is not time to {verb}."
    return IllegalActionError("wrong-phase", message, {"action": str(action)})


def _not_allowed(action: object, legal: Sequence[Any]) -> IllegalActionError:
    is_a_roll = isinstance(legal, Dice) and isinstance(action, Throw)
    if is_a_roll and (error := why_not_thrown(cast("Dice", legal), cast("Throw", action))):
        return error
    message = f"'{printable(str(action))}' cannot be played now; try {examples(legal)}."
    return IllegalActionError("not-allowed", message, {"action": str(action)})
