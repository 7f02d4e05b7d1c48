"""Qwixx's pictures, for other games that are played on its rows."""

from collections.abc import Sequence

from tabletop_rules._support.text import seat_names
from tabletop_rules._support.validation import items_of
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import OptionError
from tabletop_rules.qwixx.drawing import svg, text
from tabletop_rules.qwixx.drawing.wording import View
from tabletop_rules.qwixx.views.checks import checked_view


def draw_text(view: View, names: Sequence[str] | None = None) -> str:
    """Draw a view of sheets, a shared board, dice or cards as plain text.

    Raises:
        OptionError: The view is malformed, at the key that the message names, or `names` lacks
            a seat.
    """
    return text.draw(*_checked(view, names))


def draw_svg(view: View, names: Sequence[str] | None = None, events: Sequence[Event] = ()) -> str:
    """Draw such a view as SVG, with `data-action` on each of its actions, marking the events.

    Raises:
        OptionError: The view is malformed, at the key that the message names, `names` lacks a
            seat, or `events` is not a list of events.
    """
    if not all(isinstance(event, Event) for event in items_of("events", events)):
        raise OptionError(f"events must be a list of Event objects, not {brief(events)}.")
    return svg.draw(*_checked(view, names), events)


def _checked(view: View, names: Sequence[str] | None) -> tuple[View, Sequence[str]]:
    whole, seats = checked_view(view)
    # A view need not speak of every seat, so there may be more names.
    if names is not None:
        seats = max(seats, len(items_of("names", names)))
    return whole, seat_names(names, seats)
