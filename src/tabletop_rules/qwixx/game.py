"""`Qwixx`, which implements the game protocols by calling the engine, storage and drawing code."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, final

import attrs

from tabletop_rules._support import validation
from tabletop_rules._support.text import seat_names
from tabletop_rules._support.wording import call_repr
from tabletop_rules.core.events import Event
from tabletop_rules.core.options import Option
from tabletop_rules.core.protocols import Chance, Outcome
from tabletop_rules.core.turns import as_actor, foreign_state_error
from tabletop_rules.core.views import RendersViews, basic_view, checked_viewer, game_over_event
from tabletop_rules.errors import NotationError
from tabletop_rules.qwixx import encoding, storage
from tabletop_rules.qwixx.drawing import svg, text
from tabletop_rules.qwixx.engine import ending, legality, turn
from tabletop_rules.qwixx.engine.position import QwixxPosition, first_position
from tabletop_rules.qwixx.engine.refusals import refusal
from tabletop_rules.qwixx.engine.rulebook import Rulebook, rulebook_of
from tabletop_rules.qwixx.model import notation
from tabletop_rules.qwixx.model.actions import QwixxAction
from tabletop_rules.qwixx.model.dice import MAX_PLAYERS
from tabletop_rules.qwixx.model.layout import CLASSIC, Layout, layout_from
from tabletop_rules.qwixx.rules.checks import as_rules
from tabletop_rules.qwixx.rules.rule import Rule
from tabletop_rules.qwixx.state import QwixxState, position_of, state_of
from tabletop_rules.qwixx.views import table_view

_ENDING = Option(
    "Last turn",
    "What happens when the white dice close the second row.",
    choices={"finish-turn": "The turn is finished", "immediate": "The game ends at once"},
)
_LAYOUT = Option("Sheet and dice", "Change these to play with a sheet of your own.")


@final
@attrs.frozen(kw_only=True, repr=False)
class Qwixx(RendersViews[QwixxState]):
    """Roll dice and cross off numbers, left to right, in four colored rows.

    It implements `Game`, and every optional protocol but `Concealed`.

    Attributes:
        players: The number of seats, from 1 (solitaire) to 8.
        first_player: The seat that is active first.
        ending: What happens if the second row closes in a white phase. With `"finish-turn"`
            the color phase and any penalty still follow; with `"immediate"` the game is over.
        layout: The sheets' `Layout`. A list of rows or a dict of `Layout`'s arguments is converted
            to one.
        rules: Further rules, which apply in this order.

    Raises:
        OptionError: An argument is of the wrong type or out of range, or a rule does not fit.

    Examples:
        >>> from tabletop_rules.qwixx import Cross, Qwixx, Roll
        >>> game = Qwixx(players=3)
        >>> state = game.apply(game.initial_state(), Roll((3, 4), 2, 5, 1, 6))
        >>> state = game.apply_for(state, 2, Cross("R", 7))
        >>> game.waiting_for(state), state.sheets[2].score
        ((0, 1), 1)
    """

    players: int = attrs.field(default=2, converter=validation.plain_int)
    first_player: int = attrs.field(default=0, converter=validation.plain_int)
    ending: Annotated[Literal["finish-turn", "immediate"], _ENDING] = "finish-turn"
    layout: Annotated[Layout, _LAYOUT] = attrs.field(default=CLASSIC, converter=layout_from)
    rules: tuple[Rule, ...] = attrs.field(default=(), converter=as_rules, hash=False)
    _book: Rulebook = attrs.field(init=False, eq=False)
    _start: QwixxState = attrs.field(init=False, eq=False)
    _encoding: encoding.Encoding = attrs.field(init=False, eq=False)

    @_book.default
    def _check_and_prepare(self) -> Rulebook:
        players = validation.whole_number("players", self.players, 1, MAX_PLAYERS)
        validation.whole_number("first_player", self.first_player, 0, players - 1)
        validation.one_of("ending", self.ending, ("finish-turn", "immediate"))
        return rulebook_of(self.layout, self.rules, players, self.ending == "immediate")

    @_start.default
    def _make_initial_state(self) -> QwixxState:
        return state_of(first_position(self._book, self.first_player))

    @_encoding.default
    def _make_encoding(self) -> encoding.Encoding:
        return encoding.Encoding(position_of(self._start))

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Qwixx cannot be subclassed. Write a qwixx.Rule and give it to Qwixx(rules=[...]), or "
            "wrap the game in a class of your own."
        )

    def __repr__(self) -> str:
        return call_repr(self, always="players")

    def _own_position(self, state: QwixxState) -> QwixxPosition:
        """Return a state's position, converted to this game's rulebook if it has a compatible one.

        `outcome`, `actions` and `apply` inline the common case, to save two function calls.
        """
        if type(state) is QwixxState:
            position = position_of(state)
            if position.rulebook is self._book:
                return position
            if position.rulebook.seats == self._book.seats:
                return storage.load(position_of(self._start), storage.dump(position))
        raise foreign_state_error(state)

    def initial_state(self) -> QwixxState:
        """Return the state before the first roll, with blank sheets."""
        return self._start

    def to_act(self, state: QwixxState, /) -> int | Chance | None:
        """Return the first seat in `waiting_for`, `CHANCE` before a roll, or `None` at the end."""
        waiting = self.waiting_for(state)
        return waiting[0] if waiting else None

    def waiting_for(self, state: QwixxState, /) -> tuple[int | Chance, ...]:
        """Return who may act. In the white phase, that is every seat that has yet to answer."""
        return self._own_position(state).waiting

    def outcome(self, state: QwixxState, /) -> Outcome | None:
        """Return the scores and the winners, or `None` while the game goes on."""
        if (
            type(state) is not QwixxState
            or (position := state._position).rulebook is not self._book  # noqa: SLF001
        ):
            position = self._own_position(state)
        return position.outcome

    def is_last_turn(self, state: QwixxState, /) -> bool:
        """Return whether the game is over, or is certain to end with the current turn."""
        return ending.reason_to_end(self._book, self._own_position(state)) is not None

    def actions(self, state: QwixxState, /) -> Sequence[QwixxAction]:
        """Return the legal actions of `to_act`: the rolls, or cells, rules' choices and `PASS`."""
        if (
            type(state) is not QwixxState
            or (position := state._position).rulebook is not self._book  # noqa: SLF001
        ):
            position = self._own_position(state)
        if not position.waiting:
            return ()
        return legality.actions(self._book, position, position.waiting[0])

    def actions_for(self, state: QwixxState, seat: int | Chance, /) -> Sequence[QwixxAction]:
        """Return one seat's legal actions. They are empty if the seat is not in `waiting_for`."""
        position, actor = self._own_position(state), as_actor(seat)
        if actor is None or actor not in position.waiting:
            return ()
        return legality.actions(self._book, position, actor)

    def bans(self, state: QwixxState, seat: int, /) -> dict[QwixxAction, Rule]:
        """Map each action that `seat` could play, if a rule did not forbid it, to that rule."""
        position, actor = self._own_position(state), as_actor(seat)
        if not isinstance(actor, int) or actor not in position.waiting:
            return {}
        return legality.bans(self._book.seats[actor], position, actor)

    def apply(self, state: QwixxState, action: QwixxAction, /) -> QwixxState:
        """Return the state after an action by `to_act`.

        Automatic consequences are applied too: forced crosses, the closing of rows, a penalty and
        the end of the game. `state` itself is not changed.

        Raises:
            IllegalActionError: The action is not legal. The error says which rule it breaks.
            InvalidStateError: `state` does not belong to this game.

        Examples:
            >>> from tabletop_rules.qwixx import Cross, Qwixx, Roll
            >>> game = Qwixx(players=1)
            >>> state = game.apply(game.initial_state(), Roll((3, 4), 2, 5, 1, 6))
            >>> game.apply(state, Cross("R", 7)).sheets[0]
            Sheet(crossed='R7', penalties=0)
        """
        if (
            type(state) is not QwixxState
            or (position := state._position).rulebook is not self._book  # noqa: SLF001
        ):
            position = self._own_position(state)
        if not position.waiting:
            raise refusal(self._book, position, None, action)
        return state_of(turn.play(self._book, position, position.waiting[0], action))

    def apply_for(
        self, state: QwixxState, seat: int | Chance, action: QwixxAction, /
    ) -> QwixxState:
        """Return the state after an action by `seat`, which may be any seat in `waiting_for`.

        Raises:
            IllegalActionError: The action is not legal, or the seat is not in `waiting_for`.
            InvalidStateError: `state` does not belong to this game.
        """
        position, actor = self._own_position(state), as_actor(seat)
        if actor is None or actor not in position.waiting:
            raise refusal(self._book, position, seat, action)
        return state_of(turn.play(self._book, position, actor, action))

    def parse_action(self, state: QwixxState, text: str, /) -> QwixxAction:
        """Read an action such as `red 7`, `pass` or `W3 W4 R2 Y5 G1 B6`, legal or not.

        Raises:
            NotationError: The text is not an action of this game.
        """
        book = self._book
        rolls = book.rolls[self._own_position(state).closed_rows]
        try:
            return notation.parse(book.printed, rolls, book.choices, text)
        except NotationError:
            match self.waiting_for(state):
                case [int(seat)] if question := state.sheets[seat].question:
                    answers = self.actions_for(state, seat)
                    raise notation.not_an_answer(text, question.prompt, answers) from None
            raise

    def dump_state(self, state: QwixxState, /) -> dict[str, Any]:
        """Return a state as plain JSON data."""
        return storage.dump(self._own_position(state))

    def load_state(self, data: Any, /) -> QwixxState:
        """Return the state that `dump_state` wrote. Whether play can reach it is not checked.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        return state_of(storage.load(position_of(self._start), data))

    def events(
        self,
        state: QwixxState,
        actor: int | Chance,
        action: QwixxAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return the events that an action causes, in order. They are the same for every viewer.

        Raises:
            IllegalActionError: The action is not legal, or the actor is not in `waiting_for`.

        Examples:
            >>> from tabletop_rules.qwixx import PASS, Qwixx, Roll
            >>> game = Qwixx(players=1)
            >>> state = game.apply(game.apply(game.initial_state(), Roll((3, 4), 2, 5, 1, 6)), PASS)
            >>> [event.text(["Zoë"]) for event in game.events(state, 0, PASS)]
            ['Zoë passes.', 'Zoë takes a penalty.']
        """
        checked_viewer(self, viewer)
        position, seat = self._own_position(state), as_actor(actor)
        if seat is None or seat not in position.waiting:
            raise refusal(self._book, position, actor, action)
        log: list[Event] = []
        outcome = turn.play(self._book, position, seat, action, log).outcome
        return (*log, game_over_event(outcome)) if outcome else tuple(log)

    def view(self, state: QwixxState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the dice, every cell and every line of the score as JSON data, for a client."""
        position = self._own_position(state)
        return table_view(self._book, position, basic_view(self, state, viewer))

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text. The viewer's sheet comes last, nearest a terminal's prompt."""
        return text.draw(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each legal action and `events` highlighted."""
        return svg.draw(view, seat_names(names, self.players), events)

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each cell, for each rule's choice and for `PASS`."""
        return len(self._encoding.actions)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (self._encoding.size,)

    @property
    def score_range(self) -> tuple[int, int]:
        """Bounds on a final score, though play may be unable to reach them."""
        return encoding.score_range(position_of(self._start))

    def encode_action(self, action: QwixxAction, /) -> int:
        """Return the id of a seat's action. Ids run along the rows, and `PASS` has the last.

        Raises:
            IllegalActionError: It is a roll, or is not an action of this game (`not-an-action`).
        """
        return self._encoding.encode(action)

    def decode_action(self, action_id: int, /) -> QwixxAction:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has it (`not-an-action`).
        """
        return self._encoding.decode(action_id)

    def observe(self, state: QwixxState, seat: int, /) -> Sequence[float]:
        """Describe a state as values from 0 to 1, with the given seat's sheet first."""
        return self._encoding.observe(self._own_position(state), seat)


def own_position(game: Qwixx, state: QwixxState) -> QwixxPosition:
    """Return `game._own_position(state)`, for the other modules of this package."""
    return game._own_position(state)  # noqa: SLF001
