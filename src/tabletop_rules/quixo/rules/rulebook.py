"""Plain Quixo with rules on top: what is legal, and what follows."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.core.passing import PASS, Pass
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.quixo.actions import Move
from tabletop_rules.quixo.game import Quixo, own_state
from tabletop_rules.quixo.legality import ONLY_PASS, refusal
from tabletop_rules.quixo.rules.contexts import Play, Setup, Surroundings, Turn
from tabletop_rules.quixo.rules.effects import Memory
from tabletop_rules.quixo.rules.memory import Slots
from tabletop_rules.quixo.rules.reactions import Aftermath
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.rules.state import VariantState, values_of, variant_state
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.state import QuixoState, snapshot_of, state_of, tables_in
from tabletop_rules.rule_parts import hooks
from tabletop_rules.rule_parts.choice import Choice, checked_words
from tabletop_rules.rule_parts.counter import Counter
from tabletop_rules.rule_parts.note import Note

VariantAction: TypeAlias = Move | Pass | Choice
"""Any action of a `QuixoVariant`."""

_TAKEN = re.compile(r"pass|[a-z][0-9]+[ -]*[a-z][0-9]+( ?partner)?")


class Rulebook:
    """One game's rules, sorted by hook. Play calls a hook only on the rules that override it."""

    def __init__(self, quixo: Quixo, rules: Sequence[Rule]) -> None:
        self.quixo = quixo
        setup = Setup(quixo.size, quixo.seating, quixo.players, quixo.first_player, quixo.cells)
        for rule in rules:
            hooks.check_fit(rule, setup)
        counters = hooks.declared(rules, "counters", setup, Counter)
        memories = hooks.declared(rules, "memories", setup, Memory)
        self.slots = Slots([*counters, *memories], quixo.players)
        self.tables = tables_in(quixo.initial_state())
        self._around = Surroundings(setup, self.tables, self.slots)
        self.choices: dict[str, Choice] = {}
        self._owners: dict[str, Rule] = {}
        for rule in rules:
            for text in hooks.declared([rule], "choices", setup, str):
                self._add_choice(rule, checked_words(text))

        def having(hook: str) -> tuple[Rule, ...]:
            return tuple(rule for rule in rules if hooks.overrides(rule, Rule, hook))

        self._offers, self._forbids = having("offers"), having("forbids")
        self._updates, self._after_turn = having("updates"), having("after_turn")
        self._explains, self._notes = having("explains"), having("notes")

    def _add_choice(self, rule: Rule, text: str) -> None:
        if _TAKEN.fullmatch(text):
            raise OptionError(f"The choice {text!r} would be read as a move or a pass.")
        if text in self.choices:
            raise OptionError(f"The rules have a second choice {text!r}.")
        self.choices[text], self._owners[text] = Choice(text), rule

    def first_state(self) -> VariantState:
        """Return the blank board."""
        return variant_state(self.quixo.initial_state(), None, self.slots.start, self.slots)

    def outcome(self, state: VariantState | QuixoState) -> Outcome | None:
        """Return a rule's verdict, or else the plain game's."""
        if type(state) is QuixoState:
            return self.quixo.outcome(state)
        if ending := state.ending:
            return Outcome(winners=ending.winners, reason=ending.reason)
        return self.quixo.outcome(state.position)

    def actions(self, state: VariantState) -> tuple[VariantAction, ...]:
        """Return the moves that no rule forbids, the choices on offer, and any pass."""
        moves, offered = self._plain_moves(state), self._offered(state)
        if self._forbids:
            moves = [move for move in moves if self.allows(state, move)]
        choices = [choice for text, choice in self.choices.items() if text in offered]
        return (*moves, *choices, *([PASS] if "pass" in offered or not moves else []))

    def candidates(self, state: VariantState) -> Sequence[VariantAction]:
        """Return all actions and perhaps more, for `attempt`. A search never tries most moves."""
        moves = self.quixo.actions(state.position)
        offered = self._offered(state)
        if not offered and not self._forbids:
            return moves
        choices = [self.choices[text] for text in offered if text != "pass"]
        may_pass = moves is not ONLY_PASS and ("pass" in offered or self._forbids)
        return (*moves, *choices, *([PASS] if may_pass else []))

    def attempt(
        self, state: VariantState, action: Any, log: list[Event] | None = None
    ) -> VariantState | None:
        """Return the state after one of the `candidates`, or `None` if it is not legal."""
        if type(action) is not Move:
            return self._attempt_other(state, action, log)
        position = self.quixo.apply(state.position, action)
        if self._forbids and self._veto(state, action, position):
            return None
        if not self._updates and not self._after_turn:
            return variant_state(position, None, values_of(state), self.slots)
        return self._react(state, action, position, None, log)

    def glance(self, state: VariantState, action: Any) -> VariantState | QuixoState | None:
        """Do as little of `attempt` as gives the board and the outcome. `allows` has the rest."""
        if type(action) is Move and not self._after_turn:
            return self.quixo.apply(state.position, action)
        return self.attempt(state, action)

    def allows(self, state: VariantState, action: Any) -> bool:
        """Return whether no rule forbids one of the `candidates`."""
        if type(action) is not Move or not self._forbids:
            return True
        return not self._veto(state, action, self.quixo.apply(state.position, action))

    def _attempt_other(
        self, state: VariantState, action: Pass | Choice, log: list[Event] | None
    ) -> VariantState | None:
        if isinstance(action, Choice):
            return self._react(state, action.text, None, self._owners[action.text], log)
        if not any(self.allows(state, move) for move in self._plain_moves(state)):
            return self._react(state, action, None, None, log)
        offered_by = self._offered(state).get("pass")
        return self._react(state, action, None, offered_by, log) if offered_by else None

    def _react(
        self,
        state: VariantState,
        action: object,
        moved: QuixoState | None,
        offered_by: Rule | None,
        log: list[Event] | None,
    ) -> VariantState:
        """Let the rules react to an action. After a move, `moved` is the plain game's result."""
        before = snapshot_of(state.position)
        cubes = before.cubes if moved is None else snapshot_of(moved).cubes
        after = Aftermath(
            self._around,
            before.turn.seat,
            cubes,
            values_of(state),
            action,
            before.cubes,
            offered_by,
            log,
        )
        if offered_by and action is not PASS:
            after.react(offered_by, offered_by.after_choice(after.play()))
        for rule in self._updates:
            after.update(rule)
        for rule in self._after_turn:
            after.react(rule, rule.after_turn(after.play()))
        if moved is None or after.cubes != cubes or after.next_seat is not None:
            moved = self._position_after(before, after, log)
        return variant_state(moved, after.ending, after.values, self.slots)

    def _position_after(
        self, before: Snapshot, after: Aftermath, log: list[Event] | None
    ) -> QuixoState:
        quixo, turn, seat = self.quixo, before.turn.following, after.next_seat
        # A line is judged by who played last, so a finished game keeps the usual order.
        is_other = seat is not None and seat != turn.seat and not after.ending
        if is_other and not quixo.outcome(state_of(Snapshot(after.cubes, turn))):
            assert seat is not None
            turn = self.tables.turns[turn.blank_turns][seat]
            if log is not None:
                log.append(Event("next", seat, sentence="{seat} moves next."))
        moves = before.moves + 1 if quixo.move_limit else 0
        history = before.history_after(after.cubes) if quixo.repetitions else None
        return own_state(quixo, state_of(Snapshot(after.cubes, turn, moves, history)))

    def _turn(self, state: VariantState, seat: int) -> Turn:
        return Turn(self._around, seat, snapshot_of(state.position).cubes, values_of(state))

    def _play(self, state: VariantState, action: object, after: QuixoState) -> Play:
        now, cubes = snapshot_of(state.position), snapshot_of(after).cubes
        return Play(self._around, now.turn.seat, cubes, values_of(state), action, now.cubes, None)

    def _offered(self, state: VariantState) -> dict[str, Rule]:
        """Return, by its text, each choice or pass on offer with the first rule to offer it."""
        offered: dict[str, Rule] = {}
        for rule in self._offers:
            for given in hooks.one_or_many(rule.offers(self._turn(state, state.position.turn))):
                if (text := str(given)) != "pass" and self._owners.get(text) is not rule:
                    raise hooks.fault(rule, f"offers {brief(given)}, which is not in its choices.")
                offered.setdefault(text, rule)
        return offered

    def _plain_moves(self, state: VariantState) -> Sequence[Any]:
        moves = self.quixo.actions(state.position)
        return () if moves is ONLY_PASS else moves

    def _veto(
        self, state: VariantState, move: Move, after: QuixoState
    ) -> IllegalActionError | None:
        play = self._play(state, move, after)
        for rule in self._forbids:
            if error := rule.forbids(play):
                return hooks.checked_error(rule, error)
        return None

    def why_not(self, state: VariantState, action: VariantAction) -> IllegalActionError:
        """Return the first rule that an illegal action breaks."""
        position = state.position
        if isinstance(action, Move):
            is_plain = action in self._plain_moves(state)
            veto = is_plain and self._veto(state, action, self.quixo.apply(position, action))
            return veto or refusal(position, action)
        is_choice = isinstance(action, Choice)
        for rule in [self._owners[str(action)]] if is_choice else self._explains:
            play = self._play(state, str(action) if is_choice else action, position)
            if error := rule.explains(play):
                return hooks.checked_error(rule, error)
        if is_choice:
            message = f"'{action}' is not on offer now."
            return IllegalActionError("not-offered", message, {"action": str(action)})
        return refusal(position, PASS)

    def notes(self, state: VariantState, seat: int) -> list[Note]:
        """Return the rules' lines about a seat."""
        turn = self._turn(state, seat)
        return [
            note for rule in self._notes for note in hooks.checked_notes(rule, rule.notes(turn))
        ]
