"""`Counter`, which holds a rule's state, and the functions that score and describe a counter."""

import math
from collections.abc import Collection, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.validation import (
    items_of,
    one_of,
    plain_int,
    true_or_false,
    whole_number,
)
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.drawing.page import COLOR_NAMES
from tabletop_rules.errors import OptionError


def _labels(labels: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(str, items_of("labels", labels)))


def _colors(colors: Sequence[str | None]) -> tuple[str | None, ...]:
    given = items_of("colors", colors)
    return tuple(
        color if color is None else one_of("A color", color, COLOR_NAMES) for color in given
    )


def _scores(scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(whole_number("A score", each, -1000, 1000) for each in items_of("scores", scores))


@final
@attrs.frozen
class Counter:
    """A named integer that the game stores for a rule, either per seat or once for all seats.

    Quixo has no score, so there a counter has no `points`, `scores`, `pawn` or `breaks_ties`.

    Attributes:
        name: Its key in `sheet.counters` and in stored states. Unique within a game.
        maximum: Its largest value. The smallest is 0.
        start: Its value on a blank sheet.
        points: What each unit adds to the score. May be negative.
        labels: `maximum` labels, to draw the counter as a track of boxes. At a value of n, the
            first n boxes are shown as spent. The boxes are not actions.
        colors: A color's letter, or `None`, for each box of the track.
        lost_with_row: Whether a box is shown as spent once the row of its color is closed on that
            sheet. Skipping such a box is up to the rule.
        title: The name shown to players. Defaults to `name`.
        shared: Whether all seats share it. It is then in `turn.shared` and `state.shared`, and
            scores no points.
        worth: For bots: the points that each unit is likely to bring later on, at the start of a
            game. Negative if the counter counts what is used up.
        shown: Whether it appears in views, pictures and events. It is always stored and encoded.
        pawn: Whether to draw one track for all seats, with a pawn at each seat's value. Needs
            `labels`. At 0, a pawn has not yet entered the track.
        scores: The points for each value from 1 to `maximum`, in addition to `points`.
        breaks_ties: Whether a tie for the top score goes to the seat with the highest value.
            Several such counters are compared in the order in which they were declared.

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
    shown: bool = attrs.field(default=True, kw_only=True)
    pawn: bool = attrs.field(default=False, kw_only=True)
    scores: tuple[int, ...] = attrs.field(default=(), kw_only=True, converter=_scores)
    breaks_ties: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise OptionError(f"A counter's name is text, not {brief(self.name)}.")
        whole_number("start", self.start, 0, whole_number("maximum", self.maximum, 1))
        whole_number("points", self.points, -1000, 1000)
        if self.labels and len(self.labels) != self.maximum:
            raise OptionError(f"{self.name} needs {self.maximum} labels, not {len(self.labels)}.")
        if self.colors and len(self.colors) != len(self.labels):
            raise OptionError(f"{self.name} needs as many colors as labels.")
        if self.scores and len(self.scores) != self.maximum:
            raise OptionError(f"{self.name} needs {self.maximum} scores, not {len(self.scores)}.")
        for flag in ("lost_with_row", "shown", "pawn", "breaks_ties"):
            true_or_false(flag, getattr(self, flag))
        if self.pawn and not self.labels:
            raise OptionError(f"{self.name} is a pawn, so it needs labels for its track.")
        if not isinstance(self.title, str | None):
            raise OptionError(f"A counter's title is text, not {brief(self.title)}.")
        if true_or_false("shared", self.shared) and is_scored(self):
            raise OptionError(f"{self.name} is shared, so it cannot give a seat points.")
        if self.shared and (self.pawn or self.breaks_ties):
            raise OptionError(f"{self.name} is shared, so it is no seat's pawn or tie-break.")
        is_number = isinstance(self.worth, int | float) and math.isfinite(self.worth)
        if self.worth is not None and not is_number:
            raise OptionError(f"worth must be a number or None, not {brief(self.worth)}.")


def is_scored(counter: Counter) -> bool:
    """Return whether a counter has a line in the score."""
    return bool(counter.points or counter.scores)


def points_at(counter: Counter, value: int) -> int:
    """Return the points that `counter` adds to the score when it has `value`."""
    return counter.points * value + (counter.scores[value - 1] if counter.scores and value else 0)


def track_view(counter: Counter, value: int, lost_colors: Collection[str] = ()) -> dict[str, Any]:
    """Return a counter as JSON data for a view. Boxes in `lost_colors` are shown as spent."""
    colors = counter.colors or [None] * len(counter.labels)
    return {
        "name": counter.name,
        "title": counter.title or counter.name,
        "value": value,
        "maximum": counter.maximum,
        "points": points_at(counter, value) if is_scored(counter) else None,
        "boxes": [
            {"label": label, "color": color, "spent": place < value or color in lost_colors}
            for place, (label, color) in enumerate(zip(counter.labels, colors, strict=True))
        ],
    }


def count_event(seat: int, counter: Counter, value: int) -> Event:
    """Return the `counted` event: a counter changes."""
    title = counter.title or counter.name
    whose = f"The {title}" if counter.shared else f"{{seat}}'s {title}"
    owner, data = None if counter.shared else seat, {"counter": counter.name, "value": value}
    return Event("counted", owner, data, sentence=f"{whose}: {value} of {counter.maximum}.")
