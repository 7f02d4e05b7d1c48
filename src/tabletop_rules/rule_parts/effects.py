"""The effects that a rule of either game may give."""

from collections.abc import Collection, Mapping
from typing import Any, final

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import OptionError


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
