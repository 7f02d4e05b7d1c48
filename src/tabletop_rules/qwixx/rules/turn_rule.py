"""`TurnRule`, whose hooks react during a turn, and `ForSeats`, for rules of some seats only."""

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

    The `after_…` hooks and `before_penalty` return or yield effects. Counters change as soon as
    the hook returns. Other effects join the seat's queue, and are carried out in order. An effect
    is invalid if it is not an `Effect`, names something that the game lacks, or has a value out of
    range. Effects that trigger each other forever raise `PluginError` too.

    In the white phase, effects that reach beyond the seat's own sheet (on the dice or a shared
    counter, say) wait until every seat has answered. They then run seat by seat, starting with the
    active player, so the order of the answers never matters.

    Examples:
        >>> from tabletop_rules.qwixx import CrossNext, Sheet, TurnRule
        >>> class Consolation(TurnRule):
        ...     def after_penalty(self, turn):
        ...         yield CrossNext("red")
        >>> Sheet(rules=[Consolation()]).take_penalty()
        Sheet(crossed='R2', penalties=1)
    """

    def layout_for(self, setup: Setup, /) -> Layout:
        """Change the layout of the rule's seats. Called first when a game or `Sheet` is created.

        Args:
            setup: The layout as earlier rules left it, and the number of players.

        Returns:
            A `Layout`. It may reorder cells, and change how rows lock and what a penalty costs.

        Raises:
            OptionError: The result is not a `Layout`, or it changes the set of cells, `sides`,
                `row_names` or `penalties`.
        """
        return setup.layout

    def double_cells(self, setup: Setup, /) -> Iterable[Cross | str]:
        """Declare the cells that can be crossed twice. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            The cells. Lock cells are ignored. `reopens` or `CrossAgain` allows the second cross.

        Raises:
            OptionError: An item is not a cell of the sheet.
        """
        return ()

    def questions(self, setup: Setup, /) -> Iterable[Question]:
        """Declare the questions that the rule may `Ask`. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            The `Question` objects. Each of their choices gets an action id.

        Raises:
            OptionError: An item is not a `Question`, or two of a seat's questions share a name.
        """
        return ()

    def reopens(self, turn: Turn, /) -> Iterable[Cross | str]:
        """Make skipped or crossed cells available again. Called when legal actions are computed.

        Args:
            turn: The seat's sheet, the phase and the dice.

        Returns:
            Skipped cells, and `double_cells` that have one cross. Each must still be rolled or
            offered. The engine ignores other cells, struck-out cells and cells of closed rows.

        Raises:
            PluginError: An item is neither a `Cross` nor the text of a cell on the sheet.

        Examples:
            >>> from tabletop_rules.qwixx import Sheet, TurnRule
            >>> class SevenStaysOpen(TurnRule):
            ...     def reopens(self, turn):
            ...         return ["R7"]
            >>> Sheet(rules=[SevenStaysOpen()]).cross("R9").cross("R7")
            Sheet(crossed='R7 R9', penalties=0)
        """
        return ()

    def answers(self, decision: Decision, /) -> Iterable[Cross | str | Pass]:
        """List the legal answers to a question. Called when its `Ask` is first in the seat's queue.

        If there is no legal answer, the question is dropped. If the only one is a choice (not a
        cell or `PASS`), the engine picks it without asking.

        Args:
            decision: One of this rule's questions, and the seat's sheet. Its `answer` is `None`.

        Returns:
            Any of the question's choices, cells (filtered as for `offers`) and `PASS`. The default
            is all of the choices. If the player picks a cell, the engine crosses it.

        Raises:
            PluginError: An item is not a choice of the question, `PASS`, a `Cross` or the text of
                a cell on the sheet.

        Examples:
            >>> from tabletop_rules.qwixx import PASS, Ask, Question, Sheet, TurnRule
            >>> class FreeCross(TurnRule):
            ...     def questions(self, setup):
            ...         yield Question("free", "Cross a 2 for free?")
            ...     def after_penalty(self, turn):
            ...         yield Ask("free")
            ...     def answers(self, decision):
            ...         return ["R2", "Y2", PASS]
            >>> Sheet(rules=[FreeCross()]).take_penalty().answer("Y2")
            Sheet(crossed='Y2', penalties=1)
        """
        return decision.question.choices

    def score_lines(self, sheet: ReadOnlySheet, /) -> Iterable[tuple[str, int]]:
        """Add lines to the score. Called whenever a sheet is scored.

        `score_range` is computed from blank and full sheets, with penalties and counters at their
        limits, so your line's lowest and highest points must occur there.

        Args:
            sheet: The sheet. You may read `row_scores`, but `score` and `score_lines` recurse.

        Returns:
            A `(name, points)` pair for each line, such as `("bonus", 5)`.

        Raises:
            PluginError: An item is not a pair of a string and an integer.
        """
        return ()

    def after_roll(self, turn: Turn, /) -> Iterable[Effect]:
        """Called for each seat, from the active one on, after a turn's roll but not a `Reroll`.

        Args:
            turn: The seat's sheet and the dice.

        Returns:
            Effects. The white phase starts after they are carried out.

        Raises:
            PluginError: An effect is invalid, or is a `ColorPhase`.
        """
        return ()

    def after_cross(self, crossing: Crossing, /) -> Iterable[Effect]:
        """Called after each chosen or forced cross, second crosses included, and after `forces`.

        Args:
            crossing: The cell, and the sheet with the cross on it.

        Returns:
            Effects. Any cross that they make calls this hook again.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_pass(self, turn: Turn, /) -> Iterable[Effect]:
        """Called after a seat passes in a white or color phase, but not if it passes on a question.

        Args:
            turn: The seat's sheet, the phase and the dice.

        Returns:
            Effects for the seat that passed.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_answer(self, decision: Decision, /) -> Iterable[Effect]:
        """Called after one of this rule's questions is answered, by the player or by the engine.

        Args:
            decision: The question and its `answer`. If that is a cell, it is already crossed.

        Returns:
            Effects. They go to the front of the seat's queue.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_close(self, closing: Closing, /) -> Iterable[Effect]:
        """Called for each seat, from the active one on, after a row closes for everyone.

        Args:
            closing: The row and the seat's sheet. On a score pad, `close_row` calls this hook.

        Returns:
            Effects for that seat.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_color(self, turn: Turn, /) -> Iterable[Effect]:
        """Called for the active seat after the regular color phase, but not after a `ColorPhase`.

        Args:
            turn: The active seat's sheet and the dice.

        Returns:
            Effects. They are carried out before the engine decides on a penalty.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def before_penalty(self, turn: Turn, /) -> Iterable[Effect]:
        """Called before the active player takes a penalty for crossing nothing this turn.

        Args:
            turn: The active seat's sheet and the dice.

        Returns:
            Effects. The penalty is cancelled if they let the player choose a cross and the player
            does so, or if a `Force` or `CrossNext` with `own=True` makes a cross.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_penalty(self, turn: Turn, /) -> Iterable[Effect]:
        """Called after a seat takes any penalty, including one from a `TakePenalty` effect.

        Args:
            turn: The seat's sheet, with the penalty on it.

        Returns:
            Effects for that seat.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()

    def after_turn(self, turn: Turn, /) -> Iterable[Effect]:
        """Called for each seat, from the active one on, at the end of every turn, even the last.

        Args:
            turn: The seat's sheet and the dice.

        Returns:
            Effects. They are carried out before the next turn starts or the game ends.

        Raises:
            PluginError: An effect is invalid.
        """
        return ()


def _seats(seats: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted({whole_number("A seat", seat, 0) for seat in items_of("seats", seats)}))


@final
@attrs.frozen
class ForSeats(Rule):
    """Applies a rule to some seats only. Only their sheets get its rows, counters and marks.

    Attributes:
        seats: The seats that the rule applies to, counting from 0.
        rule: The rule to apply.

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
        """Raise `OptionError` if one of `seats` is not a seat of the game."""
        for seat in self.seats:
            whole_number("A seat", seat, 0, setup.players - 1)


def rules_of_seat(rules: Iterable[Rule], seat: int, setup: Setup) -> Iterator[Rule]:
    """Yield the rules that apply to `seat`, unwrapping any `ForSeats`."""
    for rule in rules:
        if not isinstance(rule, ForSeats):
            yield rule
            continue
        rule.check(setup)
        if seat in rule.seats:
            yield from rules_of_seat([rule.rule], seat, setup)
