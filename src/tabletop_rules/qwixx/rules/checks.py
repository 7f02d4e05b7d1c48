"""Calling a rule's hooks, and naming the rule when it is written wrongly."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Any

from tabletop_rules._support.validation import as_int, items_of
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError
from tabletop_rules.qwixx.rules.rule import Rule, Setup

_HOOKS = [name for name in vars(Rule) if not name.startswith("_")]


def as_rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Check a `rules` argument."""
    for rule in items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of Rule, not {brief(rule)}.")
        _check_spelling(rule)
    return tuple(rules)


def _check_spelling(rule: Rule) -> None:
    """Refuse what would leave a hook silently unused, or hidden by a field."""
    kind = type(rule)
    methods = [name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))]
    for hook in _HOOKS:
        if not callable(getattr(rule, hook)):
            raise OptionError(f"{kind.__name__} has a field named {hook}, which hides that hook.")
        near = set(difflib.get_close_matches(hook, methods, cutoff=0.88)).difference(_HOOKS)
        if near and not overriding([rule], hook):
            raise OptionError(f"{kind.__name__}.{min(near)} is not a hook. Did you mean {hook}?")


def overriding(rules: Iterable[Rule], hook: str) -> tuple[Rule, ...]:
    """Return the rules that have their own version of a hook."""
    return tuple(rule for rule in rules if getattr(type(rule), hook) is not getattr(Rule, hook))


def check_fit(rule: Any, setup: Setup) -> None:
    """Let a rule refuse a game."""
    if (result := rule.check(setup)) is not None:
        name = type(rule).__name__
        raise OptionError(
            f"{name}.check must raise OptionError to refuse, not return {brief(result)}."
        )


def collect(rules: Iterable[Rule], hook: str, setup: Setup, kind: type) -> tuple[Any, ...]:
    """Gather what the rules add to a game."""
    items = []
    for rule in rules:
        given = getattr(rule, hook)(setup) or ()
        for item in given if isinstance(given, Iterable) else [given]:
            if not isinstance(item, kind):
                name = f"{type(rule).__name__}.{hook}"
                raise OptionError(f"{name} must give {kind.__name__}s, not {brief(item)}.")
            items.append(item)
    return tuple(items)


def one_or_many(given: Any) -> Iterable[Any]:
    """Return the items that a hook gave: one, several, or none."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return given
    return [given] if given else ()


def checked_count(rule: Rule, count: object) -> int:
    """Return what `lock_count` or `score_count` gave."""
    if (number := as_int(count)) is None:
        name = type(rule).__name__
        raise PluginError(f"The rule {name} must count in whole numbers, not {brief(count)}.")
    return number


def checked_error(rule: Rule, error: object) -> IllegalActionError:
    """Return what `forbids` or `explains` gave."""
    if not isinstance(error, IllegalActionError):
        raise PluginError(
            f"The rule {type(rule).__name__} must refuse with an IllegalActionError or return "
            f"None, not {brief(error)}."
        )
    return error
