"""The `Bot` protocol, `RandomBot`, and utilities for calling bots."""

import functools
import hashlib
import inspect
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, TypeVar, cast, runtime_checkable

import attrs

from tabletop_rules._support.validation import require_rng
from tabletop_rules._support.wording import brief, counted, described
from tabletop_rules.core.generic import actions_for, apply_for, has_secrets, require_waited_for
from tabletop_rules.core.protocols import Chance, Concealed, Game
from tabletop_rules.errors import BotError, IllegalActionError, OptionError

S = TypeVar("S")
A = TypeVar("A")
_MAX_SECONDS = sys.float_info.max


@runtime_checkable
class Bot(Protocol):
    """A computer player: any object with a `choose` method.

    Results label a bot with its `name` attribute, or with its class name if it has no `name`.
    """

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random, /) -> Any:
        """Return a legal action for `seat`. Use `rng` as the only source of randomness."""


BotFunction = Callable[[Any, Any, int, random.Random], Any]
BotLike = Bot | BotFunction


@attrs.frozen
class _FunctionBot:
    """Adapts a plain function to the `Bot` protocol."""

    choose: BotFunction
    name: str


@attrs.frozen
class _RankingBot:
    """Adapts an object that has only a `rank` method to the `Bot` protocol."""

    rank: Callable[[Any, Any, int], Sequence[Any]]
    name: str

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random) -> Any:
        """Return the action that `rank` lists first."""
        return self.rank(game, state, seat)[0].action


@attrs.frozen
class RandomBot:
    """Chooses uniformly among the legal actions of any game."""

    def choose(self, game: Game[S, A], state: S, seat: int, rng: random.Random) -> A:
        """Return a random legal action."""
        require_rng(rng)
        require_waited_for(game, state, seat)
        return rng.choice(actions_for(game, state, seat))


def name_of(bot: object) -> str:
    """Return the bot's `name` attribute, or its class name if it has no `name`."""
    return str(getattr(bot, "name", type(bot).__name__))


def bot_from(given: object) -> Bot:
    """Convert `given` to a `Bot`, or raise `OptionError`.

    Accepts a bot, a function with the signature of `Bot.choose`, or an object with a `rank` method.
    """
    if not isinstance(given, type):
        if isinstance(given, Bot):
            return given
        if can_call_with(given, "game", "state", "seat", "rng"):
            named = given.func if isinstance(given, functools.partial) else given
            name = getattr(named, "__name__", None) or name_of(named)
            return _FunctionBot(cast(BotFunction, given), name)
        if can_call_with(rank := getattr(given, "rank", None), "game", "state", "seat"):
            return _RankingBot(cast("Any", rank), name_of(given))
    raise OptionError(
        f"{brief(given)} is not a bot; give an instance that has choose(game, state, seat, rng), "
        "or a function of those four arguments."
    )


def can_call_with(function: object, *arguments: object) -> bool:
    """Return whether the signature of `function` accepts this many positional arguments."""
    if not callable(function):
        return False
    try:
        # A decorator may supply arguments, so inspect the wrapper, not the wrapped function.
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # A compiled function may have no signature to inspect.
        return True
    return True


def independent_rng(rng: random.Random) -> random.Random:
    """Return a new generator seeded from `rng`. The seed is hashed to hide the state of `rng`."""
    return random.Random(hashlib.sha256(str(rng.getrandbits(128)).encode()).digest())


def as_seen_by(game: Game[S, A], state: S, seat: int, rng: random.Random) -> S:
    """Return `state` with everything that is hidden from `seat` redealt at random."""
    if has_secrets(game):
        return cast("Concealed[S]", game).redeal(state, seat, independent_rng(rng))
    return state


def take_turn(
    bot: Bot,
    game: Game[S, A],
    state: S,
    seat: int,
    rng: random.Random,
    moves: Iterable[tuple[int | Chance, A]],
    name: str | None = None,
) -> tuple[A, S]:
    """Ask `bot` for an action and apply it. Return the action and the next state.

    In a `Concealed` game the bot gets a redealt state and a separate generator, because the
    internal state of `rng` could reveal the seed that also deals the cards.

    Raises:
        BotError: The bot raised an exception or chose an illegal action. The error includes
            `moves`, the game's history so far.
    """
    shown = as_seen_by(game, state, seat, rng)
    if has_secrets(game):
        rng = independent_rng(rng)
    try:
        action = bot.choose(game, shown, seat, rng)
    except Exception as error:
        actions_for(game, state, seat)  # If this raises too, the game is at fault, not the bot.
        cause, problem = error, f"raised {described(error)}"
    else:
        try:
            return action, apply_for(game, state, seat, action)
        except IllegalActionError as error:
            cause, problem = error, f"chose {brief(action)}, which is illegal: {error}"
    name, written = name or name_of(bot), [(actor, str(action)) for actor, action in moves]
    message = f"{name}, in seat {seat} after {counted(len(written), 'move')}, {problem}"
    raise BotError(message, name, written) from cause


def check_seconds(seconds: object) -> None:
    """Raise `OptionError` unless `seconds` is a positive, finite number or `None`."""
    if seconds is not None and not (
        type(seconds) is not bool
        and isinstance(seconds, int | float)
        and 0 < seconds <= _MAX_SECONDS
    ):
        raise OptionError(f"seconds must be a positive number or None, not {brief(seconds)}.")


class Budget:
    """A limit on one search: `seconds` of this thread's CPU time if given, else `work` units."""

    def __init__(self, work: int, seconds: float | None) -> None:
        self._work = work
        self._deadline = None if seconds is None else time.thread_time() + seconds

    def spend(self, work: int) -> bool:
        """Deduct `work` units, and return whether any budget remains."""
        self._work -= work
        return self._work > 0 if self._deadline is None else time.thread_time() < self._deadline
