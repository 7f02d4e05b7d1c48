"""The base class of Quixo rules."""

from collections.abc import Iterable, Mapping

from tabletop_rules.core.passing import Pass
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.quixo.effects import Effect, Memory
from tabletop_rules.quixo.rules.contexts import Board, Play, Setup, Turn
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.hooks import EqualByFields


class Rule(EqualByFields):
    """One change to Quixo. Subclass it and override the hooks that you need.

    Rules apply in the order given. A hook must depend only on its context and on the rule's own
    fields, and change neither. The `after_…` hooks yield effects, which take place as soon as the
    hook returns.

    Examples:
        >>> from tabletop_rules.quixo import NextSeat, Quixo, Rule
        >>> class CornerGoesAgain(Rule):
        ...     def after_turn(self, play):
        ...         if play.before.owner("a1") is None and play.board.owner("a1") == play.seat:
        ...             yield NextSeat(play.seat)
        >>> game = Quixo(rules=[CornerGoesAgain()])
    """

    def check(self, setup: Setup, /) -> None:
        """Raise `OptionError` if the rule does not fit this size or seating."""

    def counters(self, setup: Setup, /) -> Iterable[Counter]:
        """Return the numbers that the rule keeps. The game stores, draws and encodes them."""
        return ()

    def memories(self, setup: Setup, /) -> Iterable[Memory]:
        """Return the room for boards that the rule keeps. The game stores and encodes them."""
        return ()

    def choices(self, setup: Setup, /) -> Iterable[str]:
        """Return the rule's own actions, as lower-case words such as `"swap"` or `"turn c3"`."""
        return ()

    def offers(self, turn: Turn, /) -> Iterable[str | Pass]:
        """Return those of its choices that the seat may play now, and `PASS` to allow a pass."""
        return ()

    def forbids(self, play: Play, /) -> IllegalActionError | None:
        """Return an error to ban a move that is otherwise legal. With none left, a seat passes."""
        return None

    def explains(self, play: Play, /) -> IllegalActionError | None:
        """Return a better error for a pass, or one of its choices, that is not on offer."""
        return None

    def after_choice(self, play: Play, /) -> Iterable[Effect]:
        """React to one of the rule's own choices."""
        return ()

    def updates(self, play: Play, /) -> Mapping[str, int | Board | None]:
        """Return new values for counters and memories, after any action and `after_choice`."""
        return {}

    def after_turn(self, play: Play, /) -> Iterable[Effect]:
        """React last to any action: a move, a pass or a choice."""
        return ()

    def notes(self, turn: Turn, /) -> Iterable[str]:
        """Return lines to print under a seat's name."""
        return ()
