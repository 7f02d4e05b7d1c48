"""The `Law` class, and helper functions for writing laws."""

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import count_of, distinct
from tabletop_rules.core.protocols import CHANCE

T = TypeVar("T")


class BrokenLawError(AssertionError):
    """Raised when a law does not hold. Any other exception in a check comes from the game."""


def require(holds: object, problem: str, *values: object) -> None:
    """Raise `BrokenLawError` if `holds` is falsy. Unlike `assert`, this also works under `-O`.

    `problem` is a format string for `values`, and is formatted only on failure.
    """
    if not holds:
        raise BrokenLawError(problem.format(*map(brief, values)))


def require_raises(error: type[Exception], call: Callable[[], object], *problem: Any) -> None:
    """Raise `BrokenLawError` if `call()` returns instead of raising `error`.

    Other exceptions propagate. `problem` is the format string and values to pass to `require`.
    """
    try:
        call()
    except error:
        return
    require(False, *problem)


def evenly_spaced(actions: Sequence[Any], most: int) -> list[Any]:
    """Return up to `most` actions, evenly spaced from the first to the last."""
    count = count_of(actions)
    if count <= most:
        return list(actions)
    return [actions[step * (count - 1) // (most - 1)] for step in range(most)]


def all_or_sample(actions: Sequence[Any], most: int = 100) -> list[Any]:
    """Return all of `actions` if there are at most `most`, and otherwise up to 8 of them."""
    return evenly_spaced(actions, most if count_of(actions) <= most else min(most, 8))


class Subject:
    """The game under test, with a random generator and a cache shared by a law's calls."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rng = random.Random(0)
        self._cache: dict[object, Any] = {}

    def cached(self, compute: Callable[[Any], T]) -> T:
        """Return `compute(game)`. The result is cached, so `compute` runs only once."""
        if compute not in self._cache:
            self._cache[compute] = compute(self.game)
        result: T = self._cache[compute]
        return result

    def actions_to_try(self, state: Any, most: int = 100) -> list[Any]:
        """Return the legal actions in `state`, or a small sample if there are more than `most`."""
        actions, is_chance = self.game.actions(state), self.game.to_act(state) is CHANCE
        return all_or_sample(distinct(actions) if is_chance else actions, most)

    @functools.cached_property
    def known_actions(self) -> list[Any]:
        """Actions that were legal at some point during 300 steps of random play."""
        found: dict[str, Any] = {}
        state = self.game.initial_state()
        for _ in range(300):
            if actions := self.game.actions(state):
                found |= {repr(action): action for action in self.actions_to_try(state)}
                state = self.game.apply(state, self.rng.choice(actions))
            else:
                state = self.game.initial_state()
        return list(found.values())


@attrs.frozen
class Law:
    """A named property that must hold in every state of a game.

    `verify(subject, game, state)` raises if the property does not hold. The law applies only to
    games that implement `protocol` and for which `only_if(game)` is true. With `needs_an_ending`,
    the law is also broken if no game reaches its end. Without `needs_play`, the law is about the
    game object alone, so no move is played and no move's fault can be blamed on it.
    """

    name: str
    protocol: type
    verify: Callable[[Subject, Any, Any], None]
    only_if: Callable[[Any], bool] = lambda game: True
    needs_an_ending: bool = False
    needs_play: bool = True
