"""The notes, choices and effects that rules of both games may give."""

import re
from collections.abc import Collection, Mapping
from typing import Any, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import IllegalActionError, OptionError


@final
class Note(str):
    """A text for `notes` that also has a code and facts, which views pass on to clients.

    Raises:
        OptionError: The code is not text, or the facts are not a dict of JSON data.
    """

    code: str
    """A stable name for what it says, such as `"doubled-row"`."""
    facts: dict[str, Any]
    """The facts in it, as JSON data."""

    def __new__(cls, text: str, code: str = "", facts: Mapping[str, Any] | None = None) -> "Note":
        """Make a note, which equals its text."""
        if not (isinstance(code, str) and isinstance(facts, Mapping | None)):
            raise OptionError(f"A note takes a code and a dict, not {brief((code, facts))}.")
        note = super().__new__(cls, text)
        note.code, note.facts = code, dict(plain_data("A note's facts", facts or {}))
        return note


def notes_view(notes: list[Note]) -> dict[str, Any]:
    """Return the keys that a view has for some notes."""
    coded = [{"code": note.code or None, "facts": dict(note.facts)} for note in notes]
    return {"notes": list(map(str, notes)), "coded_notes": coded}


_WORDS = re.compile(r"[a-z][a-z0-9-]*( [a-z0-9-]+)*")


def _words(text: str) -> str:
    if not isinstance(text, str):
        raise IllegalActionError("not-an-action", f"A choice is text, not {brief(text)}.")
    return text


@final
@attrs.frozen
class Choice:
    """One of a rule's own actions, which in Qwixx answers its `Question`.

    Attributes:
        text: Its notation, such as `"keep"` or `"row red"`.
    """

    text: str = attrs.field(converter=_words)

    def __str__(self) -> str:
        return self.text


def checked_words(choice: object) -> str:
    """Return the text of a choice that a rule declares."""
    if not isinstance(choice, str) or not _WORDS.fullmatch(choice) or len(choice) > 100:
        raise OptionError(f"A choice is lower-case words such as 'row red', not {brief(choice)}.")
    return choice


@final
@attrs.frozen
class Announce:
    """Add an `Event` of the rule's own for the seat, at once. It changes nothing in the game.

    Attributes:
        kind: The event's kind, which must not be one of the game's own.
        sentence: What it says, with `{seat}` for the seat's name.
        data: Its facts, as JSON data.
    """

    kind: str
    sentence: str
    data: Mapping[str, Any] | None = attrs.field(default=None, hash=False)


def checked_announcement(effect: Announce, taken: Collection[str]) -> Announce:
    """Return an `Announce` that makes a sound event, of none of the game's own kinds."""
    if Event(effect.kind, None, effect.data, sentence=effect.sentence).kind in taken:
        raise OptionError(f"{effect.kind!r} is one of the game's own kinds of event.")
    return effect


def checked_reason(reason: object) -> str:
    """Return the reason for a game's end."""
    if not isinstance(reason, str) or not reason:
        raise OptionError(f"A reason is text such as 'finish', not {brief(reason)}.")
    return reason
