"""Qwixx's dice, notation and drawing as functions, for other games that use Qwixx rows."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import seat_names
from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules._support.wording import brief, described
from tabletop_rules.authoring.game import A, S
from tabletop_rules.authoring.mixins import DrawnFromViews
from tabletop_rules.core.events import Event
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.qwixx import blank_sheet
from tabletop_rules.qwixx.drawing import svg, text
from tabletop_rules.qwixx.drawing.defaults import seat_count, with_defaults
from tabletop_rules.qwixx.drawing.wording import View
from tabletop_rules.qwixx.engine.refusals import not_an_action
from tabletop_rules.qwixx.engine.rulebook import rulebook_of
from tabletop_rules.qwixx.model import notation
from tabletop_rules.qwixx.model.actions import QwixxAction, Roll
from tabletop_rules.qwixx.model.dice import Rolls
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout
from tabletop_rules.qwixx.score_pad import Sheet
from tabletop_rules.qwixx.storage import load_roll_among
from tabletop_rules.rule_parts.values import Choice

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
    """Return the `Roll` that `dump_roll` stored as `data`.

    Raises:
        InvalidStateError: `data` is not a roll of exactly the dice in play, given `closed_rows`.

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
    """Parse a roll, a cell, a pass or one of `choices`, in any spelling that Qwixx accepts.

    Raises:
        NotationError: The text is none of those.

    Examples:
        >>> from tabletop_rules.qwixx import read_action
        >>> read_action("7 red")
        Cross(color='R', number=7)
    """
    rolls = rolls_for(closed_rows, layout=layout)
    return notation.parse(_plain_rulebook(layout).printed, rolls, choices, text)


def why_not_an_action(action: object, *, layout: Layout = CLASSIC) -> IllegalActionError | None:
    """Return `None` for a `Roll`, a cell of `layout` or `PASS`, and an error for anything else."""
    return not_an_action(_plain_rulebook(layout), action)


def draw_text(view: View, names: Sequence[str] | None = None) -> str:
    """Draw a view of sheets, a shared board, dice or cards as plain text.

    Raises:
        OptionError: The view is malformed, or `names` lacks a seat.
    """
    return _drawn(text.draw, view, names)


def draw_svg(view: View, names: Sequence[str] | None = None, events: Sequence[Event] = ()) -> str:
    """Draw a view of sheets, a shared board, dice or cards as SVG.

    Each legal action's element has a `data-action` attribute. Changes in `events` are highlighted.

    Raises:
        OptionError: The view is malformed, `names` lacks a seat, or `events` is not a list of
            events.
    """
    if not all(isinstance(event, Event) for event in items_of("events", events)):
        raise OptionError(f"events must be a list of Event objects, not {brief(events)}.")
    return _drawn(functools.partial(svg.draw, events=events), view, names)


def draw_blank_svg(
    sheet: Sheet, title: str = "", *, notes: Sequence[str] = (), write_in: Sequence[str] = ()
) -> str:
    """Draw a blank sheet as SVG for printing, with the scoring table and each rule's `legend`.

    Args:
        sheet: The sheet.
        title: The name of the game.
        notes: Sentences to print among the rules of the sheet.
        write_in: A label for each further line to write on, under the one for the name.

    Raises:
        OptionError: `sheet` is not a `Sheet`.
    """
    if not isinstance(sheet, Sheet):
        raise OptionError(f"sheet must be a Sheet, not {brief(sheet)}.")
    return blank_sheet.draw(sheet, str(title) or "Qwixx", notes, write_in)


class WithSheetPictures(DrawnFromViews[S, A]):
    """A mixin for a `BaseGame` that draws its views with `draw_text` and `draw_svg`."""

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return draw_text(view, names)

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each legal action and `events` highlighted."""
        return draw_svg(view, names, events)


def _drawn(
    draw: Callable[[View, Sequence[str]], str], view: View, names: Sequence[str] | None
) -> str:
    try:
        whole = with_defaults(view)
        # A view need not mention every seat, so `names` may be longer than `seat_count`.
        seats = max(seat_count(whole), 0 if names is None else len(items_of("names", names)))
        return draw(whole, seat_names(names, seats))
    except OptionError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise OptionError(
            f"The view cannot be drawn ({described(error)}). It must fit the schema qwixx-drawing; "
            "check_game names the key that does not."
        ) from error
