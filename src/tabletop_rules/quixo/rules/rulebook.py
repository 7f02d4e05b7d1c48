"""Calls a Quixo game's rules to decide which actions are legal, and to apply an action."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from tabletop_rules._support.validation import items_of, whole_number
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.events import Event
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.turns import game_over_error
from tabletop_rules.errors import IllegalActionError, OptionError, PluginError, TabletopError
from tabletop_rules.quixo.actions import Move, QuixoAction, text_of
from tabletop_rules.quixo.effects import EndGame, Memory, NextSeat, SetCube
from tabletop_rules.quixo.ending import Arbiter
from tabletop_rules.quixo.legality import illegal_action_error, plain_moves
from tabletop_rules.quixo.rules.contexts import Board, GameData, Play, Setup, Turn
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.snapshot import Slots, Snapshot, Values
from tabletop_rules.quixo.state import QuixoState, snapshot_of, state_of
from tabletop_rules.quixo.tables import Push, Tables
from tabletop_rules.rule_parts import hooks, values
from tabletop_rules.rule_parts.counter import Counter, count_event
from tabletop_rules.rule_parts.hooks import as_iterable, rule_error
from tabletop_rules.rule_parts.values import Choice, Note, checked_choice_text

_BUILT_IN_EVENT_KINDS = ("moved", "passed", "chose", "turned", "counted", "next", "game-over")


@attrs.define
class ActionResult:
    """The result of one action, updated as each hook runs. Events are appended to `log`, if set."""

    game_data: GameData
    seat: int
    cubes: int
    values: Values
    action: Move | Pass | str
    cubes_before: int
    offered_by: Rule | None
    log: list[Event] | None
    next_seat: int | None = None
    ending: EndGame | None = None

    def play(self) -> Play:
        """Return the `Play` to pass to the next hook."""
        return Play(
            self.game_data,
            self.seat,
            self.cubes,
            self.values,
            self.action,
            self.cubes_before,
            self.offered_by,
        )

    def update(self, rule: Rule) -> None:
        """Call the rule's `updates` hook, then validate and store the values that it returns."""
        if not (given := rule.updates(self.play())):
            return
        slots, values = self.game_data.slots, list(self.values)
        if not isinstance(given, dict | Mapping) or not given.keys() <= slots.declared.keys():
            raise rule_error(
                rule, f"set {brief(given)}, but the rules keep {list(slots.declared)}."
            )
        cells = self.game_data.setup.cells
        for name, value in given.items():
            kept, place = slots.declared[name], slots.places[self.seat][name]
            if isinstance(kept, Counter):
                blamed = f"The rule {type(rule).__name__} is at fault: {name}"
                value = whole_number(blamed, value, 0, kept.maximum, PluginError)
                if self.log is not None and kept.shown and value != values[place]:
                    self.log.append(count_event(self.seat, kept, value))
            elif value is not None and type(value) is not Board and value not in cells:
                raise rule_error(
                    rule, f"must remember a Board, a cell or None as {name}, not {brief(value)}."
                )
            values[place] = value
        self.values = tuple(values)

    def apply_effects(self, rule: Rule, given: object) -> None:
        """Carry out the effects in `given`, a hook's result. Raise `PluginError` for a bad one."""
        for effect in as_iterable(given):
            try:
                self._carry_out(effect)
            except TabletopError as error:
                raise rule_error(rule, f"gave a bad effect. {error}") from None

    def _carry_out(self, effect: object) -> None:
        tables = self.game_data.tables
        match effect:
            case SetCube(cell, seat):
                self._set_cube(cell, None if seat is None else _seat(tables, seat))
            case NextSeat(seat):
                self.next_seat = _seat(tables, seat)
            case EndGame():
                self.ending = self.ending or checked_ending(tables, effect)
            case values.Announce(kind, sentence, data):
                values.checked_announcement(effect, _BUILT_IN_EVENT_KINDS)
                if self.log is not None:
                    self.log.append(Event(kind, self.seat, data, sentence=sentence))
            case _:
                raise OptionError(f"{brief(effect)} is not an effect of Quixo, such as SetCube.")

    def _set_cube(self, cell: str, seat: int | None) -> None:
        tables = self.game_data.tables
        cubes = tables.with_cube(self.cubes, tables.grid.cell(cell), seat)
        if self.log is not None and cubes != self.cubes:
            symbol = None if seat is None else tables.seating.symbols[seat]
            now = "blank" if seat is None else f"{{{seat}}}'s"
            data = {"cell": cell, "seat": seat, "symbol": symbol}
            self.log.append(Event("turned", self.seat, data, sentence=f"{cell} is now {now}."))
        self.cubes = cubes


def _seat(tables: Tables, seat: object) -> int:
    return whole_number("A seat", seat, 0, tables.players - 1)


def checked_ending(tables: Tables, ending: EndGame) -> EndGame:
    """Validate `ending`, and return it with the winners' partners added as winners.

    If every seat would win, it becomes a draw. `Quixo.traits` relies on both adjustments.
    """
    named = (_seat(tables, seat) for seat in items_of("winners", ending.winners))
    winners = {partner for seat in named for partner in tables.teams[seat]}
    cells = {tables.grid.cell(cell) for cell in items_of("cells", ending.cells)}
    return EndGame(
        values.checked_reason(ending.reason),
        sorted(winners) if len(winners) < tables.players else (),
        [tables.grid.names[cell] for cell in sorted(cells)],
    )


_MOVE_OR_PASS = re.compile(r"pass|[a-z][0-9]+[ -]*[a-z][0-9]+( ?partner)?")


class Rulebook:
    """One game's rules, grouped by hook, so that a hook is called only on rules that override it.

    `Quixo` uses `actions` and `apply`. A bot's search uses `candidates`, `attempt`, `preview` and
    `allows`, which save time by calling hooks as late as possible.
    """

    def __init__(
        self, rules: Sequence[Rule], setup: Setup, tables: Tables, arbiter: Arbiter
    ) -> None:
        for rule in rules:
            hooks.run_check_hook(rule, setup)
        counters = hooks.collect_from_rules(rules, "counters", setup, Counter)
        memories = hooks.collect_from_rules(rules, "memories", setup, Memory)
        self.slots = Slots([*counters, *memories], setup.players)
        self.tables, self._arbiter, self._rules = tables, arbiter, rules
        self._game_data = GameData(setup, tables, self.slots)
        self.choices: dict[str, Choice] = {}
        self._owners: dict[str, Rule] = {}
        for rule in rules:
            for text in hooks.collect_from_rules([rule], "choices", setup, str):
                self._add_choice(rule, checked_choice_text(text))

        def overriding(hook: str) -> tuple[Rule, ...]:
            return tuple(rule for rule in rules if hooks.overrides(rule, Rule, hook))

        self._offers, self._forbids = overriding("offers"), overriding("forbids")
        self._updates, self._after_turn = overriding("updates"), overriding("after_turn")
        self._explains, self._notes = overriding("explains"), overriding("notes")
        self._marks = overriding("marks")
        # If no rule bans a move or reacts to one, `Quixo.apply` can take its own fast path.
        self.watches_moves = bool(self._forbids or self._updates or self._after_turn)

    def _add_choice(self, rule: Rule, text: str) -> None:
        if _MOVE_OR_PASS.fullmatch(text):
            raise OptionError(f"The choice {text!r} would be read as a move or a pass.")
        if text in self.choices:
            raise OptionError(f"The rules have a second choice {text!r}.")
        self.choices[text], self._owners[text] = Choice(text), rule

    def actions(self, now: Snapshot) -> tuple[QuixoAction, ...]:
        """Return the moves that no rule forbids, the offered choices, and `PASS` if it is legal."""
        moves, offered = plain_moves(now), self._offered(now)
        if self._forbids:
            moves = tuple([move for move in moves if not self._ban_error(now, move)])
        if moves and not offered:
            return moves
        choices = [choice for text, choice in self.choices.items() if text in offered]
        return (*moves, *choices, *([PASS] if "pass" in offered or not moves else []))

    def apply(self, now: Snapshot, action: object, log: list[Event] | None = None) -> QuixoState:
        """Return the state after `action`, or raise `IllegalActionError` if it is illegal.

        The events of the rules' effects are appended to `log`.
        """
        if now.outcome is None and (after := self._attempt(now, action, log)) is not None:
            return after
        raise self._why_not(now, action)

    def bans(self, now: Snapshot) -> dict[QuixoAction, Rule]:
        """Map each move that only a rule makes illegal to the first rule that forbids it."""
        found: dict[QuixoAction, Rule] = {}
        for move in plain_moves(now) if self._forbids else ():
            play = self._play(now, move, now.turn.pushes[text_of(move)].applied_to(now.cubes))
            if rule := next((rule for rule in self._forbids if rule.forbids(play)), None):
                found[move] = rule
        return found

    def candidates(self, state: QuixoState) -> Sequence[QuixoAction]:
        """Return all legal actions and perhaps some forbidden ones, without calling `forbids`."""
        now = snapshot_of(state)
        moves, offered = plain_moves(now), self._offered(now)
        choices = [self.choices[text] for text in offered if text != "pass"]
        may_pass = not moves or "pass" in offered or self._forbids
        return (*moves, *choices, *([PASS] if may_pass else []))

    def attempt(self, state: QuixoState, action: QuixoAction) -> QuixoState | None:
        """Return the state after one of the `candidates`, or `None` if it is not legal."""
        return self._attempt(snapshot_of(state), action, None)

    def preview(self, state: QuixoState, action: QuixoAction) -> QuixoState | None:
        """A faster `attempt` that guarantees only the board and the outcome of the new state.

        Its counters may be stale, and a forbidden move may be accepted: check it with `allows`.
        """
        now = snapshot_of(state)
        if type(action) is not Move or self._after_turn:
            return self._attempt(now, action, None)
        return self._after_plain_move(now, now.turn.pushes[text_of(action)])

    def allows(self, state: QuixoState, action: QuixoAction) -> bool:
        """Return `False` if `action`, one of the `candidates`, is a move that a rule forbids."""
        return type(action) is not Move or not self._ban_error(snapshot_of(state), action)

    def marks(self, now: Snapshot) -> list[str]:
        """Return the cells that the rules mark in the picture, in the order of `Setup.cells`."""
        turn = Turn(self._game_data, now.turn.seat, now.cubes, _values(now))
        cells = self._game_data.setup.cells
        marked = set()
        for rule in self._marks:
            for cell in as_iterable(rule.marks(turn)):
                if cell not in cells:
                    raise rule_error(rule, f"marks {brief(cell)}, which is not a cell.")
                marked.add(cell)
        return [cell for cell in cells if cell in marked]

    def notes(self, now: Snapshot, seat: int) -> list[Note]:
        """Return the results of every rule's `notes` hook for `seat`."""
        turn = Turn(self._game_data, seat, now.cubes, _values(now))
        return [
            note for rule in self._notes for note in hooks.checked_notes(rule, rule.notes(turn))
        ]

    def prompts(self, now: Snapshot) -> list[str]:
        """Return each rule's `prompts`, or else a plain list of the actions that it offers."""
        turn = Turn(self._game_data, now.turn.seat, now.cubes, _values(now))
        offered_by, sentences = self._offered(now), []
        for rule in self._rules:
            own = hooks.checked_sentences(rule, "prompts", rule.prompts(turn))
            offered = [text for text, offering in offered_by.items() if offering is rule]
            if offered and not own:
                own = [f"A rule of this game also lets you choose {listing(offered)}."]
            sentences += own
        return sentences

    def _attempt(self, now: Snapshot, action: object, log: list[Event] | None) -> QuixoState | None:
        if type(action) is Move:
            push = _push_of(now, action)
            if push is None or self._ban_error(now, action):
                return None
            if not self._updates and not self._after_turn:
                return self._after_plain_move(now, push)
            return self._run_hooks_after(now, action, push, None, log)
        if type(action) is Choice:
            offered_by = (
                self._offered(now).get(action.text) if action.text in self.choices else None
            )
            return (
                self._run_hooks_after(now, action.text, None, offered_by, log)
                if offered_by
                else None
            )
        if type(action) is not Pass:
            return None
        if all(self._ban_error(now, move) for move in plain_moves(now)):
            return self._run_hooks_after(now, PASS, None, None, log)
        offered_by = self._offered(now).get("pass")
        return self._run_hooks_after(now, PASS, None, offered_by, log) if offered_by else None

    def _after_plain_move(self, now: Snapshot, push: Push) -> QuixoState:
        cubes = push.applied_to(now.cubes)
        after = Snapshot(cubes, now.turn.following, kept=now.kept)
        return state_of(self._arbiter.after_action(now, after, push.makes_a_line(cubes)))

    def _run_hooks_after(
        self,
        now: Snapshot,
        action: Move | Pass | str,
        push: Push | None,
        offered_by: Rule | None,
        log: list[Event] | None,
    ) -> QuixoState:
        """Play a legal action and run the rules' hooks. `push` is `None` for a pass or a choice."""
        cubes = now.cubes if push is None else push.applied_to(now.cubes)
        result = ActionResult(
            self._game_data, now.turn.seat, cubes, _values(now), action, now.cubes, offered_by, log
        )
        if offered_by and action is not PASS:
            result.apply_effects(offered_by, offered_by.after_choice(result.play()))
        for rule in self._updates:
            result.update(rule)
        for rule in self._after_turn:
            result.apply_effects(rule, rule.after_turn(result.play()))

        turn, seat = now.turn.following, result.next_seat
        # Ignore `NextSeat` if the game is over: the judge infers the mover from the next seat.
        changes_order = seat is not None and seat != turn.seat and not result.ending
        if changes_order and not self._arbiter.judged(Snapshot(result.cubes, turn)).outcome:
            assert seat is not None
            turn = self.tables.turns[turn.blank_turns][seat]
            if log is not None:
                log.append(Event("next", seat, sentence="{seat} moves next."))
        after = Snapshot(result.cubes, turn, kept=self.slots.kept(result.values, result.ending))
        is_plain = push is not None and result.cubes == cubes and not result.ending
        may_be_over = push.makes_a_line(cubes) if push and is_plain else True
        return state_of(self._arbiter.after_action(now, after, may_be_over))

    def _play(self, now: Snapshot, action: Move | Pass | str, cubes_after: int) -> Play:
        return Play(
            self._game_data, now.turn.seat, cubes_after, _values(now), action, now.cubes, None
        )

    def _offered(self, now: Snapshot) -> dict[str, Rule]:
        """Map the text of each offered choice, or "pass", to the first rule that offers it."""
        offered: dict[str, Rule] = {}
        for rule in self._offers:
            turn = Turn(self._game_data, now.turn.seat, now.cubes, _values(now))
            for given in hooks.as_iterable(rule.offers(turn)):
                if (text := str(given)) != "pass" and self._owners.get(text) is not rule:
                    raise hooks.rule_error(
                        rule, f"offers {brief(given)}, which is not in its choices."
                    )
                offered.setdefault(text, rule)
        return offered

    def _ban_error(self, now: Snapshot, move: Move) -> IllegalActionError | None:
        """Return the error of the first rule that forbids `move`, an otherwise legal move."""
        if not self._forbids:
            return None
        play = self._play(now, move, now.turn.pushes[text_of(move)].applied_to(now.cubes))
        for rule in self._forbids:
            if error := rule.forbids(play):
                return hooks.checked_error(rule, error)
        return None

    def _why_not(self, now: Snapshot, action: object) -> IllegalActionError:
        if isinstance(action, Choice):
            return self._why_not_choice(now, action.text)
        error = None
        if now.outcome is None and isinstance(action, Move) and _push_of(now, action):
            error = self._ban_error(now, action)
        elif now.outcome is None and isinstance(action, Pass):
            error = self._explanation(self._explains, now, PASS)
        return error or illegal_action_error(state_of(now), action)

    def _why_not_choice(self, now: Snapshot, text: str) -> IllegalActionError:
        if text not in self.choices:
            return IllegalActionError("not-an-action", f"This game has no choice {brief(text)}.")
        if now.outcome is not None:
            return game_over_error()
        error = IllegalActionError(
            "not-offered", f"'{text}' is not on offer now.", {"action": text}
        )
        return self._explanation([self._owners[text]], now, text) or error

    def _explanation(
        self, rules: Sequence[Rule], now: Snapshot, action: Any
    ) -> IllegalActionError | None:
        for rule in rules:
            if error := rule.explains(self._play(now, action, now.cubes)):
                return hooks.checked_error(rule, error)
        return None


def _push_of(now: Snapshot, move: Move) -> Push | None:
    """Return how a move changes the board, or None if plain Quixo does not allow the move."""
    push = now.turn.pushes.get(text_of(move))
    return None if push is None or now.cubes & push.barred else push


def _values(now: Snapshot) -> Values:
    return now.kept.values if now.kept else ()
