"""What a bot is, and the simplest one."""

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
_LONGEST = sys.float_info.max


@runtime_checkable
class Bot(Protocol):
    """Anything with a `choose` method. Results call it by its `name`, or else by its class."""

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random, /) -> Any:
        """Return an action for a seat that the game waits for, with all chance from `rng`."""


BotFunction = Callable[[Any, Any, int, random.Random], Any]
BotLike = Bot | BotFunction


@attrs.frozen
class _FunctionBot:
    """A plain function in the shape of a bot."""

    choose: BotFunction
    name: str


@attrs.frozen
class _RankingBot:
    """Plays what an advisor ranks first."""

    rank: Callable[[Any, Any, int], Sequence[Any]]
    name: str

    def choose(self, game: Any, state: Any, seat: int, rng: random.Random) -> Any:
        """Return the best option."""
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
    """Name a bot."""
    return str(getattr(bot, "name", type(bot).__name__))


def bot_from(given: object) -> Bot:
    """Return the bot that an argument gives: a bot, or a function that does what `choose` does."""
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
    """Return whether a value can be called with so many arguments, without calling it."""
    if not callable(function):
        return False
    try:
        # A decorator may supply arguments, so the function inside it does not count.
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # A compiled function may not tell its signature.
        return True
    return True


def independent_rng(rng: random.Random) -> random.Random:
    """Return a new generator, seeded by a hash so that it gives nothing of `rng` away."""
    return random.Random(hashlib.sha256(str(rng.getrandbits(128)).encode()).digest())


def as_seen_by(game: Game[S, A], state: S, seat: int, rng: random.Random) -> S:
    """Return a state that is fair to show to a seat's bot."""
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
    """Let a bot act, and return its action and the next state. `moves` go into any BotError.

    In a `Concealed` game the bot gets a redealt state, and a generator of its own: the inner state
    of `rng` could give away the seed that also deals the cards.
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
    """Refuse a time budget that is not a positive number or None."""
    if seconds is not None and not (
        type(seconds) is not bool and isinstance(seconds, int | float) and 0 < seconds <= _LONGEST
    ):
        raise OptionError(f"seconds must be a positive number or None, not {brief(seconds)}.")


class Budget:
    """What is left to spend on one decision: units of work, or else this thread's CPU time."""

    def __init__(self, work: int, seconds: float | None) -> None:
        self._work = work
        self._deadline = None if seconds is None else time.thread_time() + seconds

    def spend(self, work: int) -> bool:
        """Note some work, and return whether there is budget left."""
        self._work -= work
        return self._work > 0 if self._deadline is None else time.thread_time() < self._deadline
