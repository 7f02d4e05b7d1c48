"""Indexes a game's declared actions, to test membership, look up ids and parse text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from tabletop_rules._support.text import normalized_text, printable
from tabletop_rules._support.validation import plain_int
from tabletop_rules._support.wording import brief, listing, suggestion
from tabletop_rules.authoring.dice import Dice, is_a_throw, read_throw
from tabletop_rules.core.generic import distinct, examples, first_few
from tabletop_rules.errors import NotationError, PluginError


class Actions:
    """An index of `all_actions` or `chance_actions`. A declared `Dice` matches any `Throw`."""

    def __init__(self, declared: Iterable[Any]) -> None:
        every = [declared] if isinstance(declared, Dice) else list(declared)
        self.dice = next((each for each in every if isinstance(each, Dice)), None)
        self.listed = [each for each in every if not isinstance(each, Dice)]
        self._ids = {action: number for number, action in enumerate(self.listed)}
        self._by_compact_text: dict[str, list[Any]] = defaultdict(list)
        for action in self.listed:
            alike = self._by_compact_text[_without_spaces(str(action))]
            if str(action) in map(str, alike):
                raise PluginError(f"The game declares two actions written {brief(str(action))}.")
            alike.append(action)

    def __bool__(self) -> bool:
        return bool(self.listed) or self.dice is not None

    def __contains__(self, action: object) -> bool:
        return self.id_of(action) is not None or (self.dice is not None and is_a_throw(action))

    def id_of(self, action: object) -> int | None:
        """Return the index of `action` in `listed`, or `None` if it is not there."""
        try:
            number = self._ids.get(action)
        except TypeError:
            return None
        return number if number is not None and _same_types(action, self.listed[number]) else None

    def canonical(self, action: Any) -> Any:
        """Return the declared action that equals `action`, or `action` itself if there is none."""
        return action if (number := self._ids.get(action)) is None else self.listed[number]

    def matching(self, text: str) -> list[Any]:
        """Return the actions that `text` may name, ignoring case and spaces. Exact matches win."""
        words = normalized_text(text)
        found = [
            each
            for each in self._by_compact_text.get(_without_spaces(words), ())
            if _spacing_matches(words, each)
        ]
        exact = [each for each in found if str(each) == text.strip()]
        return exact or [each for each in found if normalized_text(str(each)) == words] or found


def _same_types(given: Any, own: Any) -> bool:
    """Return whether two equal values also match in type. NumPy's 1 matches 1; `True` does not."""
    if given is own or isinstance(given, str):
        return True
    if type(given) is not type(own):
        return type(plain_int(given)) is type(own)
    if attrs.has(type(own)):
        given, own = (attrs.astuple(each, recurse=False) for each in (given, own))
    return not isinstance(own, tuple) or all(map(_same_types, given, own))


def _without_spaces(text: str) -> str:
    return normalized_text(text).replace(" ", "")


def _spacing_matches(words: str, action: object) -> bool:
    """Return whether `words` is the action's text, with spaces anywhere except inside a number.

    This keeps `1 2` from being read as `12`.
    """
    pieces = re.findall(r"\d+|\S", normalized_text(str(action)))
    return re.fullmatch(" ?".join(map(re.escape, pieces)), words) is not None


def read_action_text(text: str, expected: Actions, others: Actions, legal: Sequence[Any]) -> Any:
    """Parse `text` as an action, legal or not, or raise `NotationError`.

    `expected` is tried first. It holds chance's actions if chance is to act, and otherwise the
    seats' actions. `others` holds the other kind.
    """
    problem = None
    for actions in (expected, others):
        if len(found := actions.matching(text)) > 1:
            raise NotationError(
                printable(f"{brief(text)} may mean {listing(found)}; write one."),
                code="ambiguous",
                details={"text": text, "examples": list(map(str, found))},
            )
        if found:
            return found[0]
        if (
            dice := legal if isinstance(legal, Dice) and actions is expected else actions.dice
        ) is None:
            continue
        try:
            throw = read_throw(dice, text)
        except NotationError as error:
            problem = error if actions is expected else None
        else:
            # If no roll is expected, digits are probably a typo unless they are a valid throw.
            if actions is expected or throw in dice:
                return throw
    raise problem or _unknown_action_error(text, expected, legal)


def _unknown_action_error(text: str, expected: Actions, legal: Sequence[Any]) -> NotationError:
    words = normalized_text(text)
    nearest = suggestion(words, map(str, distinct(legal))) or suggestion(
        words, map(str, expected.listed)
    )
    advice = nearest or (f" Try {examples(legal)}." if legal else "")
    return NotationError(
        f"{brief(text)} is not an action of this game.{advice}",
        details={"text": text, "examples": first_few(legal)},
    )
