"""What happened in a game, as data and as a sentence."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.text import isolated, printable
from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError

_SEAT = re.compile(r"\{(seat|[0-9]{1,3})\}")
_SHOWN_TEXT = {"label", "name", "notes", "prompt", "status", "text", "title"}


def _seat(seat: int | None) -> int | None:
    return None if seat is None else whole_number("An event's seat", seat, 0)


def _data(data: Mapping[str, Any] | None) -> dict[str, Any]:
    if not isinstance(data, Mapping | None):
        raise OptionError(f"An event's data is a dict, not {brief(data)}.")
    return dict(plain_data("An event's data", data or {}))


@final
@attrs.frozen
class Event:
    """Something that an action caused. Ignore unknown kinds, since later releases may add more.

    Attributes:
        kind: What happened, such as `"crossed"`.
        seat: The seat that the event concerns, or `None` if it concerns all players.
        data: The event's details, as JSON data.
        sentence: The template that `text` fills in. `{seat}` becomes the name of the event's seat,
            and `{0}`, `{1}` and so on become the names of the seats with those numbers.

    Examples:
        >>> from tabletop_rules import Event
        >>> event = Event("drew", 1, {"cards": 2}, sentence="{seat} draws 2 cards from {0}.")
        >>> event.text(["Zoë", "Kai"])
        'Kai draws 2 cards from Zoë.'
        >>> event.as_dict()
        {'kind': 'drew', 'seat': 1, 'data': {'cards': 2}}
    """

    kind: str
    seat: int | None = attrs.field(default=None, converter=_seat)
    data: dict[str, Any] = attrs.field(default=None, converter=_data, hash=False)
    sentence: str = attrs.field(default="", kw_only=True, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.kind, str) or not self.kind or not isinstance(self.sentence, str):
            given = brief((self.kind, self.sentence))
            raise OptionError(f"An event's kind and sentence are text, not {given}.")

    def as_dict(self) -> dict[str, Any]:
        """Return the kind, the seat and a copy of the data, ready for JSON."""
        return {"kind": self.kind, "seat": self.seat, "data": _data(self.data)}

    def text(self, names: Sequence[str] | None = None) -> str:
        """Return the event as an English sentence. `names` gives the player's name for each seat.

        A number in braces that is not a seat, such as `{9}`, stays as it is.

        Raises:
            OptionError: `names` has no string for the event's own seat.
        """

        def name(placeholder: re.Match[str]) -> str:
            seat = self.seat if placeholder[1] == "seat" else int(placeholder[1])
            if seat is None or names is None:
                return "The table" if seat is None else f"Seat {seat}"
            given = items_of("names", names)
            if seat >= len(given) and placeholder[1] != "seat":
                return placeholder[0]
            if seat >= len(given) or not isinstance(given[seat], str):
                raise OptionError(f"names must hold a text for seat {seat}, not {brief(names)}.")
            return str(given[seat])

        return isolated(printable(_SEAT.sub(name, self.sentence or f"{{seat}}: {self.kind}.")))


def fill_names(text: str, names: Sequence[str]) -> str:
    """Replace `{0}`, `{1}` and so on in an author's text with the names of those seats."""

    def name(placeholder: re.Match[str]) -> str:
        is_a_seat = placeholder[1] != "seat" and int(placeholder[1]) < len(names)
        return names[int(placeholder[1])] if is_a_seat else placeholder[0]

    return _SEAT.sub(name, text)


def view_with_names(data: Any, names: Sequence[str], is_text: bool = False) -> Any:
    """Return a copy of a view in which `fill_names` is applied to every text that is shown."""
    if isinstance(data, Mapping):
        return {key: view_with_names(each, names, key in _SHOWN_TEXT) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [view_with_names(each, names, is_text) for each in data]
    return fill_names(data, names) if is_text and isinstance(data, str) else data


def literal(text: str) -> str:
    """Escape placeholders such as `{seat}` in `text`, so that `Event.text` does not fill them."""
    return _SEAT.sub(r"{ \1 }", text)
