"""The actions that a game declares: which things are one, their ids, and how they are read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from tabletop_rules._support.text import normalized_text, printable
from tabletop_rules._support.validation import plain_int
from tabletop_rules._support.wording import brief, listing, suggestion
from tabletop_rules.authoring.dice import Dice, is_a_throw, read_throw
from tabletop_rules.core.generic import examples, first_few
from tabletop_rules.errors import NotationError, PluginError


class Actions:
    """The actions of the seats, or those of chance. A `Dice` among them stands for any throw."""

    def __init__(self, declared: Iterable[Any]) -> None:
        every = [declared] if isinstance(declared, Dice) else list(declared)
        self.dice = next((each for each in every if isinstance(each, Dice)), None)
        self.listed = [each for each in every if not isinstance(each, Dice)]
        self._ids = {action: number for number, action in enumerate(self.listed)}
        self._by_letters: dict[str, list[Any]] = defaultdict(list)
        for action in self.listed:
            alike = self._by_letters[_letters(str(action))]
            if str(action) in map(str, alike):
                raise PluginError(f"The game declares two actions written {brief(str(action))}.")
            alike.append(action)

    def __bool__(self) -> bool:
        return bool(self.listed) or self.dice is not None

    def __contains__(self, action: object) -> bool:
        return self.id_of(action) is not None or (self.dice is not None and is_a_throw(action))

    def id_of(self, action: object) -> int | None:
        """Return an action's place in the list."""
        try:
            number = self._ids.get(action)
        except TypeError:
            return None
        return number if number is not None and _is_really(action, self.listed[number]) else None

    def as_declared(self, action: Any) -> Any:
        """Return the game's own action for one that equals it."""
        return action if (number := self._ids.get(action)) is None else self.listed[number]

    def written_as(self, text: str) -> list[Any]:
        """Return the actions that a text may mean, whatever its case and spaces."""
        words = normalized_text(text)
        found = [each for each in self._by_letters.get(_letters(words), ()) if _fits(words, each)]
        exact = [each for each in found if str(each) == text.strip()]
        return exact or [each for each in found if normalized_text(str(each)) == words] or found


def _is_really(given: Any, own: Any) -> bool:
    """Compare the types in equal values: `True` and `1.0` are not 1, but NumPy's 1 is."""
    if given is own or isinstance(given, str):
        return True
    if type(given) is not type(own):
        return type(plain_int(given)) is type(own)
    if attrs.has(type(own)):
        given, own = (attrs.astuple(each, recurse=False) for each in (given, own))
    return not isinstance(own, tuple) or all(map(_is_really, given, own))


def _letters(text: str) -> str:
    return normalized_text(text).replace(" ", "")


def _fits(words: str, action: object) -> bool:
    """Allow a space anywhere but inside a number, so that `1 2` is never taken for `12`."""
    pieces = re.findall(r"\d+|\S", normalized_text(str(action)))
    return re.fullmatch(" ?".join(map(re.escape, pieces)), words) is not None


def read(text: str, due: Actions, others: Actions, legal: Sequence[Any]) -> Any:
    """Read an action, legal or not. The kind that is due, a seat's or chance's, comes first."""
    problem = None
    for actions in (due, others):
        if len(found := actions.written_as(text)) > 1:
            raise NotationError(
                printable(f"{brief(text)} may mean {listing(found)}; write one."),
                code="ambiguous",
                details={"text": text, "examples": list(map(str, found))},
            )
        if found:
            return found[0]
        if (dice := legal if isinstance(legal, Dice) and actions is due else actions.dice) is None:
            continue
        try:
            throw = read_throw(dice, text)
        except NotationError as error:
            problem = error if actions is due else None
        else:
            # Out of turn, a stray number is more likely a mistyped choice than a roll.
            if actions is due or throw in dice:
                return throw
    raise problem or _unknown(text, due, legal)


def _unknown(text: str, due: Actions, legal: Sequence[Any]) -> NotationError:
    words = normalized_text(text)
    nearest = suggestion(words, map(str, legal)) or suggestion(words, map(str, due.listed))
    advice = nearest or (f" Try {examples(legal)}." if legal else "")
    return NotationError(
        f"{brief(text)} is not an action of this game.{advice}",
        details={"text": text, "examples": first_few(legal)},
    )
