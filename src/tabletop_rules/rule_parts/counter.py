"""What a rule remembers."""

import math
from collections.abc import Sequence
from typing import final

import attrs

from tabletop_rules._support.validation import (
    items_of,
    one_of,
    plain_int,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event, literal
from tabletop_rules.drawing.page import COLOR_NAMES
from tabletop_rules.errors import OptionError


def _labels(labels: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(str, items_of("labels", labels)))


def _colors(colors: Sequence[str | None]) -> tuple[str | None, ...]:
    given = items_of("colors", colors)
    return tuple(
        color if color is None else one_of("A color", color, COLOR_NAMES) for color in given
    )


@final
@attrs.frozen
class Counter:
    """A named whole number that a rule keeps on each sheet, or once for all seats.

    Attributes:
        name: Its key in `sheet.counters` and in stored states. Unique within a game.
        maximum: Its largest value. The smallest is 0.
        start: Its value on a blank sheet.
        points: What each unit adds to the score. May be negative.
        labels: Draws it as a track of `maximum` boxes, of which the first `value` are spent. A
            track adds no action ids.
        colors: A color's letter, or `None`, for each box of the track.
        lost_with_row: Whether a box is shown as spent once the row of its color is closed on that
            sheet. Skipping such a box is up to the rule.
        title: What pictures call it, if not by its name.
        shared: Whether all seats share it. It is then in `turn.shared` and `state.shared`, and
            scores no points.
        worth: For bots: the points that each unit is likely to bring later on, at the start of a
            game. Negative if the counter counts what is used up.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    name: str
    maximum: int = attrs.field(converter=plain_int)
    start: int = attrs.field(default=0, kw_only=True, converter=plain_int)
    points: int = attrs.field(default=0, kw_only=True, converter=plain_int)
    labels: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=_labels)
    colors: tuple[str | None, ...] = attrs.field(default=(), kw_only=True, converter=_colors)
    title: str | None = attrs.field(default=None, kw_only=True)
    shared: bool = attrs.field(default=False, kw_only=True)
    worth: float | None = attrs.field(default=None, kw_only=True)
    lost_with_row: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise OptionError(f"A counter's name is text, not {brief(self.name)}.")
        whole_number("start", self.start, 0, whole_number("maximum", self.maximum, 1))
        whole_number("points", self.points, -1000, 1000)
        if self.labels and len(self.labels) != self.maximum:
            raise OptionError(f"{self.name} needs {self.maximum} labels, not {len(self.labels)}.")
        if self.colors and len(self.colors) != len(self.labels):
            raise OptionError(f"{self.name} needs as many colors as labels.")
        true_or_false("lost_with_row", self.lost_with_row)
        if not isinstance(self.title, str | None):
            raise OptionError(f"A counter's title is text, not {brief(self.title)}.")
        if true_or_false("shared", self.shared) and self.points:
            raise OptionError(f"{self.name} is shared, so it cannot give a seat points.")
        is_number = isinstance(self.worth, int | float) and math.isfinite(self.worth)
        if self.worth is not None and not is_number:
            raise OptionError(f"worth must be a number or None, not {brief(self.worth)}.")


def count_event(seat: int, counter: Counter, value: int) -> Event:
    """Return the `counted` event: a counter changes."""
    title = literal(counter.title or counter.name)
    whose = f"The {title}" if counter.shared else f"{{seat}}'s {title}"
    owner, data = None if counter.shared else seat, {"counter": counter.name, "value": value}
    return Event("counted", owner, data, sentence=f"{whose}: {value} of {counter.maximum}.")
