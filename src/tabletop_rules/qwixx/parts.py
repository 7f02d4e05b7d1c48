"""The dice and the notation of Qwixx, for other games that are played on its rows."""

import functools
from collections.abc import Iterable, Sequence

from tabletop_rules._support.validation import whole_number
from tabletop_rules.qwixx.engine.rulebook import rulebook_of
from tabletop_rules.qwixx.model import notation
from tabletop_rules.qwixx.model.actions import Choice, QwixxAction, Roll
from tabletop_rules.qwixx.model.dice import Rolls
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.storage.states import load_roll_among

_plain_rulebook = functools.partial(rulebook_of, rules=(), players=1, ends_at_once=False)


def rolls_for(closed_rows: Iterable[int] = (), *, layout: Layout = CLASSIC) -> Rolls:
    """Return every roll of the dice that are in play once some rows are closed.

    Examples:
        >>> from tabletop_rules.qwixx import rolls_for
        >>> rolls = rolls_for(closed_rows=[0])
        >>> len(rolls), str(rolls[0])
        (7776, 'W1 W1 Y1 G1 B1')
    """
    book = _plain_rulebook(layout)
    rows = {whole_number("A closed row", row, 0, len(layout.rows) - 1) for row in closed_rows}
    return book.rolls[sum(1 << row for row in rows)]


def load_roll(data: object, closed_rows: Iterable[int] = (), *, layout: Layout = CLASSIC) -> Roll:
    """Read what `dump_roll` wrote.

    Raises:
        InvalidStateError: The data is not a roll of the dice that those closed rows leave in play.

    Examples:
        >>> from tabletop_rules.qwixx import load_roll
        >>> str(load_roll({"white": [3, 4], "green": 1, "blue": 6}, closed_rows=[0, 1]))
        'W3 W4 G1 B6'
    """
    return load_roll_among(rolls_for(closed_rows, layout=layout), data)


def read_action(
    text: str,
    closed_rows: Iterable[int] = (),
    *,
    layout: Layout = CLASSIC,
    choices: Sequence[Choice] = (),
) -> QwixxAction:
    """Read a roll, a cell, a pass or one of some choices, in any spelling that Qwixx reads.

    Raises:
        NotationError: The text is none of those.

    Examples:
        >>> from tabletop_rules.qwixx import read_action
        >>> read_action("7 red")
        Cross(color='R', number=7)
    """
    rolls = rolls_for(closed_rows, layout=layout)
    return notation.parse(_plain_rulebook(layout).printed, rolls, choices, text)
