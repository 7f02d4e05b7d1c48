"""`BaseGame`, which implements the game protocol on top of a few hooks that a subclass writes."""

import functools
import itertools
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, final

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.actions import Actions, read_action_text
from tabletop_rules.authoring.dice import Dice, Throw, bad_roll_error
from tabletop_rules.authoring.weighted import Weighted
from tabletop_rules.core.generic import distinct, examples
from tabletop_rules.core.protocols import CHANCE, Chance, Outcome
from tabletop_rules.core.turns import Actor, as_actor, foreign_state_error, precondition_error
from tabletop_rules.errors import IllegalActionError

S = TypeVar("S")
"""The type of a game's states, such as a frozen attrs class. A state is never mutated."""
A = TypeVar("A")
"""The type of a game's actions, such as `str`. It includes chance's actions, such as `Throw`."""

_NO_STATE = object()

# For each final method of this class and its mixins, the hook that an author overrides instead.
_HOOK_FOR_FINAL_METHOD = {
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
    """The base class for a new game. It implements the `Game` and `Notation` protocols.

    Give your subclass `players` and `all_actions`, as attributes or properties, and write the five
    abstract methods. These, and the other methods that you may override, are called hooks. States
    and actions are validated first, so a hook gets only this game's states, and `next_state` gets
    only legal actions. Most results are not validated: use `check_game` to test them.

    The protocol's own methods, such as `apply`, are final, and overriding one raises `TypeError`.
    Callers can play through several methods (`apply_for` too), so an override would be bypassed.

    In `BaseGame[S, A]` and its mixins, `S` is the type of your states and `A` is the type of your
    actions, including chance's. They are optional, and only type checkers use them.

    Examples:
        >>> from tabletop_rules import Outcome
        >>> from tabletop_rules.authoring import BaseGame
        >>> class Nim(BaseGame[tuple[int, int], int]):  # A state is (stones left, seat to act).
        ...     players, all_actions = 2, (1, 2)
        ...     def initial_state(self):
        ...         return 3, 0
        ...     def whose_turn(self, state):
        ...         return state[1]
        ...     def legal_actions(self, state, seat):
        ...         return [take for take in self.all_actions if take <= state[0]]
        ...     def next_state(self, state, seat, take):
        ...         return state[0] - take, 1 - seat
        ...     def final_outcome(self, state):
        ...         return None if state[0] else Outcome(winners=[1 - state[1]], reason="last")
        >>> game = Nim()
        >>> game.actions(game.apply(game.initial_state(), 2))
        (1,)
    """

    # A real property would stop a subclass from assigning a field of the same name, so these are
    # declared for type checkers only.
    if TYPE_CHECKING:

        @property
        def players(self) -> int:
            """The number of seats (players). Seats are numbered from 0."""

        @property
        def all_actions(self) -> Iterable[A]:
            """Every action that a seat could ever play. An action's index is its id.

            It is read once, on first use. Actions must be hashable. If two have the same
            `str(action)`, that first use raises `PluginError`.
            """

        @property
        def chance_actions(self) -> Iterable[A | Dice]:
            """Every action that chance could ever play: a `Dice`, a `Weighted` or a list.

            It is read once, like `all_actions`. The default is empty, for a game without chance.
            """

        @property
        def chance_verb(self) -> str:
            """The word that messages use for a chance action. The default is "roll".

            It must work as both a verb and a noun. With "draw", errors say "It is not time to
            draw" and "A draw must come first".
            """

    else:
        chance_actions, chance_verb = (), "roll"

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name, hook in _HOOK_FOR_FINAL_METHOD.items():
            versions = [vars(base)[name] for base in cls.__mro__ if name in vars(base)]
            if any(getattr(hidden, "__final__", False) for hidden in versions[1:]):
                raise TypeError(f"{cls.__name__} cannot override {name}; override {hook} instead.")

    # The hooks.

    @abstractmethod
    def initial_state(self) -> S:
        """Return the state before the first action. Called to start each game.

        It is also called to find the class of your states, so it must always return an equal state
        and should not raise. Shuffle or roll with chance actions, not here.
        """

    @abstractmethod
    def whose_turn(self, state: S, /) -> int | Chance:
        """Say who acts next. Called by `to_act`, `actions` and `apply`, unless the game is over.

        Args:
            state: A state of an unfinished game.

        Returns:
            A seat number, or `CHANCE` if a roll or a draw comes next.

        Raises:
            InvalidStateError: `load_state` raises it if the seat that you return does not exist.
        """

    @abstractmethod
    def legal_actions(self, state: S, actor: Any, /) -> Sequence[A]:
        """List the legal actions. Called by `actions` and `apply`, unless the game is over.

        The latest result is cached. This hook should not raise.

        Args:
            state: A state of an unfinished game.
            actor: The seat that is to act, or `CHANCE`.

        Returns:
            At least one action, always in the same order. For a roll, return a `Dice`. For other
            chance actions that are not equally likely, return a `Weighted`.

        Examples:
            >>> from tabletop_rules import CHANCE, Outcome
            >>> from tabletop_rules.authoring import BaseGame, Dice, Throw
            >>> class OneRoll(BaseGame):  # A state is the sum rolled, or 0 before the roll.
            ...     players, all_actions, chance_actions = 1, (), Dice(2)
            ...     def initial_state(self): return 0
            ...     def whose_turn(self, total): return CHANCE
            ...     def legal_actions(self, total, actor): return self.chance_actions
            ...     def next_state(self, total, actor, throw): return sum(throw.faces)
            ...     def final_outcome(self, total):
            ...         return Outcome(winners=[0], reason="rolled") if total else None
            >>> len(OneRoll().actions(0)), OneRoll().apply(0, Throw([3, 4]))
            (36, 7)
        """

    @abstractmethod
    def next_state(self, state: S, actor: Any, action: A, /) -> S:
        """Play an action. Called by `apply` once the action is known to be legal.

        This hook should not raise. To reject an action, leave it out of `legal_actions`.

        Args:
            state: The state before the action. Do not mutate it.
            actor: The seat that acts, or `CHANCE`.
            action: One of `legal_actions`.

        Returns:
            The new state.
        """

    @abstractmethod
    def final_outcome(self, state: S, /) -> Outcome | None:
        """Say whether the game is over. Called by `outcome`, `to_act`, `actions` and `apply`.

        The latest result is cached. This hook should not raise.

        Args:
            state: Any state of this game, including the initial state.

        Returns:
            The `Outcome` if the game is over, and otherwise `None`.
        """

    def why_not(self, state: S, actor: Any, action: A, /) -> IllegalActionError | None:
        """Explain an illegal action. Called by `apply` if the action is not in `legal_actions`.

        Args:
            state: A state of an unfinished game.
            actor: The seat that is to act, or `CHANCE`.
            action: The illegal action. `why_not_an_action` has accepted it.

        Returns:
            The error, or `None` for a default error. The default's code is `wrong-phase` if a seat
            plays a chance action or the reverse, `bad-roll` for an impossible throw, and otherwise
            `not-allowed`.

        Raises:
            IllegalActionError: `apply` raises the error that you return. Do not raise it yourself.

        Examples:
            >>> from tabletop_rules import IllegalActionError, Outcome
            >>> from tabletop_rules.authoring import BaseGame
            >>> class Stones(BaseGame):  # A state is the number of stones left.
            ...     players, all_actions = 1, (1, 2)
            ...     def initial_state(self): return 1
            ...     def whose_turn(self, left): return 0
            ...     def legal_actions(self, left, seat): return self.all_actions[:left]
            ...     def next_state(self, left, seat, take): return left - take
            ...     def final_outcome(self, left):
            ...         return None if left else Outcome(winners=[0], reason="empty")
            ...     def why_not(self, left, seat, take):
            ...         return IllegalActionError("too-many", f"Only {left} is left.")
            >>> Stones().apply(1, 2)
            Traceback (most recent call last):
            tabletop_rules.errors.IllegalActionError: Only 1 is left.
        """
        return None

    def why_not_an_action(self, action: object, /) -> IllegalActionError | None:
        """Reject a value that is not an action at all. Called by `apply` and `encode_action`.

        `apply` calls it before it checks whose turn it is or whether the action is legal. The
        default accepts `all_actions` and `chance_actions`.

        Args:
            action: The value that the caller passed as an action. It may be of any type.

        Returns:
            An error with the code `not-an-action`, or `None` to accept the value.

        Raises:
            IllegalActionError: The calling method raises the error that you return.
        """
        if action in self._declared_for_seats or action in self._declared_for_chance:
            return None
        message = f"{brief(action)} is not an action of this game; read text with parse_action."
        return IllegalActionError("not-an-action", message)

    def read_action(self, state: S, text: str, /) -> A:
        """Convert a player's text to an action. Called by `parse_action`.

        The default accepts `str(action)` in any letter case and spacing. To add an abbreviation,
        expand it and pass the result to `super().read_action`.

        Args:
            state: The current state. The game may be over.
            text: The text as the player typed it.

        Returns:
            The action, even if it is illegal in `state`, so that `apply` can explain why.

        Raises:
            NotationError: Raise it if the text names no action. The default's message suggests
                the closest match.
        """
        kinds = (self._declared_for_chance, self._declared_for_seats)
        expected, others = kinds if self.to_act(state) is CHANCE else reversed(kinds)
        return cast("A", read_action_text(text, expected, others, self.actions(state)))

    def is_state(self, state: object, /) -> bool:
        """Check that a value is a state of this game. Called by every method that takes a state.

        Override it if your states have several classes, or depend on options such as board size.

        Args:
            state: The value that the caller passed as a state. It may be of any type.

        Returns:
            Whether to accept the value. The default requires exactly the initial state's class.

        Raises:
            InvalidStateError: The calling method raises it if you return `False`.
        """
        return type(state) is self._type_of_states

    # The protocol.

    @final
    def to_act(self, state: S, /) -> int | Chance | None:
        """Return the seat to act, `CHANCE`, or `None` when the game is over."""
        return self.whose_turn(state) if self.outcome(state) is None else None

    @final
    def actions(self, state: S, /) -> Sequence[A]:
        """Return the legal actions of whoever is to act. There are none once the game is over."""
        actor = self.to_act(state)
        return () if actor is None else self._cached_legal_actions(state, actor)

    @final
    def apply(self, state: S, action: A, /) -> S:
        """Return the state after whoever is to act plays `action`.

        Raises:
            IllegalActionError: The action is not legal. The error says which rule it breaks.
            InvalidStateError: `state` does not belong to this game.
        """
        actor = self.to_act(state)
        return self._check_and_play(state, actor, () if actor is None else (actor,), action)

    @final
    def outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        last_state, outcome = self._last_outcome
        if last_state is not state:
            self._require_own_state(state)
            outcome = self.final_outcome(state)
            self.__dict__["_last_outcome"] = state, outcome
        return outcome

    @final
    def parse_action(self, state: S, text: str, /) -> A:
        """Convert `text` to an action. Legality is not checked here; `apply` does that.

        Raises:
            NotationError: The text is not an action of this game.
        """
        self._require_own_state(state)
        return self.read_action(state, text)

    # Helpers for the methods above and for the mixins. Their names are long so that a subclass does
    # not override one by accident. `cached_property` works even if the subclass is frozen.

    # A caller asks for one state's outcome and actions, and then applies an action to it. So the
    # latest results are cached with their state, and are written past any frozen `__setattr__`.
    _last_outcome: tuple[object, Outcome | None] = (_NO_STATE, None)
    _last_legal_actions: tuple[object, object, Sequence[Any]] = (_NO_STATE, None, ())

    @functools.cached_property
    def _declared_for_seats(self) -> Actions:
        return Actions(self.all_actions)

    @functools.cached_property
    def _declared_for_chance(self) -> Actions:
        declared = self.chance_actions
        if isinstance(declared, Dice):
            return Actions(declared)
        return Actions(distinct(declared if isinstance(declared, Weighted) else list(declared)))

    @functools.cached_property
    def _type_of_states(self) -> type:
        return type(self.initial_state())

    def _require_own_state(self, state: object) -> None:
        if not self.is_state(state):
            raise foreign_state_error(state)

    def _cached_legal_actions(self, state: S, actor: Actor | None) -> Sequence[A]:
        last_state, last_actor, legal = self._last_legal_actions
        if last_state is state and last_actor == actor:
            return legal
        legal = self.legal_actions(state, actor)
        if isinstance(legal, list):
            legal = tuple(legal)  # So that no caller can change the cached value.
        self.__dict__["_last_legal_actions"] = state, actor, legal
        return legal

    def _check_and_play(self, state: S, seat: object, waiting: Sequence[Actor], action: A) -> S:
        """Return the state after `action`, or raise `IllegalActionError` if it is illegal."""
        # An object that `actions` has just returned needs no checks.
        last_state, last_actor, legal = self._last_legal_actions
        is_listed = last_state is state and last_actor is seat and type(legal) is tuple
        if is_listed and any(map(operator.is_, legal, itertools.repeat(action))):
            return self.next_state(state, seat, action)
        if error := precondition_error(
            self.why_not_an_action(action), seat, waiting, self.chance_verb
        ):
            raise error
        actor = as_actor(seat)
        declared = self._declared_for_chance if actor is CHANCE else self._declared_for_seats
        action = declared.canonical(action)
        legal = self._cached_legal_actions(state, actor)
        if action in legal:
            return self.next_state(state, actor, action)
        if error := self.why_not(state, actor, action):
            raise error
        if self._declared_for_chance and action not in declared:
            raise _wrong_phase(actor, action, self.chance_verb)
        raise _not_allowed(action, legal)


def _wrong_phase(actor: Actor | None, action: object, verb: str) -> IllegalActionError:
    """Return the error for playing a seat's action when chance is to act, or the reverse."""
    message = f"A {verb} must come first." if actor is CHANCE else f"It is not time to {verb}."
    return IllegalActionError("wrong-phase", message, {"action": str(action)})


def _not_allowed(action: object, legal: Sequence[Any]) -> IllegalActionError:
    is_a_roll = isinstance(legal, Dice) and isinstance(action, Throw)
    if is_a_roll and (error := bad_roll_error(cast("Dice", legal), cast("Throw", action))):
        return error
    message = f"'{printable(str(action))}' cannot be played now; try {examples(legal)}."
    return IllegalActionError("not-allowed", message, {"action": str(action)})
