"""The order of refusals, for the shipped games and those on the base class."""

from typing import Any

from tabletop_rules.authoring import BaseGame
from tabletop_rules.core.generic import apply_for, waiting_for
from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series
from tabletop_rules.testing.laws.base import Subject, require

_JUNK = ("?! not an action", 0.5, ["junk"])


def is_on_the_base_class(game: Any) -> bool:
    """Return whether a game is a `BaseGame`."""
    return isinstance(game, BaseGame)


def promises_the_order(game: Any) -> bool:
    """Return whether a game must give the documented error codes, in the documented order."""
    return isinstance(game, Qwixx | Series | Quixo | BaseGame)


def actions_are_declared(subject: Subject, game: Any, state: Any) -> None:
    """Every legal action is among `all_actions` or `chance_actions`."""
    declaration = "chance_actions" if game.to_act(state) is CHANCE else "all_actions"
    for action in subject.tried(state):
        problem = f"{{}} is legal, but is not in {declaration}"
        require(game.why_not_an_action(action) is None, problem, action)


def refusals_come_in_order(subject: Subject, game: Any, state: Any) -> None:
    """First comes `not-an-action`, then `game-over`, then `not-your-turn`, and then any rule."""
    waiting = waiting_for(game, state)
    action = subject.rng.choice(subject.known_actions or [None])
    for actor in (*range(game.players), CHANCE):
        for junk in _JUNK:
            _require_code("not-an-action", game, state, actor, junk)
        if actor not in waiting and subject.known_actions:
            _require_code("not-your-turn" if waiting else "game-over", game, state, actor, action)


def _require_code(expected: str, game: Any, state: Any, actor: Any, action: object) -> None:
    code = None
    try:
        apply_for(game, state, actor, action)
    except IllegalActionError as error:
        code = error.code
    require(code == expected, "{} from {} is refused as {}, not {}", action, actor, code, expected)
