"""The base class of Qwixx rules, and the contexts that its hooks are given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, final

import attrs

from tabletop_rules._support.validation import items_of, plain_int, whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.qwixx.model.actions import Cross, Roll
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.layout import Layout

if TYPE_CHECKING:
    from tabletop_rules.qwixx.model.sheet import Sheet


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


@final
@attrs.frozen
class Setup:
    """What a rule knows when a game is made.

    Attributes:
        layout: The sheet without any extra rows.
        players: The number of seats. 1 for a sheet that is used alone.
    """

    layout: Layout
    players: int


@attrs.frozen
class Turn:
    """What a rule knows about one seat during a phase.

    On a sheet that is used alone there are no dice: `phase` and `dice` are `None`.

    Attributes:
        sheet: The seat's sheet.
        seat: The seat.
        is_active: Whether it is this seat's turn.
        phase: The phase that the game is in.
        dice: The dice still in play, once they are rolled.
    """

    sheet: "Sheet"
    seat: int
    is_active: bool
    phase: Phase | None
    dice: Roll | None

    @property
    def white_sum(self) -> int | None:
        """The sum of the white dice during the white phase, and otherwise `None`."""
        return self.dice.white_sum if self.dice and self.phase is Phase.WHITE else None


@final
@attrs.frozen
class Crossing(Turn):
    """A `Turn`, with the cell that is being crossed.

    Attributes:
        cell: The cell.
        offered_by: The first rule to offer it. `None` if the base game allows it, if it is
            forced, or if the sheet is used alone.
        forced: Whether another cross caused it.
    """

    cell: Cross
    offered_by: "Rule | None"
    forced: bool


@final
@attrs.frozen
class Refusal(Turn):
    """A `Turn`, with a cross that is being refused.

    Attributes:
        cell: The cell.
        code: The error code that the refusal has so far.
        message: The sentence that it has so far.
    """

    cell: Cross
    code: str
    message: str


@final
@attrs.frozen
class Tally:
    """A row of the layout whose crosses are being counted.

    Attributes:
        sheet: The sheet.
        seat: The sheet's seat.
        row: The row, counting from 0 at the top.
        crosses: The count so far: the base game's, as changed by the earlier rules.
    """

    sheet: "Sheet"
    seat: int
    row: int
    crosses: int


class Rule:
    """One change to Qwixx. Subclass it and override the hooks that you need.

    Rules apply in the order given. A hook must depend only on its context and on the rule's own
    fields, and change neither: what a rule must remember goes in a `Counter`. Rules of one class
    with equal fields are equal. Where a hook returns cells, each is a `Cross` or its text.

    Examples:
        >>> from tabletop_rules.qwixx import Qwixx, Rule
        >>> class SevenIsWild(Rule):
        ...     def offers(self, turn):
        ...         if turn.white_sum == 7:
        ...             yield from ["R2", "Y2", "G12", "B12"]
        >>> game = Qwixx(rules=[SevenIsWild()])
    """

    def check(self, setup: Setup, /) -> None:
        """Raise `OptionError` if the rule does not fit this layout or number of players."""

    def extra_rows(self, setup: Setup, /) -> Iterable[ExtraRow]:
        """Return the rows that the rule adds to every sheet."""
        return ()

    def counters(self, setup: Setup, /) -> Iterable[Counter]:
        """Return the rule's state for each seat. The game stores, draws and encodes it."""
        return ()

    def marks(self, setup: Setup, /) -> Iterable[tuple[Cross | str, str]]:
        """Return cells with a mark of one or two characters to print on each."""
        return ()

    def offers(self, turn: Turn, /) -> Iterable[Cross | str]:
        """Return cells that the seat may cross now, besides those that the dice give.

        The game leaves out those that are closed, passed or not ready to lock, and a `Cross`
        that the sheet does not have. Text that names no cell is taken for a typo, and raises
        `PluginError`.
        """
        return ()

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        """Return an error to refuse a chosen cross that is otherwise legal. It is not yet made."""
        return None

    def updates(self, crossing: Crossing, /) -> Mapping[str, int]:
        """Return new values for counters, after a chosen or forced cross is made.

        A value out of its counter's range raises `PluginError`.
        """
        return {}

    def forces(self, crossing: Crossing, /) -> Iterable[Cross | str]:
        """Return the cells that a cross causes to be crossed too, after it is made.

        They are crossed in order, even left of a cross or in a closed row, and may force more.
        A cell that is already crossed is skipped, and so is a lock cell that cannot lock.
        """
        return ()

    def lock_count(self, tally: Tally, /) -> int:
        """Return how many crosses a row has, for the purpose of locking it."""
        return tally.crosses

    def score_count(self, tally: Tally, /) -> int:
        """Return how many crosses a row scores, the lock's included.

        A count below 0 scores 0. `score_range` takes it that the count is greatest at an extreme:
        a blank or full sheet, no penalties or all, and the counters all at 0 or all at maximum.
        Do not read the sheet's `score` here, since that calls this hook.
        """
        return tally.crosses

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        """Return a better error for a cross that is refused anyway."""
        return None

    def notes(self, turn: Turn, /) -> Iterable[str]:
        """Return lines to print under a seat's sheet."""
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__getstate__() == self.__getstate__()

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
