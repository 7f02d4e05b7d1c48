"""A law that finds methods which look like hooks, but which nothing will ever call."""

import difflib
import inspect
import types
from collections.abc import Iterator
from typing import Any

from tabletop_rules import authoring, quixo, qwixx
from tabletop_rules.testing.laws.base import BrokenLawError, Subject

_MIXINS = [each for each in vars(authoring).values() if isinstance(each, type)]
_BASES = {
    **{each.__name__: each for each in _MIXINS if issubclass(each, authoring.BaseGame)},
    "qwixx.Rule": qwixx.Rule,
    "qwixx.TurnRule": qwixx.TurnRule,
    "quixo.Rule": quixo.Rule,
}
_PREFIXES = ("after_", "before_", "on_")
_CONTEXTS = {
    "setup",
    "turn",
    "crossing",
    "offer",
    "refusal",
    "decision",
    "closing",
    "tally",
    "play",
}


def has_hooks(game: Any) -> bool:
    """Return whether a game is a `BaseGame` or has rules."""
    return next(_owners_of_hooks(game), None) is not None


def _owners_of_hooks(game: Any) -> Iterator[object]:
    single = game.game if isinstance(game, qwixx.Series) else game
    if isinstance(single, authoring.BaseGame):
        yield single
    for rule in single.rules if isinstance(single, qwixx.Qwixx | quixo.Quixo) else ():
        while isinstance(rule, qwixx.ForSeats):
            rule = rule.rule
        yield rule


def hooks_are_called(subject: Subject, game: Any, state: Any) -> None:
    """No rule or `BaseGame` has an unused method that looks like a hook."""
    if problem := subject.cached(_first_problem):
        raise BrokenLawError(problem)


def _first_problem(game: Any) -> str | None:
    return next((each for owner in _owners_of_hooks(game) for each in _problems(type(owner))), None)


def _problems(kind: type) -> Iterator[str]:
    is_game = issubclass(kind, authoring.BaseGame)
    own = [each for each in kind.__mro__ if not each.__module__.startswith("tabletop_rules.")]
    members = {name: value for each in own for name, value in vars(each).items()}
    inherited = {name for each in kind.__mro__ if each not in own for name in vars(each)}
    # A helper method is used by another method of the class, and a hook is not.
    used = {name for each in own for value in vars(each).values() for name in _names_in(value)}
    for name, method in members.items():
        if name[0] == "_" or name in inherited | used or not inspect.isfunction(method):
            continue
        start = f"{kind.__name__}.{name} is never called:"
        if homes := [label for label, base in _BASES.items() if _is_hook(base, name, is_game)]:
            yield f"{start} it is a hook of {homes[0]}, which the class does not inherit from"
        elif near := difflib.get_close_matches(name, sorted(inherited - {*members}), 1, 0.88):
            yield f"{start} it is not a hook. Did you mean {near[0]}?"
        elif name.startswith(_PREFIXES) or (not is_game and _takes_a_context(method)):
            yield f"{start} there is no such hook. If it is a helper, start its name with _"


def _is_hook(base: type, name: str, is_game: bool) -> bool:
    # A game may write a mixin's final methods itself, to implement that protocol by hand.
    method = vars(base).get(name)
    is_protocol = getattr(method, "__final__", False) or name.startswith(("view_as_", "shows_"))
    return (
        inspect.isfunction(method)
        and issubclass(base, authoring.BaseGame) == is_game
        and not is_protocol
    )


def _takes_a_context(method: types.FunctionType) -> bool:
    return not _CONTEXTS.isdisjoint(list(inspect.signature(method).parameters)[1:2])


def _names_in(value: object) -> Iterator[str]:
    """Yield the attribute and global names that a method or a property uses."""
    for holder in ("fget", "func", "__func__", "__wrapped__", "__code__"):
        value = getattr(value, holder, value)
    if isinstance(value, types.CodeType):
        yield from value.co_names
        for constant in value.co_consts:
            yield from _names_in(constant)
