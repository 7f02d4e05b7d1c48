"""The game of Qwixx Duel: the protocols' methods, each a door to the rules or to a format."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import attrs

from tabletop_rules import CHANCE, Chance, Event, IllegalActionError, Outcome, Traits, authoring
from tabletop_rules.authoring import brief
from tabletop_rules.qwixx import (
    PASS,
    Cross,
    Pass,
    Phase,
    QwixxAction,
    Roll,
    draw_svg,
    draw_text,
    read_action,
    rolls_for,
)
from tabletop_rules_variants.duel import encoding, events, placing, storage, turn, view
from tabletop_rules_variants.duel.board import PLACES, SEATS, Board
from tabletop_rules_variants.duel.bot import DuelBot
from tabletop_rules_variants.duel.state import DuelState


def _first_player(seat: int) -> int:
    return authoring.whole_number("first_player", seat, 0, len(SEATS) - 1)


@attrs.frozen(kw_only=True)
class Duel:
    """Qwixx for two on one board, with tokens that stack and knock each other off.

    It implements `Game`, and every optional protocol but `Simultaneous` and `Concealed`. A method
    that takes a state raises `InvalidStateError` for anything that is not a duel's.

    Attributes:
        first_player: The seat that is active first.

    Raises:
        OptionError: `first_player` is neither 0 nor 1.

    Examples:
        >>> from tabletop_rules import load
        >>> game = load("qwixx-duel")
        >>> state = game.initial_state()
        >>> for text in ("W3 W4 R2 Y5 G1 B6", "R7", "Y8"):
        ...     state = game.apply(state, game.parse_action(state, text))
        >>> game.view(state)["scores"]
        [2, 0]
    """

    first_player: int = attrs.field(default=0, converter=_first_player)
    traits: ClassVar[Traits] = Traits(bot=DuelBot())

    @property
    def players(self) -> int:
        """The number of seats, which is 2."""
        return len(SEATS)

    def initial_state(self) -> DuelState:
        """Return the state before the first roll, with an empty board."""
        return DuelState(board=Board(), active=self.first_player, phase=Phase.ROLL)

    def to_act(self, state: DuelState, /) -> int | Chance | None:
        """Return the active seat, `CHANCE` before a roll, or `None` at the end."""
        if _own(state).phase is Phase.OVER:
            return None
        return CHANCE if state.phase is Phase.ROLL else state.active

    def actions(self, state: DuelState, /) -> Sequence[QwixxAction]:
        """Return the legal actions: the rolls, or the cells in reading order and `PASS`."""
        if _own(state).phase is Phase.OVER:
            return ()
        if state.phase is Phase.ROLL:
            return rolls_for(state.board.closed_rows)
        return (*placing.legal_cells(state), PASS)

    def apply(self, state: DuelState, action: QwixxAction, /) -> DuelState:
        """Return the state after an action, and any lock, penalty or ending that follows.

        Raises:
            IllegalActionError: The action is not legal. The error says which rule it breaks.
        """
        if refusal := _why_illegal(_own(state), action):
            raise refusal
        return turn.play(state, action)

    def outcome(self, state: DuelState, /) -> Outcome | None:
        """Return the scores and the winners, or `None` while the game goes on."""
        return turn.outcome(_own(state))

    def parse_action(self, state: DuelState, text: str, /) -> QwixxAction:
        """Read an action such as `red 7`, `pass` or `W3 W4 R2 Y5 G1 B6`, legal or not.

        Raises:
            NotationError: The text is not an action of this game.
        """
        return read_action(text, _own(state).board.closed_rows)

    def dump_state(self, state: DuelState, /) -> dict[str, Any]:
        """Return a state as plain JSON data."""
        return storage.dump(_own(state))

    def load_state(self, data: Any, /) -> DuelState:
        """Return the state that `dump_state` wrote. Whether play can reach it is not checked.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """
        return storage.load(data)

    def events(
        self,
        state: DuelState,
        actor: int | Chance,
        action: QwixxAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return what an action causes, in order. Nothing is secret, so all viewers get the same.

        Raises:
            IllegalActionError: The action is not legal, or it is not the actor's turn.
        """
        if viewer is not None:
            authoring.whole_number("viewer", viewer, 0, self.players - 1)
        due = self.to_act(state)
        if due is not None and (isinstance(actor, bool | float) or actor != due):
            raise authoring.out_of_turn_error(actor, (due,))
        return tuple(events.between(state, action, self.apply(state, action)))

    def view(self, state: DuelState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the dice, the board, the supplies and the scores as JSON data, for a client."""
        return view.table_view(_own(state), authoring.basic_view(self, state, viewer))

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return draw_text(view, names=names)

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions, marking the events."""
        return draw_svg(view, names=names, events=events)

    def render_text(self, state: DuelState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw the board, the dice and who is to act as plain text."""
        return self.view_as_text(self.view(state), names=names)

    def render_svg(self, state: DuelState, /, *, names: Sequence[str] | None = None) -> str:
        """Draw the board, the dice and who is to act as an SVG document."""
        return self.view_as_svg(self.view(state), names=names)

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each cell, and one for `PASS`."""
        return len(encoding.ACTIONS)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (len(self.observe(self.initial_state(), 0)),)

    @property
    def score_range(self) -> tuple[int, int]:
        """Bounds on a final score."""
        return encoding.SCORE_RANGE

    def encode_action(self, action: QwixxAction, /) -> int:
        """Return the id of a seat's action. Ids run along the rows, and `PASS` has the last.

        Raises:
            IllegalActionError: It is a roll, or is not an action of this game (`not-an-action`).
        """
        if refusal := _why_not_an_action(action):
            raise refusal
        if isinstance(action, Roll):
            message = "A roll has no id; only a seat's actions do."
            raise IllegalActionError("not-an-action", message, {"action": str(action)})
        return encoding.IDS[action]

    def decode_action(self, action_id: int, /) -> QwixxAction:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has it (`not-an-action`).
        """
        return encoding.ACTIONS[authoring.action_id(action_id, self.action_count)]

    def observe(self, state: DuelState, seat: int, /) -> Sequence[float]:
        """Describe a state as values from 0 to 1, with the given seat's tokens first."""
        return encoding.observe(_own(state), seat)


def _own(state: DuelState) -> DuelState:
    if type(state) is not DuelState:
        raise authoring.foreign_state_error(state)
    return state


def _why_illegal(state: DuelState, action: QwixxAction) -> IllegalActionError | None:
    if refusal := _why_not_an_action(action):
        return refusal
    if state.phase is Phase.OVER:
        return authoring.game_over_error()
    phase = {"phase": str(state.phase)}
    if state.phase is Phase.ROLL:
        if not isinstance(action, Roll):
            return IllegalActionError("wrong-phase", "The dice must be rolled first.", phase)
        rolls = rolls_for(state.board.closed_rows)
        return None if action in rolls else rolls.refusal(action)
    if isinstance(action, Roll):
        message = f"The dice are already rolled; in the {state.phase} phase, place a token or pass."
        return IllegalActionError("wrong-phase", message, phase)
    return placing.why_not(state, action) if isinstance(action, Cross) else None


def _why_not_an_action(action: object) -> IllegalActionError | None:
    if isinstance(action, Pass):
        return None
    if isinstance(action, Cross):
        if action in PLACES:
            return None
        message = f"The board has no cell {action}; its rows are R, Y, G and B, from 2 to 12."
        return IllegalActionError("not-an-action", message, {"cell": str(action)})
    if isinstance(action, Roll):
        if type(action.white) is tuple and all(
            type(face) is int for face in (*action.white, *action.colored.values())
        ):
            return None
        message = "A Roll holds a tuple of white faces, and each face is an int."
        return IllegalActionError("not-an-action", message)
    return IllegalActionError(
        "not-an-action",
        f"{brief(action)} is not an action of Qwixx Duel; give a Roll, a "
        "Cross or PASS, or read text with parse_action.",
    )
