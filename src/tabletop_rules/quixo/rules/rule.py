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

    Rules apply in the order given. A hook may be called many times for one position, so it must
    depend only on its argument and the rule's own fields, and change neither. Store state in a
    `Counter` or a `Memory`. The base class `EqualByFields` makes two rules equal if they have the
    same class and equal fields, so that games built from the same rules are equal too.

    After an action, the engine calls `after_choice`, `updates` and `after_turn` in that order, and
    then checks whether the game is over. Effects are carried out as soon as their hook returns. An
    effect is invalid if it is not an `Effect`, or has a bad field such as an unknown cell or seat.

    A hook that returns several items may also yield them. A hook's "Raises" section lists the
    errors that the engine raises for a bad result.

    Examples:
        >>> from tabletop_rules.quixo import NextSeat, Quixo, Rule
        >>> class CornerGoesAgain(Rule):
        ...     def after_turn(self, play):
        ...         if play.before.owner("a1") is None and play.board.owner("a1") == play.seat:
        ...             yield NextSeat(play.seat)
        >>> game = Quixo(rules=[CornerGoesAgain()])
    """

    def check(self, setup: Setup, /) -> None:
        """Check that the rule fits the game. Called first when a game is created.

        Args:
            setup: The board size and the seating.

        Returns:
            `None`.

        Raises:
            OptionError: Raise it to reject the game. The engine raises it if you return a value.
        """

    def counters(self, setup: Setup, /) -> Iterable[Counter]:
        """Declare the numbers that the rule tracks. Called when a game is created.

        Args:
            setup: The board size and the seating.

        Returns:
            A `Counter` for each number. The game stores, draws and encodes them. Change them in
            `updates`.

        Raises:
            OptionError: An item is not a `Counter`, its name is used by another counter or memory,
                or it scores points, breaks ties or is a pawn.
        """
        return ()

    def memories(self, setup: Setup, /) -> Iterable[Memory]:
        """Declare the boards and cells that the rule remembers. Called when a game is created.

        Args:
            setup: The board size and the seating.

        Returns:
            A `Memory` for each. The game stores and encodes them. Set them in `updates`.

        Raises:
            OptionError: An item is not a `Memory`, or another counter or memory has its name.

        Examples:
            >>> from tabletop_rules.quixo import Memory, Move, Quixo, Rule
            >>> class RememberTheBoard(Rule):
            ...     def memories(self, setup):
            ...         yield Memory("previous", shared=True)
            ...     def updates(self, play):
            ...         return {"previous": play.before}
            >>> game = Quixo(size=3, rules=[RememberTheBoard()])
            >>> state = game.apply(game.initial_state(), Move("a1", "c1"))
            >>> game.dump_state(state)["kept"]
            {'previous': ['...', '...', '...']}
        """
        return ()

    def choices(self, setup: Setup, /) -> Iterable[str]:
        """Declare choices: new actions that are not moves. Called when a game is created.

        Args:
            setup: The board size and the seating.

        Returns:
            The text of each choice, as lower-case words such as `"swap"` or `"turn c3"`. Each gets
            an action id. A choice is legal only while `offers` returns it.

        Raises:
            OptionError: An item is not such text, looks like a move or a pass, or is used twice.
        """
        return ()

    def offers(self, turn: Turn, /) -> Iterable[str | Pass]:
        """Allow choices or a pass. Called to list legal actions, and to validate a choice or pass.

        Args:
            turn: The seat to move, the board, and the counters and memories.

        Returns:
            The rule's own `choices` that the seat may play now. Include `PASS` to allow a pass.

        Raises:
            PluginError: An item is neither `PASS` nor one of this rule's `choices`.
        """
        return ()

    def forbids(self, play: Play, /) -> IllegalActionError | None:
        """Ban a move. Called for each otherwise legal move when actions are listed or validated.

        A seat may pass if all of its moves are banned. Choices and passes are never checked.

        Args:
            play: The move. `play.board` is the board after it, and `play.before` the board now.

        Returns:
            The error that a player gets for trying this move, or `None` to allow the move.

        Raises:
            PluginError: The result is truthy but is not an `IllegalActionError`.

        Examples:
            >>> from tabletop_rules import IllegalActionError
            >>> from tabletop_rules.quixo import Move, Quixo, Rule
            >>> class NotIntoA1(Rule):
            ...     def forbids(self, play):
            ...         if play.action.put == "a1":
            ...             return IllegalActionError("closed", "Do not push in at a1.")
            >>> game = Quixo(rules=[NotIntoA1()])
            >>> game.apply(game.initial_state(), Move("e1", "a1"))
            Traceback (most recent call last):
            tabletop_rules.errors.IllegalActionError: Do not push in at a1.
        """
        return None

    def explains(self, play: Play, /) -> IllegalActionError | None:
        """Replace the error for an illegal pass or choice. Called just before that error is raised.

        Args:
            play: The illegal action, which is `PASS` or the text of one of this rule's `choices`.

        Returns:
            The error to raise instead, or `None` for the default. For a pass, the first rule that
            returns an error decides.

        Raises:
            PluginError: The result is truthy but is not an `IllegalActionError`.
        """
        return None

    def after_choice(self, play: Play, /) -> Iterable[Effect]:
        """Carry out a choice. Called after a seat plays one of this rule's own `choices`.

        Args:
            play: The seat and the board. `play.action` is the text of the choice.

        Returns:
            Effects. The choice uses up the seat's turn, unless a `NextSeat` gives it another.

        Raises:
            PluginError: An effect is invalid.

        Examples:
            >>> from tabletop_rules.quixo import Choice, Quixo, Rule, SetCube
            >>> class ClaimTheCenter(Rule):
            ...     def choices(self, setup):
            ...         yield "claim"
            ...     def offers(self, turn):
            ...         if turn.board.owner("b2") is None:
            ...             yield "claim"
            ...     def after_choice(self, play):
            ...         yield SetCube("b2", play.seat)
            >>> game = Quixo(size=3, rules=[ClaimTheCenter()])
            >>> game.apply(game.initial_state(), Choice("claim")).board
            ('...', '.X.', '...')
        """
        return ()

    def updates(self, play: Play, /) -> Mapping[str, int | Board | str | None]:
        """Change counters and memories. Called after every action, before `after_turn`.

        Args:
            play: The action, the board after it, and the values as earlier rules left them.

        Returns:
            The new value of each one that changes, by name: an integer for a counter, and a
            `Board`, a cell such as `"a1"` or `None` for a memory. Unless it is shared, only the
            acting seat's value changes.

        Raises:
            PluginError: The result is not a mapping, a name is unknown or a value is invalid.

        Examples:
            >>> from tabletop_rules.quixo import Counter, Move, Quixo, Rule
            >>> class CountTurns(Rule):
            ...     def counters(self, setup):
            ...         yield Counter("turns", maximum=9)
            ...     def updates(self, play):
            ...         return {"turns": min(play.counters["turns"] + 1, 9)}
            >>> game = Quixo(rules=[CountTurns()])
            >>> game.apply(game.initial_state(), Move("a1", "e1")).counters
            ({'turns': 1}, {'turns': 0})
        """
        return {}

    def after_turn(self, play: Play, /) -> Iterable[Effect]:
        """React to a move, a pass or a choice. Called after every rule's `updates`.

        Args:
            play: The action, the new counters and memories, and the board as earlier rules left it.

        Returns:
            Effects. They are carried out before the engine looks for a winning line.

        Raises:
            PluginError: An effect is invalid.

        Examples:
            >>> from tabletop_rules.quixo import EndGame, Move, Quixo, Rule
            >>> class CornerWins(Rule):
            ...     def after_turn(self, play):
            ...         if play.board.owner("a1") == play.seat:
            ...             yield EndGame("corner", winners=[play.seat], cells=["a1"])
            >>> game = Quixo(rules=[CornerWins()])
            >>> game.outcome(game.apply(game.initial_state(), Move("e1", "a1"))).winners
            (0,)
        """
        return ()

    def marks(self, turn: Turn, /) -> Iterable[str]:
        """Highlight cells in the picture. Called when a view of an unfinished game is made.

        Args:
            turn: The seat to move, the board, and the counters and memories.

        Returns:
            Cells such as `"a1"`. Say what the highlight means in `notes`.

        Raises:
            PluginError: An item is not a cell of the board.
        """
        return ()

    def notes(self, turn: Turn, /) -> Iterable[str]:
        """Print text under a seat's name. Called for each seat whenever a view is built.

        Args:
            turn: That seat (which need not be the seat to move), its counters and the board.

        Returns:
            The lines of text. Use a `Note` to attach a code and JSON data for clients.

        Raises:
            PluginError: The result is truthy but is neither a string nor an iterable.
        """
        return ()

    def prompts(self, turn: Turn, /) -> Iterable[str]:
        """Explain the rule's part in a decision. Called for the view of the seat to move.

        Args:
            turn: The seat to move, the board, and the counters and memories.

        Returns:
            Sentences for the view's `prompt`. Say what the rule offers or bans, and what that
            costs. If there are none although the rule offers something, the prompt names that.

        Raises:
            PluginError: An item is not a string.
        """
        return ()
