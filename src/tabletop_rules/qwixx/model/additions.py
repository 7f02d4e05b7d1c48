"""What a rule can add to a sheet."""

from collections.abc import Sequence
from typing import final

import attrs

from tabletop_rules._support.validation import items_of, plain_int, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError


def _labels(labels: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(str, items_of("labels", labels)))


@final
@attrs.frozen
class Counter:
    """A named whole number that a rule keeps on each sheet.

    Attributes:
        name: Its key in `sheet.counters` and in stored states. Unique within a game.
        maximum: Its largest value. The smallest is 0.
        start: Its value on a blank sheet.
        points: What each unit adds to the score. May be negative.
        labels: Draws it as a track of `maximum` boxes, of which the first `value` are spent.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    name: str
    maximum: int = attrs.field(converter=plain_int)
    start: int = attrs.field(default=0, kw_only=True, converter=plain_int)
    points: int = attrs.field(default=0, kw_only=True, converter=plain_int)
    labels: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=_labels)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise OptionError(f"A counter's name is text, not {brief(self.name)}.")
        whole_number("start", self.start, 0, whole_number("maximum", self.maximum, 1))
        whole_number("points", self.points, -1000, 1000)
        if self.labels and len(self.labels) != self.maximum:
            raise OptionError(f"{self.name} needs {self.maximum} labels, not {len(self.labels)}.")


@final
@attrs.frozen
class ExtraRow:
    """A row that a rule adds to the sheet.

    It is crossed from left to right and never closes. Only a rule's `offers` and `forces` reach
    its cells, and they score only through `score_count` or a `Counter`.

    Attributes:
        cells: Its cells, as in `"RY2 RY3 RY4"`. Each starts with up to three letters, other than
            a die's. The first cell's letters name the row.
        below: The layout's row under which it is drawn. By default, the last.
    """

    cells: str
    below: int | None = attrs.field(default=None, kw_only=True)
