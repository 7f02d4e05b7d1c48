"""What a law is, and the tools that laws are written with."""

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from tabletop_rules._checks import brief


class BrokenLawError(AssertionError):
    """What a law raises, as against an exception from the game."""


def require(holds: object, problem: str, *values: object) -> None:
    """Like assert, but not switched off by -O, and the message is built only on failure."""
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
    count = len(actions)
    if count <= most:
        return list(actions)
    return [actions[step * (count - 1) // (most - 1)] for step in range(most)]


class Subject:
    """A game under test, and what is learned about it along the way."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rng = random.Random(0)

    def tried(self, state: Any, most: int = 100) -> list[Any]:
        """Return the actions to try: all of a short list, and a few of a long one."""
        actions = self.game.actions(state)
        return some(actions, most if len(actions) <= most else min(most, 8))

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
    """A named law, which holds for the games that have a protocol."""

    name: str
    protocol: type
    verify: Callable[[Subject, Any, Any], None]
