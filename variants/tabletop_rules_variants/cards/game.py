"""The card game behind the library's protocols."""

import operator
import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

import attrs

from tabletop_rules import CHANCE, Chance, Event, OptionError, Outcome, Traits
from tabletop_rules.authoring import (
    action_id,
    basic_view,
    brief,
    foreign_state_error,
    game_over_error,
    game_over_event,
    one_of,
    true_or_false,
    whole_number,
)
from tabletop_rules.qwixx import (
    CLASSIC,
    COLORS,
    Sheet,
    draw_svg,
    draw_text,
    row_points,
    top_score_wins,
)
from tabletop_rules_variants.cards import (
    consistency,
    encoding,
    hidden,
    legality,
    refusals,
    storage,
    turn,
)
from tabletop_rules_variants.cards.actions import (
    Action,
    Draw,
    action_ids,
    is_action,
    read,
    seat_actions,
)
from tabletop_rules_variants.cards.bot import CardsBot
from tabletop_rules_variants.cards.deck import NUMBERS, deck_of, in_order
from tabletop_rules_variants.cards.events import events_between
from tabletop_rules_variants.cards.state import CardsState
from tabletop_rules_variants.cards.view import table_view


def _players(value: int) -> int:
    return whole_number("players", value, 2, 5)


def _first_player(value: int) -> int:
    return whole_number("first_player", value, 0)


@attrs.frozen(kw_only=True)
class QwixxCards:
    """Qwixx with cards in place of dice, whose backs show only their numbers.

    It implements `Game` and every optional protocol. States, and the actions of `CHANCE`, tell
    every color: they are the host's.

    Attributes:
        players: The number of seats, from 2 to 5.
        first_player: The seat that is active first.
        ending: What follows a player's second lock with the number on the pile. With
            `"finish-turn"` the play and any penalty still follow; with `"immediate"` the game is
            over once everyone has answered.
        jokers: Whether the eleven jokers are shuffled in.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    players: int = attrs.field(default=2, converter=_players)
    first_player: int = attrs.field(default=0, converter=_first_player)
    ending: Literal["finish-turn", "immediate"] = "finish-turn"
    jokers: bool = False

    traits: ClassVar[Traits] = Traits(bot=CardsBot())

    def __attrs_post_init__(self) -> None:
        whole_number("first_player", self.first_player, 0, self.players - 1)
        one_of("ending", self.ending, ("finish-turn", "immediate"))
        true_or_false("jokers", self.jokers)

    def initial_state(self) -> CardsState:
        """Return the state before the deal, with every card in the pile."""
        return CardsState(
            active=self.first_player,
            phase="deal",
            sheets=(Sheet(),) * self.players,
            hands=((),) * self.players,
            pile=in_order(*deck_of(self.jokers)),
        )

    def to_act(self, state: CardsState, /) -> int | Chance | None:
        """Return the first seat waited for, `CHANCE` before a draw, or `None` at the end."""
        waiting = self.waiting_for(state)
        return waiting[0] if waiting else None

    def waiting_for(self, state: CardsState, /) -> tuple[int | Chance, ...]:
        """Return who may act. For the number on the pile, that is all who have yet to answer."""
        return legality.waiting_for(_own(self, state))

    def actions(self, state: CardsState, /) -> Sequence[Action]:
        """Return the legal actions of `to_act`. Those of `CHANCE` are the cards in the pile."""
        actor = self.to_act(state)
        return () if actor is None else legality.actions_of(state, actor)

    def actions_for(self, state: CardsState, seat: int | Chance, /) -> Sequence[Action]:
        """Return one seat's legal actions. Empty for a seat that is not waited for."""
        actor = _if_waited_for(self, state, seat)
        return () if actor is None else legality.actions_of(state, actor)

    def apply(self, state: CardsState, action: Action, /) -> CardsState:
        """Return the state after an action of `to_act`.

        Raises:
            IllegalActionError: The action is illegal.
        """
        actor = self.to_act(state)
        if actor is None:
            raise game_over_error()
        return self.apply_for(state, actor, action)

    def apply_for(self, state: CardsState, seat: int | Chance, action: Action, /) -> CardsState:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is illegal, or the seat is not waited for.
        """
        actor = _if_waited_for(self, state, seat)
        if actor is None:
            raise refusals.not_waited_for(seat, self.waiting_for(state))
        if not is_action(action, self.jokers):
            raise refusals.not_an_action(action)
        if action not in legality.actions_of(state, actor):
            raise refusals.explain(state, actor, action)
        return turn.after(state, actor, action, self.ending == "immediate")

    def outcome(self, state: CardsState, /) -> Outcome | None:
        """Return the scores and the winners, or `None` while the game goes on."""
        if _own(self, state).phase != "over":
            return None
        scores = [sheet.score for sheet in state.sheets]
        return top_score_wins(scores, str(turn.reason_to_end(state.sheets)))

    def parse_action(self, state: CardsState, text: str, /) -> Action:
        """Read `take first`, `take 7`, `play R7`, `R7`, `pass` or `draw R7`, legal or not.

        Raises:
            NotationError: The text is none of those.
        """
        return read(text, _own(self, state).display, self.jokers)

    def dump_state(self, state: CardsState, /) -> dict[str, Any]:
        """Return a state as plain JSON data, hidden colors included."""
        return storage.dump(_own(self, state))

    def load_state(self, data: Any, /) -> CardsState:
        """Return the state that was stored.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        state = storage.load(data, self.players, deck_of(self.jokers))
        consistency.check(state, deck_of(self.jokers), self.ending == "immediate")
        return state

    def redeal(self, state: CardsState, seat: int, rng: random.Random, /) -> CardsState:
        """Return a state that a seat cannot tell from this one, with hidden colors dealt anew.

        Raises:
            OptionError: There is no such seat, or `rng` is not a `random.Random`.
        """
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not hasattr(rng, "shuffle"):
            raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")
        return hidden.redeal(_own(self, state), seat, rng)

    def events(
        self,
        state: CardsState,
        actor: int | Chance,
        action: Action,
        /,
        *,
        viewer: int | None = None,
    ) -> Sequence[Event]:
        """Return what an action causes, in order. Only a card's holder is told its color.

        Raises:
            IllegalActionError: The action is illegal, or the actor is not waited for.
        """
        if viewer is not None:
            viewer = whole_number("viewer", viewer, 0, self.players - 1)
        after = self.apply_for(state, actor, action)
        events = tuple(events_between(state, actor, action, after, viewer))
        outcome = self.outcome(after)
        return events if outcome is None else (*events, game_over_event(outcome))

    def view(self, state: CardsState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return what a seat sees as JSON data, or with `None` what everybody sees."""
        return table_view(state, basic_view(self, state, viewer))

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return draw_text(view, names)

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions, marking the events."""
        return draw_svg(view, names, events)

    def render_text(self, state: CardsState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw what everybody sees as plain text."""
        return self.view_as_text(self.view(state), names=names)

    def render_svg(self, state: CardsState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw what everybody sees as an SVG document."""
        return self.view_as_svg(self.view(state), names=names)

    @property
    def action_count(self) -> int:
        """The number of action ids: 44 cells, the pass, four places, and one for each card."""
        return len(seat_actions(self.jokers))

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of an observation, which is flat."""
        return (len(self.observe(self.initial_state(), 0)),)

    @property
    def score_range(self) -> tuple[int, int]:
        """Bounds on a final score: nothing but penalties, and every row full and locked."""
        worst = Sheet().take_penalty().score * CLASSIC.penalties
        return worst, len(COLORS) * row_points(len(NUMBERS) + 1)

    def encode_action(self, action: Action, /) -> int:
        """Return the id of a seat's action.

        Raises:
            IllegalActionError: It is a draw, or no action of this game (`not-an-action`).
        """
        if isinstance(action, Draw):
            raise refusals.draws_have_no_id()
        if not is_action(action, self.jokers):
            raise refusals.not_an_action(action)
        return action_ids(self.jokers)[action]

    def decode_action(self, number: int, /) -> Action:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has it (`not-an-action`).
        """
        return seat_actions(self.jokers)[action_id(number, self.action_count)]

    def observe(self, state: CardsState, seat: int, /) -> Sequence[float]:
        """Describe what a seat knows as flat values from 0 to 1, with that seat first."""
        return encoding.observation(_own(self, state), seat, deck_of(self.jokers))


def _own(game: QwixxCards, state: CardsState) -> CardsState:
    fits = type(state) is CardsState and len(state.hands) == game.players
    if not fits or len(state.cards) != len(deck_of(game.jokers)):
        raise foreign_state_error(state)
    return state


def _if_waited_for(game: QwixxCards, state: CardsState, seat: Any) -> int | Chance | None:
    """Return the actor as the game knows it, or None. Neither `True` nor `1.0` is a seat."""
    waiting = game.waiting_for(state)
    try:
        actor = seat if seat is CHANCE else operator.index(seat)
    except TypeError:
        return None
    return actor if actor in waiting and not isinstance(seat, bool) else None
