"""What a law is, and the tools that laws are written with."""

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import count_of

T = TypeVar("T")


class BrokenLawError(AssertionError):
    """What a law raises. Any other exception comes from the game."""


def require(holds: object, problem: str, *values: object) -> None:
    """Do what `assert` does, but also under -O. The values are quoted only on failure."""
    if not holds:
        raise BrokenLawError(problem.format(*map(brief, values)))


def require_raises(error: type[Exception], call: Callable[[], object], *problem: Any) -> None:
    """Require a call to raise one kind of error. Any other passes through."""
    try:
        call()
    except error:
        return
    require(False, *problem)


def some(actions: Sequence[Any], most: int) -> list[Any]:
    """Return at most so many actions, spread from the first to the last."""
    count = count_of(actions)
    if count <= most:
        return list(actions)
    return [actions[step * (count - 1) // (most - 1)] for step in range(most)]


def few(actions: Sequence[Any], most: int = 100) -> list[Any]:
    """Return the actions to try: all of a short list, and a few of a long one."""
    return some(actions, most if count_of(actions) <= most else min(most, 8))


class Subject:
    """A game under test, and what is learned about it along the way."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rng = random.Random(0)
        self._learned: dict[object, Any] = {}

    def once(self, learn: Callable[[Any], T]) -> T:
        """Return what a function gives for the game, and keep it for the states to come."""
        if learn not in self._learned:
            self._learned[learn] = learn(self.game)
        learned: T = self._learned[learn]
        return learned

    def tried(self, state: Any, most: int = 100) -> list[Any]:
        """Return the actions to try in a state."""
        return few(self.game.actions(state), most)

    @functools.cached_property
    def known_actions(self) -> list[Any]:
        """Actions from other states, gathered in some random play."""
        found: dict[str, Any] = {}
        state = self.game.initial_state()
        for _ in range(300):
            if actions := self.game.actions(state):
                found |= {repr(action): action for action in self.tried(state)}
                state = self.game.apply(state, self.rng.choice(actions))
            else:
                state = self.game.initial_state()
        return list(found.values())


@attrs.frozen
class Law:
    """A named law, which holds for the games that have a protocol, and perhaps meet a test."""

    name: str
    protocol: type
    verify: Callable[[Subject, Any, Any], None]
    only_if: Callable[[Any], bool] = lambda game: True
