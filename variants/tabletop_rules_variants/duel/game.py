"""The `Duel` class, which implements Qwixx Duel through the hooks of `BaseGame`."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from tabletop_rules import CHANCE, Chance, IllegalActionError, Traits, authoring, qwixx
from tabletop_rules.qwixx import PASS, Cross, Phase, QwixxAction, Roll, rolls_for
from tabletop_rules_variants.duel import storage, turn, views
from tabletop_rules_variants.duel.bot import DuelBot
from tabletop_rules_variants.duel.model import PLACES, SCORE_RANGE, SEATS, Board, DuelState


def _first_player(seat: int) -> int:
    return authoring.whole_number("first_player", seat, 0, len(SEATS) - 1)


@attrs.frozen(kw_only=True)
class Duel(
    authoring.WithStorage[DuelState, QwixxAction],
    authoring.WithEvents[DuelState, QwixxAction],
    authoring.WithEncoding[DuelState, QwixxAction],
    qwixx.WithSheetPictures[DuelState, QwixxAction],
):
    """Qwixx for two on one board, with tokens that stack and knock each other off.

    It implements `Game`, and every optional protocol but `Simultaneous` and `Concealed`. A method
    that takes a state raises `InvalidStateError` if it is not a `DuelState`.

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
    all_actions = (*PLACES, PASS)

    final_outcome = staticmethod(turn.outcome)
    why_not_an_action = staticmethod(qwixx.why_not_an_action)
    stored_form = staticmethod(storage.dump)
    state_from = staticmethod(storage.load)
    events_between = staticmethod(views.between)
    view_keys = staticmethod(views.table_view)
    observation = staticmethod(views.observe)

    @property
    def players(self) -> int:
        return len(SEATS)

    @property
    def score_range(self) -> tuple[int, int]:
        return SCORE_RANGE

    def initial_state(self) -> DuelState:
        return DuelState(board=Board(), active=self.first_player, phase=Phase.ROLL)

    def whose_turn(self, state: DuelState, /) -> int | Chance:
        return CHANCE if state.phase is Phase.ROLL else state.active

    def legal_actions(self, state: DuelState, actor: int | Chance, /) -> Sequence[QwixxAction]:
        return rolls_for(state.board.closed_rows) if actor is CHANCE else turn.choices(state)

    def next_state(self, state: DuelState, _: int | Chance, action: QwixxAction, /) -> DuelState:
        return turn.play(state, action)

    def why_not(
        self, state: DuelState, actor: int | Chance, action: QwixxAction, /
    ) -> IllegalActionError | None:
        if actor is CHANCE and isinstance(action, Roll):
            return rolls_for(state.board.closed_rows).refusal(action)
        if actor is not CHANCE and isinstance(action, Cross):
            return turn.why_not(state, action)
        rolled = f"The dice are already rolled; in the {state.phase} phase, place a token or pass."
        message = "The dice must be rolled first." if actor is CHANCE else rolled
        return IllegalActionError("wrong-phase", message, {"phase": str(state.phase)})

    def read_action(self, state: DuelState, text: str, /) -> QwixxAction:
        return qwixx.read_action(text, state.board.closed_rows)
