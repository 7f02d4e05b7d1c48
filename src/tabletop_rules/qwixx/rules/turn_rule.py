"""Rules that take part in the course of a turn, and rules for some seats only."""

from collections.abc import Iterable, Iterator, Sequence
from typing import final

import attrs

from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules.core.passing import Pass
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.additions import Question
from tabletop_rules.qwixx.model.effects import Effect
from tabletop_rules.qwixx.model.layout import Layout
from tabletop_rules.qwixx.model.sheet import ReadOnlySheet
from tabletop_rules.qwixx.rules.contexts import Closing, Crossing, Decision, Setup, Turn
from tabletop_rules.qwixx.rules.rule import Rule


class TurnRule(Rule):
    """A `Rule` that can also react to any moment of a turn, and ask a player to decide.

    The `after_…` hooks and `before_penalty` are alike: each is told what has happened, and yields
    effects. A counter changes as soon as the hook returns. Other effects queue up for that seat,
    and are carried out in order.

    In the white phase, effects on what all seats share wait until everyone has answered. They then
    take place seat by seat from the active player, so the order of the answers never matters.

    Examples:
        >>> from tabletop_rules.qwixx import CrossNext, Sheet, TurnRule
        >>> class Consolation(TurnRule):
        ...     def after_penalty(self, turn):
        ...         yield CrossNext("red")
        >>> Sheet(rules=[Consolation()]).take_penalty()
        Sheet(crossed='R2', penalties=1)
    """

    def layout_for(self, setup: Setup, /) -> Layout:
        """Return the layout that the rule's seats play on.

        It may order the cells differently, and change how rows lock and what a penalty costs. The
        cells, the dice, the rows' last colors and the number of penalty boxes stay the game's.
        """
        return setup.layout

    def double_cells(self, setup: Setup, /) -> Iterable[Cross | str]:
        """Return the cells that have room for a second cross. A lock cell never has."""
        return ()

    def questions(self, setup: Setup, /) -> Iterable[Question]:
        """Return the questions that the rule may `Ask`. Their choices get action ids."""
        return ()

    def reopens(self, turn: Turn, /) -> Iterable[Cross | str]:
        """Return skipped or crossed cells to allow now, if the dice or a rule give them.

        A skipped cell takes its first cross, and a crossed one of the `double_cells` its second.
        The game leaves out the rest, and the cells of closed rows.
        """
        return ()

    def answers(self, decision: Decision, /) -> Iterable[Cross | str | Pass]:
        """Return what may be answered to one of the rule's questions: its choices, cells or `PASS`.

        By default, all its choices. Cells are checked as those of `offers` are. This is called
        when the question's turn comes. With no answer the question is dropped, and a lone choice
        is taken without asking.
        """
        return decision.question.choices

    def score_lines(self, sheet: ReadOnlySheet, /) -> Iterable[tuple[str, int]]:
        """Return the name and the points of each line that the rule adds to the score.

        `score_range` takes it that a line is least and greatest at an extreme, as it does for
        `score_count`. Read `sheet.row_scores` if you need to, but not `sheet.score`.
        """
        return ()

    def after_roll(self, turn: Turn, /) -> Iterable[Effect]:
        """React, for each seat, to the turn's roll. The white phase waits for these effects."""
        return ()

    def after_cross(self, crossing: Crossing, /) -> Iterable[Effect]:
        """React to a cross, chosen or forced, first or second."""
        return ()

    def after_pass(self, turn: Turn, /) -> Iterable[Effect]:
        """React to a pass in a white or color phase."""
        return ()

    def after_answer(self, decision: Decision, /) -> Iterable[Effect]:
        """React to the answer to one of the rule's questions. These effects take place first."""
        return ()

    def after_close(self, closing: Closing, /) -> Iterable[Effect]:
        """React, for each seat, to a row that has closed for everyone."""
        return ()

    def after_color(self, turn: Turn, /) -> Iterable[Effect]:
        """React, for the active seat, to the end of the turn's own color phase."""
        return ()

    def before_penalty(self, turn: Turn, /) -> Iterable[Effect]:
        """React just before the active seat's penalty. If it then chooses a cross, it gets none."""
        return ()

    def after_penalty(self, turn: Turn, /) -> Iterable[Effect]:
        """React to a penalty that the seat has taken."""
        return ()

    def after_turn(self, turn: Turn, /) -> Iterable[Effect]:
        """React, for each seat from the active one on, to the end of a turn, the last one too."""
        return ()


def _seats(seats: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted({whole_number("A seat", seat, 0) for seat in items_of("seats", seats)}))


@final
@attrs.frozen
class ForSeats(Rule):
    """Applies a rule to some seats only. Only their sheets get its rows, counters and marks.

    Attributes:
        seats: The seats.
        rule: Any rule.

    Examples:
        >>> from tabletop_rules.qwixx import ForSeats, Qwixx
        >>> from tabletop_rules_variants import XChange
        >>> game = Qwixx(rules=[ForSeats([1], XChange())])
        >>> [dict(sheet.counters) for sheet in game.initial_state().sheets]
        [{}, {'swaps': 0}]
    """

    seats: tuple[int, ...] = attrs.field(converter=_seats)
    rule: Rule

    def check(self, setup: Setup, /) -> None:
        """Refuse a seat that the game does not have."""
        for seat in self.seats:
            whole_number("A seat", seat, 0, setup.players - 1)


def rules_of_seat(rules: Iterable[Rule], seat: int, setup: Setup) -> Iterator[Rule]:
    """Yield the rules that apply to a seat, taken out of any `ForSeats`."""
    for rule in rules:
        if not isinstance(rule, ForSeats):
            yield rule
            continue
        rule.check(setup)
        if seat in rule.seats:
            yield from rules_of_seat([rule.rule], seat, setup)
