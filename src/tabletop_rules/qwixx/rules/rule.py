"""The base class of Qwixx rules."""

from collections.abc import Iterable, Mapping

from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.additions import ExtraRow
from tabletop_rules.qwixx.model.sheet import Tally
from tabletop_rules.qwixx.rules.contexts import Crossing, Offer, Refusal, Setup, Turn
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import EqualByFields


class Rule(EqualByFields):
    """One change to Qwixx. Subclass it and override the hooks that you need.

    Rules apply in the order given. A hook may be called many times for one position, so it must
    depend only on its argument and the rule's own fields, and change neither. Store state in a
    `Counter`. Two rules are equal if they have the same class and equal fields.

    A hook that returns several items may also yield them. A cell is a `Cross` or text such as
    `"R7"`. A hook's "Raises" section lists the errors that the engine raises for a bad result.

    Examples:
        >>> from tabletop_rules.qwixx import Qwixx, Rule
        >>> class SevenIsWild(Rule):
        ...     def offers(self, turn):
        ...         if turn.white_sum == 7:
        ...             yield from ["R2", "Y2", "G12", "B12"]
        >>> game = Qwixx(rules=[SevenIsWild()])
    """

    def check(self, setup: Setup, /) -> None:
        """Check that the rule fits the game. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            `None`.

        Raises:
            OptionError: Raise it to reject the game. The engine raises it if you return a value.
        """

    def extra_rows(self, setup: Setup, /) -> Iterable[ExtraRow]:
        """Add rows to the sheet. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            An `ExtraRow` for each row to add.

        Raises:
            OptionError: An item is not a valid `ExtraRow`, or a row or cell name is used twice.
        """
        return ()

    def counters(self, setup: Setup, /) -> Iterable[Counter]:
        """Declare the rule's state. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            A `Counter` for each number to remember. The game stores, draws and encodes them.

        Raises:
            OptionError: An item is not a `Counter`, or two counters have the same name.
        """
        return ()

    def marks(self, setup: Setup, /) -> Iterable[tuple[Cross | str, str]]:
        """Print symbols on cells. Called when a game or `Sheet` is created.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            `(cell, mark)` tuples, such as `("R7", "*")`. A mark has one or two characters.

        Raises:
            OptionError: An item is not such a tuple, or its cell is not on the sheet.
        """
        return ()

    def offers(self, turn: Turn, /) -> Iterable[Cross | str]:
        """Allow cells that the dice do not. Called when a seat's legal actions are computed.

        It is not called while the seat answers a question, or on a score pad without a `white_sum`.

        Args:
            turn: The seat's sheet, the phase and the dice.

        Returns:
            The additional cells. The engine ignores a cell that is no longer open, a lock cell
            whose row has too few crosses, and a `Cross` that is not on the sheet.

        Raises:
            PluginError: An item is neither a `Cross` nor the text of a cell on the sheet.
        """
        return ()

    def forbids(self, crossing: Crossing, /) -> IllegalActionError | None:
        """Ban a cross. Called for each otherwise legal cell when legal actions are computed.

        Args:
            crossing: The cell, and the sheet before the cross. Forced crosses are never checked.

        Returns:
            The error that a player gets for trying this cross, or `None` to allow the cross.

        Raises:
            PluginError: The result is truthy but is not an `IllegalActionError`.

        Examples:
            >>> from tabletop_rules import IllegalActionError
            >>> from tabletop_rules.qwixx import Rule, Sheet
            >>> class NoLongJumps(Rule):
            ...     def forbids(self, crossing):
            ...         if len(crossing.sheet.skipped_by(crossing.cell)) > 2:
            ...             return IllegalActionError("too-far", "Skip at most two cells.")
            >>> Sheet(rules=[NoLongJumps()]).cross("R7")
            Traceback (most recent call last):
            tabletop_rules.errors.IllegalActionError: Skip at most two cells.
        """
        return None

    def forbids_pass(self, turn: Turn, /) -> IllegalActionError | None:
        """Ban a pass in a white or color phase. Called only if the seat has a legal cross.

        Args:
            turn: The seat's sheet, the phase and the dice.

        Returns:
            The error that a player gets for trying to pass, or `None` to allow the pass.

        Raises:
            PluginError: The result is truthy but is not an `IllegalActionError`.
        """
        return None

    def updates(self, crossing: Crossing, /) -> Mapping[str, int]:
        """Change counters. Called after each chosen or forced cross, before `forces`.

        Args:
            crossing: The cell, and the sheet with the cross on it.

        Returns:
            The new value of each counter that changes, by name, such as `{"jokers": 2}`.

        Raises:
            PluginError: The result is not a mapping, a name is unknown or a value is out of range.
        """
        return {}

    def forces(self, crossing: Crossing, /) -> Iterable[Cross | str]:
        """Cross further cells. Called after each chosen or forced cross.

        Args:
            crossing: The cell, and the sheet with the cross on it.

        Returns:
            The cells to cross, in order, even if they were skipped or their row is closed. The
            engine ignores a cell that is crossed or struck out, a lock cell whose row cannot be
            locked, and a `Cross` that is not on the sheet.

        Raises:
            PluginError: An item is neither a `Cross` nor the text of a cell on the sheet.

        Examples:
            >>> from tabletop_rules.qwixx import Cross, Rule, Sheet
            >>> class RedAlsoCrossesYellow(Rule):
            ...     def forces(self, crossing):
            ...         if crossing.cell.color == "R":
            ...             yield Cross("Y", crossing.cell.number)
            >>> Sheet(rules=[RedAlsoCrossesYellow()]).cross("R5")
            Sheet(crossed='R5 Y5', penalties=0)
        """
        return ()

    def lock_count(self, tally: Tally, /) -> int:
        """Change how many crosses count toward a lock. Called to test if a row can be locked.

        Args:
            tally: The sheet, the row, and the count as earlier rules left it.

        Returns:
            The count to compare with the layout's `crosses_to_lock`.

        Raises:
            PluginError: The result is not an integer.
        """
        return tally.crosses

    def score_count(self, tally: Tally, /) -> int:
        """Change how many crosses a row scores. Called for each layout row when a sheet is scored.

        `score_range` is computed from blank and full sheets, with penalties and counters at their
        limits, so your highest count must occur there. Do not read `sheet.score`: that recurses.

        Args:
            tally: The sheet, the row, and the count so far, which includes a lock's extra cross.

        Returns:
            The number of crosses to score. A negative number counts as 0.

        Raises:
            PluginError: The result is not an integer.
        """
        return tally.crosses

    def explains(self, refusal: Refusal, /) -> IllegalActionError | None:
        """Replace the error for an illegal cross. Called just before that error is raised.

        Args:
            refusal: The cell, and the code and message of the error.

        Returns:
            The error to raise instead, or `None` to leave it to later rules and the engine.

        Raises:
            PluginError: The result is truthy but is not an `IllegalActionError`.
        """
        return None

    def notes(self, turn: Turn, /) -> Iterable[str]:
        """Print text under a seat's sheet. Called whenever a view of the sheet is built.

        Args:
            turn: The seat's sheet, the phase and the dice.

        Returns:
            The lines of text. Use a `Note` to attach a code and JSON data for clients.

        Raises:
            PluginError: The result is truthy but is neither a string nor an iterable.
        """
        return ()

    def prompts(self, offer: Offer, /) -> Iterable[str]:
        """Explain the rule's part in a decision. Called for the view of a seat that can cross.

        Args:
            offer: The seat's sheet, the dice, its legal cells, and those that this rule allowed.

        Returns:
            Sentences for the view's `prompt`. Say what the rule offers and what that costs. If
            there are none although `offer.offered` has cells, the prompt lists those cells.

        Raises:
            PluginError: An item is not a string.

        Examples:
            >>> from tabletop_rules.qwixx import Rule
            >>> class SevenIsWild(Rule):
            ...     def offers(self, turn):
            ...         return ["R2", "Y2"] if turn.white_sum == 7 else []
            ...     def prompts(self, offer):
            ...         if offer.offered:
            ...             yield "A 7 is wild: you may cross a red or yellow 2 in its place."
        """
        return ()

    def legend(self, setup: Setup, /) -> Iterable[str]:
        """Explain the rule on paper. Called when a blank sheet is drawn for printing.

        Args:
            setup: The seat's layout and the number of players.

        Returns:
            Sentences to print on the sheet, enough to play the rule from.

        Raises:
            PluginError: An item is not a string.
        """
        return ()
