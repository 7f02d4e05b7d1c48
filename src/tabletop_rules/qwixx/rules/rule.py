"""The base class of Qwixx rules."""

from collections.abc import Iterable, Mapping

from tabletop_rules.errors import IllegalActionError
from tabletop_rules.qwixx.model.actions import Cross
from tabletop_rules.qwixx.model.additions import ExtraRow
from tabletop_rules.qwixx.model.sheet import Tally
from tabletop_rules.qwixx.rules.contexts import Crossing, Refusal, Setup, Turn
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import EqualByFields


class Rule(EqualByFields):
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
        """Return an error to ban a chosen cross that is otherwise legal, before it is made."""
        return None

    def forbids_pass(self, turn: Turn, /) -> IllegalActionError | None:
        """Return an error to ban a pass in a white or color phase, or `None` to allow it.

        This is called only if the seat has a legal cross, so a seat with none may always pass.
        """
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
        """Return lines to print under a seat's sheet. A `Note` gives one a code and facts."""
        return ()
