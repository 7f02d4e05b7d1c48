"""The game of Quixo with rules."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support.text import normalized_text, seat_names
from tabletop_rules._support.validation import items_of, plain_int
from tabletop_rules._support.wording import brief, call_repr, suggestion
from tabletop_rules.authoring.clients import DrawnFromViews
from tabletop_rules.authoring.encoding import WithEncoding
from tabletop_rules.authoring.storage import WithStorage
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import apply_for, examples
from tabletop_rules.core.protocols import Chance, Outcome, Traits
from tabletop_rules.core.views import checked_viewer, game_over_event
from tabletop_rules.errors import IllegalActionError, NotationError, OptionError
from tabletop_rules.quixo import svg, text
from tabletop_rules.quixo.ending import Position, judge_lines
from tabletop_rules.quixo.events import action_event
from tabletop_rules.quixo.game import Quixo
from tabletop_rules.quixo.legality import not_an_action
from tabletop_rules.quixo.rules import formats
from tabletop_rules.quixo.rules.rule import Rule
from tabletop_rules.quixo.rules.rulebook import Rulebook, VariantAction
from tabletop_rules.quixo.rules.state import VariantState, slots_of
from tabletop_rules.quixo.seating import Seating, seating_from
from tabletop_rules.quixo.state import snapshot_of
from tabletop_rules.quixo.view import board_view, lines_of
from tabletop_rules.rule_parts.choice import Choice
from tabletop_rules.rule_parts.counter import Counter, track_view
from tabletop_rules.rule_parts.hooks import check_spelling
from tabletop_rules.rule_parts.note import notes_view

_TWO_PLAYERS = Seating()


def _rules(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    for rule in items_of("rules", rules):
        if not isinstance(rule, Rule):
            raise OptionError(f"Each rule must be an instance of quixo.Rule, not {brief(rule)}.")
        check_spelling(rule, [Rule])
    return tuple(rules)


@final
@attrs.frozen(kw_only=True, repr=False)
class QuixoVariant(
    WithStorage[VariantState, VariantAction],
    WithEncoding[VariantState, VariantAction],
    DrawnFromViews[VariantState, VariantAction],
):
    """Quixo with further rules. It has the protocols of `Quixo`.

    Attributes:
        size: As in `Quixo`.
        first_player: As in `Quixo`.
        move_limit: As in `Quixo`. Passes and choices count as moves.
        repetitions: As in `Quixo`. What rules keep is no part of a position.
        seating: As in `Quixo`.
        judge: As in `Quixo`. A rule's `EndGame` comes before it.
        rules: The rules, which apply in this order.

    Raises:
        OptionError: An argument is of the wrong type or out of range, or a rule does not fit.
    """

    size: int = attrs.field(default=5, converter=plain_int)
    first_player: int = attrs.field(default=0, converter=plain_int)
    move_limit: int | None = attrs.field(default=None, converter=plain_int)
    repetitions: int | None = attrs.field(default=None, converter=plain_int)
    seating: Seating = attrs.field(default=_TWO_PLAYERS, converter=seating_from)
    judge: Callable[[Position], Outcome | None] = judge_lines
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=_rules, hash=False)
    _book: Rulebook = attrs.field(init=False, eq=False)

    @_book.default
    def _check_and_prepare(self) -> Rulebook:
        options = {each.name: getattr(self, each.name) for each in attrs.fields(Quixo) if each.init}
        return Rulebook(Quixo(**options), self.rules)

    def __repr__(self) -> str:
        return call_repr(self, always="size")

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._book.quixo.players

    @property
    def traits(self) -> Traits:
        """Those of the plain game. No rule can split a team, or let everyone win."""
        return self._book.quixo.traits

    @property
    def all_actions(self) -> Sequence[VariantAction]:
        """Quixo's actions, which keep their ids, and then the rules' choices."""
        return (*self._book.tables.actions, *self._book.choices.values())

    def initial_state(self) -> VariantState:
        """Return the blank board, with `first_player` to move."""
        return self._book.first_state()

    def is_state(self, state: object, /) -> bool:
        """Return whether a state has this game's size, seating, counters and memories."""
        if type(state) is not VariantState:
            return False
        tables, slots = snapshot_of(state.position).turn.tables, self._book.slots
        fits = (tables.grid.size, tables.seating) == (self.size, self.seating)
        return fits and (slots_of(state) is slots or slots_of(state).declared == slots.declared)

    def whose_turn(self, state: VariantState, /) -> int:
        """Return the seat to move."""
        return state.turn

    def legal_actions(self, state: VariantState, seat: int, /) -> Sequence[VariantAction]:
        """Return the moves that no rule forbids, the choices on offer, and any pass."""
        return self._book.actions(state)

    def next_state(self, state: VariantState, seat: int, action: VariantAction, /) -> VariantState:
        """Return the state after a legal action, with the rules' effects."""
        after = self._book.attempt(state, action)
        assert after is not None
        return after

    def final_outcome(self, state: VariantState, /) -> Outcome | None:
        """Return a rule's verdict, or else the plain game's."""
        return self._book.outcome(state)

    def why_not(
        self, state: VariantState, seat: int, action: VariantAction, /
    ) -> IllegalActionError:
        """Return Quixo's reason against an action, or else a rule's."""
        return self._book.why_not(state, action)

    def why_not_an_action(self, action: object, /) -> IllegalActionError | None:
        """Refuse all but a move on this board, a pass and the rules' choices."""
        if not isinstance(action, Choice):
            return not_an_action(self._book.quixo.initial_state(), action)
        message = f"This game has no choice {brief(action.text)}."
        is_known = action.text in self._book.choices
        return None if is_known else IllegalActionError("not-an-action", message)

    def read_action(self, state: VariantState, text: str, /) -> VariantAction:
        """Read a move, a pass or a choice, legal or not."""
        choices, words = self._book.choices, normalized_text(text)
        if choice := choices.get(words):
            return choice
        try:
            return self._book.quixo.parse_action(state.position, text)
        except NotationError as error:
            on_offer = [each for each in self.actions(state) if isinstance(each, Choice)]
            others = f" Or try {examples(on_offer)}." if on_offer else ""
            message = f"{error}{suggestion(words, choices) or others}"
            raise NotationError(message, code=error.code, details=error.details) from None

    def stored_form(self, state: VariantState, /) -> dict[str, Any]:
        """Return Quixo's stored form, with what the rules keep and any ending of theirs."""
        return formats.dump(self._book, state)

    def state_from(self, data: Any, /) -> VariantState:
        """Read what `stored_form` wrote."""
        return formats.load(self._book, data)

    def observation(self, state: VariantState, seat: int, /) -> Iterable[float]:
        """Yield Quixo's observation, and then what the rules keep."""
        return formats.observation(self._book, state, seat)

    def events(
        self,
        state: VariantState,
        actor: int | Chance,
        action: VariantAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return what an action causes, in order. Nothing is secret, so all viewers get the same.

        Raises:
            IllegalActionError: The action is not legal, or the actor is not to move.
        """
        checked_viewer(self, viewer)
        after = apply_for(self, state, actor, action)
        log = [action_event(snapshot_of(state.position), state.turn, action)]
        self._book.attempt(state, action, log)
        if outcome := self.outcome(after):
            lines = [] if after.ending else lines_of(snapshot_of(after.position), outcome.winners)
            log.append(game_over_event(outcome, lines=lines, marked=_marked(after)))
        return tuple(log)

    def view_keys(self, state: VariantState, common: dict[str, Any], /) -> Mapping[str, Any]:
        """Return the keys of Quixo's view, with the rules' counters, notes and marked cells."""
        view, slots = board_view(snapshot_of(state.position), common), self._book.slots
        for seat, counters in enumerate(state.counters):
            view["seats"][seat]["tracks"] = _tracks(slots.own_counters, counters)
            view["seats"][seat] |= notes_view(self._book.notes(state, seat))
        return view | {
            "tracks": _tracks(slots.shared_counters, state.shared),
            "lines": [] if state.ending else view["lines"],
            "marked": _marked(state),
        }

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return text.draw(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions, marking the last move."""
        return svg.draw(view, seat_names(names, self.players), events)


def _marked(state: VariantState) -> list[str]:
    return list(state.ending.cells) if state.ending else []


def _tracks(counters: Sequence[Counter], values: Mapping[str, int]) -> list[dict[str, Any]]:
    return [track_view(counter, values[counter.name]) for counter in counters if counter.shown]


rulebook_of: Callable[[QuixoVariant], Rulebook] = operator.attrgetter("_book")
"""The way into a game for a search, which cannot afford to check each action."""
