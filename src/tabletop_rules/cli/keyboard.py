"""The interactive loop of the `play` command: prompts, moves, hints and undo."""

import functools
import importlib.util
import os
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import listing
from tabletop_rules.advice.hints import hint, hint_lines
from tabletop_rules.advice.strongest import strongest
from tabletop_rules.bots import Bot
from tabletop_rules.cli.answers import named_answers, named_command, without_rest
from tabletop_rules.cli.display import Display, choices_in_brief, how_to_enter_chance
from tabletop_rules.cli.prompt import Prompt
from tabletop_rules.cli.screen import clear_screen, say
from tabletop_rules.core.generic import chance_verb, has_secrets, parse_action
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import BotError, IllegalActionError, NotationError, UnsupportedError
from tabletop_rules.hosting.table import Table, history_of
from tabletop_rules.hosting.undo import plan_undo
from tabletop_rules.players.seated import play_bots
from tabletop_rules.studies.matches.play import RepetitionWatch

_INPUT_ERRORS = (IllegalActionError, NotationError, UnsupportedError)
_COMMANDS = ("choices", "hint", "undo", "resign", "rest", "show", "help", "quit")
_HELP = """\
Type a choice; p passes. When several players are waited for, they may answer in
any order and on one line, each after a name or a seat's number: Noor G7, Kai p
  choices  list every choice
  rest     pass for everyone who has not answered: Noor G7, rest
  hint     suggest a move; Kai hint does so for Kai
  undo     take back the last move made here; Kai undo takes back Kai's
  resign   give the game up, where there are two sides
  show     draw the game again
  help     show this
  quit     save and leave, as Ctrl-C and Ctrl-D do"""


def take_back(
    table: Table[Any, Any],
    actor: int | Chance | None,
    bots: Collection[int],
    names: Sequence[str],
) -> str:
    """Undo the host's ending, or else the last play of `actor` (of any person, for `None`).

    Returns:
        A message for the players. People who share a keyboard may undo past rolls and revealed
        cards, so the message says what had already been seen.

    Raises:
        IllegalActionError: There is no such play, or another person has played since.
    """
    history = history_of(table)
    if history.ending is not None:
        table.undo()
        return "Took back the ending."
    if actor is None:
        actors = (step.actor for step in reversed(history.steps) if step.actor not in bots)
        actor = next((each for each in actors if table.manual_dice or each is not CHANCE), None)
    if actor is None:
        raise IllegalActionError("nothing-to-undo", "Nothing has been played that could be undone.")
    undo = plan_undo(history, actor, bots, manual_dice=table.manual_dice)
    table.undo(actor, across=bots, trusted=True)

    people = [seat for seat in range(len(names)) if seat not in bots]
    verb = chance_verb(table.game)
    if has_secrets(table.game) and (len(people) > 1 or actor is CHANCE):
        # Do not name the action: it may be secret, and the next player sees this message too.
        taken = f"the last {verb}" if actor is CHANCE else f"{names[actor]}'s last play"
    else:
        whose = f"the {verb}" if actor is CHANCE else f"{names[actor]}'s"
        taken = f"{whose} {undo.play.action}"
    sentences = [f"Took back {taken}."]
    if knowing := [names[seat] for seat in people if undo.may_have_shown_a_secret(seat)]:
        sentences.append(f"That may have shown something hidden to {listing(knowing, 'and')}.")
    if undo.removes_a_later_roll:
        sentences.append(f"The {verb} after it was seen, and will come again.")
    return " ".join(sentences)


def _open_prompt() -> Prompt:
    """Return a `LineEditor` on a capable terminal with prompt_toolkit, or else a `Prompt`."""
    plain = Prompt()
    on_terminal = plain.is_typed and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if not on_terminal or importlib.util.find_spec("prompt_toolkit") is None:
        return plain
    from tabletop_rules.cli.line_editor import LineEditor  # Slow to import.

    return LineEditor()


class Keyboard:
    """Prompts the human players for their moves, and plays the bots' moves in between.

    If `advisor` is `None`, the game's strongest bot is loaded when the first hint is requested.
    """

    def __init__(
        self,
        table: Table[Any, Any],
        names: Sequence[str] | None,
        bots: Mapping[int, Bot],
        advisor: Bot | None,
        on_change: Callable[[], object],
    ) -> None:
        self._table, self._bots, self._advisor, self._on_change = table, bots, advisor, on_change
        self._names = seat_names(names, table.game.players)
        self._has_people = len(bots) < table.game.players
        self._has_secrets = has_secrets(table.game)
        self._is_hot_seat = self._has_secrets and table.game.players - len(bots) > 1
        # A public announcement would come before the private events that preceded it, so in a game
        # with secrets each viewer is told all of its events when the game is drawn for it.
        self._tells_in_private = self._has_secrets and self._has_people
        self._holder: int | None = None  # The seat at the keyboard, in hot-seat play.
        verb = chance_verb(table.game)
        self._chance_label = "Dice" if verb == "roll" else verb.capitalize()
        self._prompt = _open_prompt()
        is_watched = self._has_people and self._prompt.is_typed
        self._display = Display(table, names, self._pause if is_watched else None)

    def run(self) -> None:
        """Play until the game ends, the players leave, or an all-bot game is stuck in a cycle."""
        self._display.tell("Type help for the commands.")
        if not self._tells_in_private:
            self._display.announce_opening()
        while self._play_to_the_end():
            self._hide_previous_hand()
            self._draw(None)
            if not self._undo_the_end():
                return

    def _play_to_the_end(self) -> bool:
        """Return False if play stops before the game is over."""
        table = self._table
        watch = None if self._has_people else RepetitionWatch()
        while waiting := table.waiting_for:
            actor = last_actor = waiting[0]
            if isinstance(actor, int) and actor in self._bots:
                # The last actor is CHANCE if a roll followed the move, which resets the watch.
                last_actor, _ = play_bots(table, {actor: self._bots[actor]}, max_moves=1)[-1]
                self._note_the_change()
            elif not self._ask(actor):
                return False
            if watch is not None and watch.returned_too_often(last_actor, table.state):
                self._draw(None)
                say("Cut off: the bots came back to this position for the fifth time.")
                return False
        return True

    def _undo_the_end(self) -> bool:
        """Offer to take back the move that ended the game. Return whether that was done."""
        if not self._has_people:
            return False
        if not self._prompt.is_typed:
            seat, word = self._command_in(self._prompt.read_if_sent())
            return word == "undo" and self._try_undo(seat)
        while True:
            line = self._read("Enter to leave, or undo> ", ["undo"])
            if line is None or line.strip().lower() in ("", "quit", "exit"):
                return False
            seat, word = self._command_in(line)
            if word == "undo" and self._try_undo(seat):
                return True

    def _read(self, label: str, completions: Sequence[str] = ()) -> str | None:
        """Return a line, or None at the end of the input."""
        try:
            return self._prompt.read(label, completions)
        except EOFError:
            say()
            return None
        except KeyboardInterrupt:
            say()
            raise

    def _pause(self) -> None:
        self._read("Enter for the next game> ")

    def _play(self, actor: int | Chance, action: Any) -> None:
        self._table.play(actor, action)
        self._note_the_change()

    def _note_the_change(self) -> None:
        self._on_change()
        if not self._tells_in_private:
            self._display.announce_events()

    def _draw(self, viewer: int | None) -> None:
        if self._tells_in_private:
            [person, *_] = (seat for seat in range(len(self._names)) if seat not in self._bots)
            self._display.announce_events(viewer if self._is_hot_seat else person)
        self._display.draw(viewer)

    def _command_in(self, line: str) -> tuple[int | None, str]:
        """Return `(seat, command)` for a line like `Kai undo`, or else `(None, lowercase line)`."""
        named = named_command(line, self._names)
        if named is None or any(self._is_action(s, line) for s in self._people_waited_for()[:1]):
            return None, line.strip().lower()
        return named

    def _choices(self, actor: int | Chance) -> list[str]:
        return [] if actor is CHANCE else list(self._table.view(actor)["actions"])

    def _people_waited_for(self) -> list[int]:
        waiting = self._table.waiting_for
        return [seat for seat in waiting if isinstance(seat, int) and seat not in self._bots]

    def _hide_previous_hand(self) -> None:
        """Clear the screen and the input history, which may reveal the previous player's hand."""
        if self._holder is not None:
            self._holder = None
            clear_screen()
            self._prompt.forget()

    def _hand_over(self, actor: int | Chance) -> bool:
        """Wait until `actor` has the keyboard, in hot-seat play. Return False if players quit."""
        if not self._is_hot_seat or actor is CHANCE or actor == self._holder:
            return True
        self._hide_previous_hand()
        self._draw(None)
        say(f"Pass the keyboard to {self._names[actor]}.", "bold")
        while (line := self._read(f"Enter when only {self._names[actor]} can see> ")) is not None:
            if line.strip().lower() in ("quit", "exit"):
                break
            if not line.strip():
                self._holder = actor
                clear_screen()
                return True
        return False

    def _show_to(self, actor: int | Chance) -> None:
        """Show the position and choices to `actor`. No other method draws a seat's hidden cards."""
        if actor is CHANCE:
            self._draw(None)
            say(how_to_enter_chance(self._table))
        else:
            self._draw(actor)
            say(str(self._table.view(actor)["prompt"]), "bold")
            say(choices_in_brief(self._choices(actor)))

    def _completions(self, actor: int | Chance) -> list[str]:
        people = self._people_waited_for()
        by_name = [
            f"{self._names[seat]} {choice}"
            for seat in (people if len(people) > 1 and not self._has_secrets else ())
            for choice in self._choices(seat)
        ]
        return [*self._choices(actor), *by_name, *_COMMANDS]

    def _ask(self, actor: int | Chance) -> bool:
        """Prompt until a move is played or undone. Return False if the players leave."""
        if not self._hand_over(actor):
            return False
        self._show_to(actor)
        label = f"{self._chance_label if actor is CHANCE else self._names[actor]}> "
        completions = self._completions(actor) if self._prompt.is_typed else []
        while (line := self._read(label, completions)) is not None:
            seat, word = self._command_in(line)
            match word:
                case "":
                    pass
                case "quit" | "exit":
                    return False
                case "help" | "?":
                    say(_HELP)
                case "show":
                    self._show_to(actor)
                case "choices" if line.strip() not in self._choices(actor):
                    say("  ".join(self._choices(actor)) or f"Any {chance_verb(self._table.game)}.")
                case "hint":
                    self._hint(actor if seat is None else seat, actor)
                case "resign" if actor is CHANCE:
                    say("Enter this first, and resign at a player's prompt.", "red")
                case "undo":
                    if self._try_undo(seat):
                        return True
                case _:
                    if self._play_line(actor, line):
                        return True
                    self._display.flush()
        return False

    def _play_line(self, actor: int | Chance, line: str) -> bool:
        """Play the answers on a line, and print any errors. Return whether anything was played."""
        # Try the line as a move first: "red 7" is a cross, even if a player is called Red.
        try:
            self._answer(actor, line)
        except _INPUT_ERRORS as error:
            refusal = error
        else:
            return True
        # If "7 red" parsed as a move but was illegal, do not reread the 7 as a seat number.
        is_move = isinstance(refusal, IllegalActionError) and line.lstrip()[:1].isdecimal()
        answers: list[tuple[int, str]] = []
        complaints: list[str] = []
        line, rest_pass = without_rest(line)
        if actor is not CHANCE and not is_move:
            is_action = functools.partial(self._is_action, actor)
            try:
                answers, complaints = named_answers(line, self._names, actor, is_action)
            except NotationError as error:
                refusal, rest_pass = error, False
            if rest_pass and not complaints:  # Do not pass for a player whose name was mistyped.
                answers = answers or ([(actor, line)] if line else [])
                unanswered = [s for s in self._people_waited_for() if s not in dict(answers)]
                answers += [(seat, "pass") for seat in unanswered]
        if not (answers or complaints):
            self._display.tell(str(refusal), "red")
            return False

        refused = self._play_answers(actor, answers)
        played = len(refused) < len(answers)
        if not played and isinstance(refusal, IllegalActionError):
            self._display.tell(str(refusal), "red")  # The line was one illegal move, not names.
            return False
        for seat, problem in refused.items():
            self._display.tell(f"{self._names[seat]}: {problem}", "red")
        for complaint in complaints:
            self._display.tell(complaint, "red")
        return played

    def _is_action(self, seat: int, text: str) -> bool:
        """Return whether a text can be read as an answer, legal or not."""
        try:
            parse_action(self._table.game, self._table.state, seat, text)
        except _INPUT_ERRORS:
            return text.lower() in ("p", "resign")
        return True

    def _play_answers(
        self, prompted: int | Chance, answers: Sequence[tuple[int, str]]
    ) -> dict[int, Exception]:
        """Play each legal answer, and return the errors of the other answers by seat."""
        # Get this list up front: an answer may trigger a roll, which later answers were not for.
        waited_for = self._people_waited_for()
        refused: dict[int, Exception] = {}
        for seat, answer in answers:
            try:
                if seat in self._bots:
                    raise IllegalActionError("not-your-turn", "A bot plays this seat.")
                if self._has_secrets and seat != prompted and not self._resigns(seat, answer):
                    # Even an error message could reveal something about that seat's hand.
                    raise IllegalActionError(
                        "not-your-turn", "Each player answers at their own prompt."
                    )
                if seat not in waited_for and not self._resigns(seat, answer):
                    raise IllegalActionError("not-your-turn", "No answer is due from this player.")
                self._answer(seat, answer)
            except _INPUT_ERRORS as error:
                refused[seat] = error
        return refused

    def _resigns(self, seat: int, answer: str) -> bool:
        return answer.strip().lower() == "resign" and "resign" not in self._choices(seat)

    def _answer(self, actor: int | Chance, answer: str) -> None:
        """Play one actor's answer. A game action named `resign` or `p` overrides that command."""
        if actor is not CHANCE and self._resigns(actor, answer):
            try:
                self._table.resign(actor)
            except UnsupportedError as error:
                raise UnsupportedError(f"{error} Type quit to save and leave.") from None
            self._note_the_change()
            return
        try:
            self._play(actor, answer)
        except NotationError:
            if answer.strip().lower() != "p":
                raise
            self._play(actor, "pass")

    def _try_undo(self, seat: int | None) -> bool:
        try:
            said = take_back(self._table, seat, self._bots, self._names)
        except IllegalActionError as error:
            say(str(error), "red")
            return False
        self._display.skip_events()
        self._on_change()
        self._display.tell(said)
        return True

    def _hint(self, actor: int | Chance, prompted: int | Chance) -> None:
        table = self._table
        if actor is CHANCE:
            say("Only luck can help here.")
            return
        if actor not in self._people_waited_for():
            say(f"No answer is due from {self._names[actor]}.", "red")
            return
        if self._has_secrets and actor != prompted:
            say("Each player asks at their own prompt.", "red")
            return
        if self._advisor is None:
            self._advisor = strongest(table.game)
        try:
            lines = hint_lines(self._advisor, hint(table, actor, self._advisor))
        except (BotError, UnsupportedError) as error:  # The game can go on without a hint.
            say(f"No hint: {error}", "red")
        else:
            say("\n".join(lines))
