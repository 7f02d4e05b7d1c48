"""A rule's own actions."""

from typing import final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError


def _words(text: str) -> str:
    if not isinstance(text, str):
        raise IllegalActionError("not-an-action", f"A choice is text, not {brief(text)}.")
    return text


@final
@attrs.frozen
class Choice:
    """One of a rule's own actions, which answers its `Question`.

    Attributes:
        text: Its notation, such as `"keep"` or `"row red"`.
    """

    text: str = attrs.field(converter=_words)

    def __str__(self) -> str:
        return self.text
