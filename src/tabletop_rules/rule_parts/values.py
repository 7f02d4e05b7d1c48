"""`Note`, `Choice` and `Announce`, and checks on values that rules of both games return."""

import re
from collections.abc import Collection, Mapping
from typing import Any, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import IllegalActionError, OptionError

_WORDS = re.compile(r"[a-z][a-z0-9-]*( [a-z0-9-]+)*")


@final
class Note(str):
    """A string for a `notes` hook, with a `code` and `facts` that views pass on to clients.

    Raises:
        OptionError: The code is not text, or the facts are not a dict of JSON data.
    """

    code: str
    """A stable identifier for the kind of note, such as `"doubled-row"`."""
    facts: dict[str, Any]
    """The values that the text mentions, as JSON data."""

    def __new__(cls, text: str, code: str = "", facts: Mapping[str, Any] | None = None) -> "Note":
        """Create a note. It compares equal to `text`."""
        if not (isinstance(code, str) and isinstance(facts, Mapping | None)):
            raise OptionError(f"A note takes a code and a dict, not {brief((code, facts))}.")
        note = super().__new__(cls, text)
        note.code, note.facts = code, dict(plain_data("A note's facts", facts or {}))
        return note


def notes_view(notes: list[Note]) -> dict[str, Any]:
    """Return the `notes` and `coded_notes` entries of a view."""
    coded = [{"code": note.code or None, "facts": dict(note.facts)} for note in notes]
    return {"notes": list(map(str, notes)), "coded_notes": coded}


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise IllegalActionError("not-an-action", f"A choice is text, not {brief(text)}.")
    return text


@final
@attrs.frozen
class Choice:
    """An action that a rule defines. In Qwixx, it is an answer to the rule's `Question`.

    Attributes:
        text: Its notation, such as `"keep"` or `"row red"`.
    """

    text: str = attrs.field(converter=_checked_text)

    def __str__(self) -> str:
        return self.text


def checked_choice_text(choice: object) -> str:
    """Return `choice` if it is lower-case words such as "row red", or raise `OptionError`."""
    if not isinstance(choice, str) or not _WORDS.fullmatch(choice) or len(choice) > 100:
        raise OptionError(f"A choice is lower-case words such as 'row red', not {brief(choice)}.")
    return choice


@final
@attrs.frozen
class Announce:
    """An effect that immediately emits a custom `Event` for the seat. The state does not change.

    Attributes:
        kind: The event's kind, which must not be one of the game's own.
        sentence: The event's text, with `{seat}` for the seat's name.
        data: The event's details, as JSON data.
    """

    kind: str
    sentence: str
    data: Mapping[str, Any] | None = attrs.field(default=None, hash=False)


def checked_announcement(effect: Announce, taken: Collection[str]) -> Announce:
    """Return `effect`. Raise `OptionError` if its event is invalid or its kind is in `taken`."""
    if Event(effect.kind, None, effect.data, sentence=effect.sentence).kind in taken:
        raise OptionError(f"{effect.kind!r} is one of the game's own kinds of event.")
    return effect


def checked_reason(reason: object) -> str:
    """Return the `reason` of an `EndGame`. Raise `OptionError` unless it is a non-empty string."""
    if not isinstance(reason, str) or not reason:
        raise OptionError(f"A reason is text such as 'finish', not {brief(reason)}.")
    return reason
