"""The `QwixxCards` class, which implements the card game through the hooks of `BaseGame`."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

import attrs

from tabletop_rules import Chance, Option, Outcome, Traits, authoring, qwixx
from tabletop_rules.authoring import one_of, true_or_false, whole_number
from tabletop_rules.qwixx import CLASSIC, COLORS, PASS, Sheet
from tabletop_rules_variants.cards import knowledge, legality, storage, turn
from tabletop_rules_variants.cards.bot import CardsBot
from tabletop_rules_variants.cards.knowledge import events_between, table_view
from tabletop_rules_variants.cards.legality import explain
from tabletop_rules_variants.cards.model import (
    CELLS,
    NUMBERS,
    TAKES,
    Action,
    CardsState,
    Draw,
    Play,
    deck_of,
    in_order,
    read,
)

_ENDING = Option(
    "Last turn",
    "What happens when a player locks a second row with the number on the pile.",
    choices={"finish-turn": "The turn is finished", "immediate": "The game ends at once"},
)
_JOKERS = Option("Jokers", "Shuffle in eleven cards that can be played as any color.")


def _players(value: int) -> int:
    return whole_number("players", value, 2, 5)


def _first_player(value: int) -> int:
    return whole_number("first_player", value, 0)


@attrs.frozen(kw_only=True)
class QwixxCards(
    authoring.InAnyOrder[CardsState, Action],
    authoring.WithSecrets[CardsState, Action],
    authoring.WithStorage[CardsState, Action],
    authoring.WithEvents[CardsState, Action],
    authoring.WithEncoding[CardsState, Action],
    qwixx.WithSheetPictures[CardsState, Action],
):
    """Qwixx with cards in place of dice, whose backs show only their numbers.

    It implements `Game` and every optional protocol. States and the actions of `CHANCE` reveal
    hidden colors, so do not send them to players.

    Attributes:
        players: The number of seats, from 2 to 5.
        first_player: The seat that is active first.
        ending: When the game ends if a player locks a second row using the number on the pile.
            With `"finish-turn"`, the active player still plays cards and may take a penalty. With
            `"immediate"`, the game ends once every player has crossed that number or passed.
        jokers: Whether the eleven jokers are shuffled in.

    Raises:
        OptionError: An argument is of the wrong type or out of range.
    """

    players: int = attrs.field(default=2, converter=_players)
    first_player: int = attrs.field(default=0, converter=_first_player)
    ending: Annotated[Literal["finish-turn", "immediate"], _ENDING] = "finish-turn"
    jokers: Annotated[bool, _JOKERS] = False

    traits: ClassVar[Traits] = Traits(bot=CardsBot())
    chance_verb = "draw"

    who_may_act = staticmethod(legality.waiting_for)
    legal_actions = staticmethod(legality.actions_of)
    why_not = staticmethod(explain)
    redealt = staticmethod(knowledge.redeal)
    shows_nothing = staticmethod(knowledge.shows_nothing)
    stored_form = staticmethod(storage.dump)
    events_between = staticmethod(events_between)
    view_keys = staticmethod(table_view)

    def __attrs_post_init__(self) -> None:
        whole_number("first_player", self.first_player, 0, self.players - 1)
        one_of("ending", self.ending, ("finish-turn", "immediate"))
        true_or_false("jokers", self.jokers)

    @property
    def all_actions(self) -> Sequence[Action]:
        return (*CELLS, PASS, *TAKES, *map(Play, deck_of(self.jokers)))

    @property
    def chance_actions(self) -> Sequence[Action]:
        return [*map(Draw, deck_of(self.jokers))]

    @property
    def score_range(self) -> tuple[int, int]:
        worst = Sheet().take_penalty().score * CLASSIC.penalties
        return worst, len(COLORS) * qwixx.row_points(len(NUMBERS) + 1)

    def initial_state(self) -> CardsState:
        return CardsState(
            active=self.first_player,
            phase="deal",
            sheets=(Sheet(),) * self.players,
            hands=((),) * self.players,
            pile=in_order(*deck_of(self.jokers)),
        )

    def is_state(self, state: object, /) -> bool:
        if type(state) is not CardsState:
            return False
        return len(state.hands) == self.players and len(state.cards) == len(deck_of(self.jokers))

    def next_state(self, state: CardsState, actor: int | Chance, action: Action, /) -> CardsState:
        return turn.after(state, actor, action, self.ending == "immediate")

    def final_outcome(self, state: CardsState, /) -> Outcome | None:
        if state.phase != "over":
            return None
        scores = [sheet.score for sheet in state.sheets]
        locks = max(len(sheet.closed_rows) for sheet in state.sheets)
        reason = str(turn.reason_to_end(state.sheets))
        return qwixx.top_score_wins(scores, reason, locked_rows=locks)

    def read_action(self, state: CardsState, text: str, /) -> Action:
        return read(text, state.display, self.jokers)

    def state_from(self, data: Any, /) -> CardsState:
        return storage.load(data, self.players, deck_of(self.jokers))

    def check_state(self, state: CardsState, /) -> None:
        storage.check(state, deck_of(self.jokers), self.ending == "immediate")

    def observation(self, state: CardsState, seat: int, /) -> Sequence[float]:
        return knowledge.observation(state, seat, deck_of(self.jokers))
