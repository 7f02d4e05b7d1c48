"""A rule's line of English, with what a client needs to word it in another language."""

from collections.abc import Mapping
from typing import Any, final

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError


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
