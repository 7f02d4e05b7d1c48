"""The conversation with the people at the keyboard."""

import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import seat_names
from tabletop_rules.bots import Bot, QwixxBot
from tabletop_rules.bots.basic import take_turn
from tabletop_rules.bots.repetition import RepetitionWatch
from tabletop_rules.cli.screen import say, show
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError, NotationError
from tabletop_rules.hosting.table import Table
from tabletop_rules.quixo import Move

_MOST_CHOICES = 300
_HELP = """\
Type one of the choices shown, or:
  hint   suggest a move
  undo   take back the last move made at this keyboard
  show   draw the game again
  help   show this
  quit   save and leave, as Ctrl-C and Ctrl-D do"""


class Keyboard:
    """Asks each person in turn, and lets the bots play between."""

    def __init__(
        self,
        table: Table[Any, Any],
        names: Sequence[str] | None,
        bots: Mapping[int, Bot],
        advisor: Bot,
        on_change: Callable[[], object],
    ) -> None:
        self._table, self._bots, self._advisor, self._on_change = table, bots, advisor, on_change
        self._given_names, self._names = names, seat_names(names, table.game.players)
        # Kept here, since the table's record takes longer to make with every move.
        self._moves: list[tuple[int | Chance, Any]] = list(table.record.moves)

    def run(self) -> None:
        """Play until the game ends, the players leave, or bots alone go round in circles."""
        say("Type help for the commands.")
        table = self._table
        latest_rolls = itertools.takewhile(lambda move: move[0] is CHANCE, reversed(self._moves))
        self._announce_chance(list(latest_rolls)[::-1])
        watch = RepetitionWatch() if len(self._bots) == table.game.players else None
        while waiting := table.waiting_for:
            actor = waiting[0]
            if isinstance(actor, int) and actor in self._bots:
                self._play(actor, self._choice_of(self._bots[actor], actor))
            elif not self._ask(actor):
                return
            # The state is that after the last move, which is a roll if the table made one.
            last_actor = self._moves[-1][0] if self._moves else actor
            if watch is not None and watch.returned_too_often(last_actor, table.state):
                self._show()
                say("Cut off: the bots came back to this position for the fifth time.")
                return
        self._show()

    def _play(self, actor: int | Chance, action: Any) -> None:
        played, *rolls = self._table.play(actor, action)
        self._moves += [played, *rolls]
        self._on_change()
        if isinstance(actor, int) and actor in self._bots:
            say(f"{self._names[actor]} plays {action}.")
        self._announce_chance(rolls)

    def _announce_chance(self, rolls: Sequence[tuple[int | Chance, Any]]) -> None:
        # In a game with hidden parts, chance deals what the players must not see.
        if not hasattr(self._table.game, "redeal"):
            for _, roll in rolls:
                say(f"Chance: {roll}")

    def _choice_of(self, bot: Bot, seat: int) -> Any:
        table = self._table
        # Seeded by the position in the game, so that undo and resume change nothing.
        rng = random.Random(f"{table.seed:x} {seat} {table.plays(seat)}")
        return take_turn(bot, table.game, table.state, seat, rng, self._moves)[0]

    def _show(self) -> None:
        say()
        show(self._table.game, self._table.state, self._given_names)

    def _show_choices(self, actor: int | Chance) -> None:
        self._show()
        actions = self._table.actions(actor)
        if actor is CHANCE:
            say(f"Roll, and type the dice as in: {actions[len(actions) // 3]}")
            return
        shown = list(itertools.islice(actions, _MOST_CHOICES))
        plain = [str(each) for each in shown if not (isinstance(each, Move) and each.partner)]
        say(f"Choices: {'  '.join(plain)}{' ...' if len(actions) > len(shown) else ''}")
        if len(plain) < len(shown):
            say("Add :partner to point the cube at your partner.")

    def _ask(self, actor: int | Chance) -> bool:
        """Ask until the table changes. Return False if the players leave."""
        self._show_choices(actor)
        while True:
            try:
                line = input(f"{'Dice' if actor is CHANCE else self._names[actor]}> ")
            except EOFError:
                say()
                return False
            except KeyboardInterrupt:
                say()
                raise
            try:
                match line.strip().lower():
                    case "":
                        pass
                    case "quit" | "exit":
                        return False
                    case "help" | "?":
                        say(_HELP)
                    case "show":
                        self._show_choices(actor)
                    case "hint":
                        self._hint(actor)
                    case "undo":
                        self._undo()
                        return True
                    case _:
                        self._play(actor, line)
                        return True
            except (IllegalActionError, NotationError) as error:
                say(str(error), "red")

    def _undo(self) -> None:
        """Take back a person's last play, and the bots' plays after it."""
        table = self._table
        undone: list[tuple[int | Chance, Any]] = []
        try:
            while not undone or undone[-1][0] in self._bots:
                undone.append(table.undo())
        except IllegalActionError:
            for actor, action in reversed(undone):
                table.play(actor, action)
            raise
        self._moves = list(table.record.moves)
        self._on_change()
        say(f"Took back {undone[-1][1]}.")

    def _hint(self, actor: int | Chance) -> None:
        table, advisor = self._table, self._advisor
        if actor is CHANCE:
            say("Only the dice can help here.")
        elif isinstance(advisor, QwixxBot):
            for place, advice in enumerate(advisor.rank(table.game, table.state, actor), 1):
                say(f"{place}. {advice.action}: {advice.reason}")
        elif costs := getattr(advisor, "costs", None):
            for action, cost in costs(table.state).items():
                say(f"{action}: costs {cost:.2f} points" if cost else f"{action}: best")
        else:
            say(f"Try {self._choice_of(advisor, actor)}.")
