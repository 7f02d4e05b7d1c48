"""The base class, which turns a few hooks into the protocol."""

import inspect
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.actions import read
from tabletop_rules.authoring.declared import Declared, declared, hooks_for, hooks_of
from tabletop_rules.authoring.dice import Dice, Throw, why_not_thrown
from tabletop_rules.core.generic import examples
from tabletop_rules.core.protocols import CHANCE, Chance, Outcome
from tabletop_rules.core.turns import Actor, as_actor, first_refusal
from tabletop_rules.errors import IllegalActionError

S = TypeVar("S")
A = TypeVar("A")


class BaseGame(Generic[S, A]):
    """A game that is written as its rules alone. It implements `Game` and `Notation`.

    Give it `players` and `all_actions`, as attributes or properties, and write the five abstract
    methods. They are given only this game's states, and `next_state` only legal actions.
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
            """What chance does, for sentences such as "It is not time to roll"."""

    else:
        chance_actions, chance_verb = (), "roll"

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # This is what ABC does, without a metaclass that could clash with a subclass's own.
        members = ((name, inspect.getattr_static(cls, name, None)) for name in dir(cls))
        missing = {n for n, member in members if getattr(member, "__isabstractmethod__", False)}
        cls.__abstractmethods__ = frozenset(missing)  # type: ignore[attr-defined]

    @abstractmethod
    def initial_state(self) -> S:
        """Return the state before the first action."""

    @abstractmethod
    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the seat to act, or `CHANCE`, in a game that goes on."""

    @abstractmethod
    def legal_actions(self, state: S, actor: Any, /) -> Sequence[A]:
        """Return the actions of the seat whose turn it is, or of `CHANCE`, in a fixed order."""

    @abstractmethod
    def next_state(self, state: S, actor: Any, action: A, /) -> S:
        """Return the state after a legal action."""

    @abstractmethod
    def final_outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""

    def why_not(self, state: S, actor: Any, action: A, /) -> IllegalActionError | None:
        """Say why an action is not among the legal ones. It is asked only then.

        With `None` the refusal is `wrong-phase` for a seat's action from chance or the reverse,
        `bad-roll` for a throw that the dice cannot give, and otherwise `not-allowed`.
        """
        return None

    def why_not_an_action(self, action: object, /) -> IllegalActionError | None:
        """Refuse what is never an action. By default, all that the game has not declared."""
        known = declared(self)
        if action in known.seats or action in known.chance:
            return None
        message = f"{brief(action)} is not an action of this game; read text with parse_action."
        return IllegalActionError("not-an-action", message)

    def read_action(self, state: S, text: str, /) -> A:
        """Read an action, legal or not. By default, as `str` writes it, in any case and spacing.

        Raises:
            NotationError: The text is not an action. The message suggests the nearest.
        """
        known = declared(self)
        kinds = (known.chance, known.seats)
        due, others = kinds if self.to_act(state) is CHANCE else reversed(kinds)
        return cast("A", read(text, due, others, self.actions(state)))

    def is_state(self, state: object, /) -> bool:
        """Return whether this game could have a state. By default, the first state's class does."""
        return type(state) is declared(self).state_type

    def to_act(self, state: S, /) -> int | Chance | None:
        """Return the seat to act, `CHANCE`, or `None` when the game is over."""
        hooks = hooks_for(self, state)
        return hooks.whose_turn(state) if hooks.final_outcome(state) is None else None

    def actions(self, state: S, /) -> Sequence[A]:
        """Return the legal actions of `to_act`. They are empty when the game is over."""
        actor = self.to_act(state)
        return () if actor is None else legal_for(self, state, actor)

    def apply(self, state: S, action: A, /) -> S:
        """Return the state after an action by `to_act`.

        Raises:
            IllegalActionError: The action is not legal. The error says which rule it breaks.
            InvalidStateError: This game could not have that state.
        """
        actor = self.to_act(state)
        return play(self, state, actor, () if actor is None else (actor,), action)

    def outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""
        return hooks_for(self, state).final_outcome(state)

    def parse_action(self, state: S, text: str, /) -> A:
        """Return the action that a text names, legal or not, so that `apply` can explain it.

        Raises:
            NotationError: The text is not an action of this game.
        """
        return hooks_for(self, state).read_action(state, text)


def legal_for(game: BaseGame[S, A], state: S, actor: Actor | None) -> Sequence[A]:
    """Return the legal actions. They are worked out once for `actions` and the `apply` after it."""
    known = declared(game)
    latest_state, latest_actor, legal = known.latest
    if state is not latest_state or actor != latest_actor:
        legal = hooks_of(game).legal_actions(state, actor)
        if isinstance(legal, list):
            legal = tuple(legal)  # So that no caller can change what is kept.
        known.latest = state, actor, legal
    return legal


def play(game: BaseGame[S, A], state: S, seat: object, waiting: Sequence[Actor], action: A) -> S:
    """Return the state after an action, or raise its refusal."""
    hooks, actor = hooks_of(game), as_actor(seat)
    if error := first_refusal(hooks.why_not_an_action(action), seat, waiting, hooks.chance_verb):
        raise error
    known = declared(game)
    action = (known.chance if actor is CHANCE else known.seats).as_declared(action)
    legal = legal_for(game, state, actor)
    if action in legal:
        return hooks.next_state(state, actor, action)
    raise (
        hooks.why_not(state, actor, action)
        or _wrong_kind(known, actor, action, hooks.chance_verb)
        or _not_allowed(action, legal)
    )


def _wrong_kind(
    known: Declared, actor: Actor | None, action: object, verb: str
) -> IllegalActionError | None:
    """Refuse a seat's action from chance, and the reverse."""
    if not known.chance or action in (known.chance if actor is CHANCE else known.seats):
        return None
    message = f"A {verb} must come first." if actor is CHANCE else f"It is not time to {verb}."
    return IllegalActionError("wrong-phase", message, {"action": str(action)})


def _not_allowed(action: object, legal: Sequence[Any]) -> IllegalActionError:
    is_a_roll = isinstance(legal, Dice) and isinstance(action, Throw)
    if is_a_roll and (error := why_not_thrown(cast("Dice", legal), cast("Throw", action))):
        return error
    message = f"'{printable(str(action))}' cannot be played now; try {examples(legal)}."
    return IllegalActionError("not-allowed", message, {"action": str(action)})
