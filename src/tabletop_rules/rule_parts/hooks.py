"""Rule equality, finding the hooks that a rule overrides, and validating their results."""

import difflib
from collections.abc import Iterable, Sequence
from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError
from tabletop_rules.rule_parts.values import Note


class EqualByFields:
    """Rules of one class with equal fields are equal."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__getstate__() == self.__getstate__()

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


def overrides(rule: object, base: type, hook: str) -> bool:
    """Return whether the rule's class overrides the method of `base` named `hook`."""
    return getattr(type(rule), hook) is not getattr(base, hook)


def check_spelling(rule: object, bases: Sequence[type]) -> None:
    """Raise `OptionError` if a method looks like a misspelled hook, or a field hides a hook."""
    kind = type(rule)
    methods = [name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))]
    hooks = {name: base for base in bases for name in vars(base) if not name.startswith("_")}
    for hook, base in hooks.items():
        if not callable(getattr(rule, hook)):
            raise OptionError(f"{kind.__name__} has a field named {hook}, which hides that hook.")
        near = set(difflib.get_close_matches(hook, methods, cutoff=0.88)).difference(hooks)
        if near and not overrides(rule, base, hook):
            raise OptionError(f"{kind.__name__}.{min(near)} is not a hook. Did you mean {hook}?")


def rule_error(rule: object, problem: str) -> PluginError:
    """Return a `PluginError` that names the rule, for a bad hook result during play."""
    return PluginError(f"The rule {type(rule).__name__} {problem}")


def run_check_hook(rule: Any, setup: object) -> None:
    """Call the rule's `check` hook. Raise `OptionError` if it returns anything but `None`."""
    if (result := rule.check(setup)) is not None:
        name = type(rule).__name__
        raise OptionError(
            f"{name}.check must raise OptionError to refuse, not return {brief(result)}."
        )


def collect_from_rules(
    rules: Iterable[object], hook: str, setup: object, kind: type
) -> tuple[Any, ...]:
    """Call `hook` on each rule and join the results. An item not of `kind` is an `OptionError`."""
    items = []
    for rule in rules:
        for item in as_iterable(getattr(rule, hook)(setup)):
            if not isinstance(item, kind):
                name = f"{type(rule).__name__}.{hook}"
                raise OptionError(f"{name} must give {kind.__name__}s, not {brief(item)}.")
            items.append(item)
    return tuple(items)


def as_iterable(given: Any) -> Iterable[Any]:
    """Return a hook's result as an iterable. A single item is wrapped, and `None` is empty."""
    if hasattr(given, "__iter__") and not isinstance(given, str):
        items: Iterable[Any] = given
        return items
    return [given] if given else ()


def checked_error(rule: object, error: object) -> IllegalActionError:
    """Return `error`, a hook's result. Raise `PluginError` if it is not an `IllegalActionError`."""
    if not isinstance(error, IllegalActionError):
        problem = f"must refuse with an IllegalActionError or return None, not {brief(error)}."
        raise rule_error(rule, problem)
    return error


def checked_notes(rule: object, notes: object) -> list[Note]:
    """Convert the result of a `notes` hook to a list of `Note`s, or raise `PluginError`."""
    if notes and not isinstance(notes, Iterable):
        raise rule_error(rule, f"must give texts as notes, not {brief(notes)}.")
    return [note if isinstance(note, Note) else Note(note) for note in as_iterable(notes)]


def checked_sentences(rule: object, hook: str, given: object) -> list[str]:
    """Convert the result of a `prompts` or `legend` hook to a list, or raise `PluginError`."""
    sentences = list(as_iterable(given))
    for sentence in sentences:
        if not isinstance(sentence, str):
            raise rule_error(rule, f"must give texts in {hook}, not {brief(sentence)}.")
    return sentences


def require_unique(kind: str, names: Iterable[str]) -> None:
    """Raise `OptionError` if a name occurs twice. `kind` is the noun for the message."""
    seen = set()
    for name in names:
        if name in seen:
            raise OptionError(f"The rules give the sheet a second {kind} named {name}.")
        seen.add(name)
