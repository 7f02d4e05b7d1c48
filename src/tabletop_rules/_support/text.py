"""Normalizes typed input, and makes user text such as player names safe to display."""

import re
import unicodedata
from collections.abc import Sequence

from tabletop_rules._support.validation import items_of
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import NotationError, OptionError

MAX_ACTION_LENGTH = 200
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORDS_TO_ISOLATE = (
    rf"[{_RIGHT_TO_LEFT}]+(?:(?:[\u200c\u200d'.-]| (?:[0-9]+ )?)[{_RIGHT_TO_LEFT}]+)*"
)
_ISOLATED = re.compile(f"\u2068({_WORDS_TO_ISOLATE})\u2069")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u2068\u2069\ufeff"))


def normalized_text(text: object) -> str:
    """Return typed text NFKC-normalized and in lower case, with whitespace collapsed."""
    if not isinstance(text, str):
        raise NotationError(f"An action's notation is text, not {brief(text)}.")
    text = " ".join(text.split())
    if len(text) > MAX_ACTION_LENGTH:
        raise NotationError(
            f"{brief(text)} is too long to be an action.",
            code="too-long",
            details={"most": MAX_ACTION_LENGTH},
        )
    return " ".join(unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower().split())


def printable(text: str) -> str:
    """Backslash-escape the characters that could control a terminal or break an XML document."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, _ISOLATED.sub(r"\1", text)))


def isolated(text: str) -> str:
    """Wrap right-to-left words in Unicode isolate marks, so they do not reorder adjacent text.

    Without the marks, "-7" after a Hebrew name can display as "7-". Call this last before
    displaying text, because `printable` removes the marks.
    """
    if text.isascii():
        return text
    return re.sub(_WORDS_TO_ISOLATE, "\u2068\\g<0>\u2069", _ISOLATED.sub(r"\1", text))


def _printable_character(character: str) -> str:
    unsafe = (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or character in _DIRECTION_CONTROLS
        or character in "\ufffe\uffff"
    )
    return ascii(character)[1:-1] if unsafe else character


def seat_names(names: Sequence[str] | None, players: int) -> tuple[str, ...]:
    """Return a printable name for each seat."""
    if names is None:
        return tuple(f"Seat {seat}" for seat in range(players))
    given = items_of("names", names)
    if len(given) != players or not all(isinstance(name, str) for name in given):
        raise OptionError(
            f"names must be one text for each of {players} seats, not {brief(names)}."
        )
    return tuple(map(printable, given))
