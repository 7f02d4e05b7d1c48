"""A rule's own actions."""

import re
from typing import final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError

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
