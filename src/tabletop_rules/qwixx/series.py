"""Several games of Qwixx, played for the total score."""

from collections.abc import Mapping, Sequence
from typing import Any, final

import attrs

from tabletop_rules._support import validation
from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.core.protocols import Chance, Outcome
from tabletop_rules.core.registry import load
from tabletop_rules.core.turns import foreign_state_error
from tabletop_rules.core.views import RendersViews, basic_view, game_over_event
from tabletop_rules.errors import InvalidStateError, OptionError
from tabletop_rules.qwixx.engine.ending import top_score_wins
from tabletop_rules.qwixx.game import Qwixx, own_position
from tabletop_rules.qwixx.model.actions import QwixxAction, Roll
from tabletop_rules.qwixx.model.phase import Phase
from tabletop_rules.qwixx.score_pad import Sheet
from tabletop_rules.qwixx.state import QwixxState, picture_of, state_of


@final
@attrs.frozen
class SeriesState:
    """A position in a series. It also has the properties of the current game's `QwixxState`.

    Attributes:
        current: The game in progress. It is finished only when the series is.
        played: The number of games that were completed before `current`.
        banked: Each seat's total from those games.
    """

    current: QwixxState
    played: int
    banked: tuple[int, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total, including its score in the game in progress."""
        return tuple(n + sheet.score for n, sheet in zip(self.banked, self.sheets, strict=True))

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Each seat's sheet in the game in progress."""
        return self.current.sheets

    @property
    def active(self) -> int:
        """The seat whose turn it is."""
        return self.current.active

    @property
    def phase(self) -> Phase:
        """The part of the turn that the game in progress is in."""
        return self.current.phase

    @property
    def dice(self) -> Roll | None:
        """The dice still in play, or `None` before the roll."""
        return self.current.dice

    @property
    def active_crossed(self) -> bool:
        """Whether the active player has crossed a cell this turn."""
        return self.current.active_crossed

    @property
    def shared(self) -> Mapping[str, int]:
        """The values of the rules' shared counters in the game in progress."""
        return self.current.shared

    @property
    def closed_rows(self) -> tuple[int, ...]:
        """The rows that are closed to everyone in the game in progress."""
        return self.current.closed_rows

    def _repr_svg_(self) -> str:
        return picture_of(self.current)


def _single_game(game: Qwixx | str) -> Qwixx:
    loaded = load(game) if isinstance(game, str) else game
    if not isinstance(loaded, Qwixx):
        raise OptionError(f"A series repeats a single Qwixx game, not {brief(game)}.")
    return loaded


@final
@attrs.frozen
class Series(RendersViews[SeriesState]):
    """Games of Qwixx on fresh sheets, each started by the next seat, won on the total score.

    It implements `Game`, and every optional protocol but `Concealed`.

    Attributes:
        game: The game that is repeated. It may be given by its name.
        games: How many times it is played, from 1 to 100.

    Raises:
        OptionError: An argument is of the wrong type or out of range.

    Examples:
        >>> from tabletop_rules.qwixx import Qwixx, Series
        >>> Series(Qwixx(players=4), games=2).initial_state().totals
        (0, 0, 0, 0)
    """

    game: Qwixx = attrs.field(converter=_single_game)
    games: int = attrs.field(default=3, kw_only=True, converter=validation.plain_int)
    _range: tuple[int, int] = attrs.field(init=False, eq=False, repr=False)

    @_range.default
    def _check_and_prepare(self) -> tuple[int, int]:
        validation.whole_number("games", self.games, 1, 100)
        return self.game.score_range

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Series cannot be subclassed. Give it a Qwixx with rules, or wrap the series in a "
            "class of your own."
        )

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.game.players

    def initial_state(self) -> SeriesState:
        """Return the state before the first roll of the first game."""
        return SeriesState(self.game.initial_state(), 0, (0,) * self.players)

    def to_act(self, state: SeriesState, /) -> int | Chance | None:
        """Return who is to act in the game in progress, or `None` when the series is over."""
        return self.game.to_act(self._current(state))

    def waiting_for(self, state: SeriesState, /) -> tuple[int | Chance, ...]:
        """Return everyone who may act in the game in progress."""
        return self.game.waiting_for(self._current(state))

    def actions(self, state: SeriesState, /) -> Sequence[QwixxAction]:
        """Return the legal actions of `to_act`."""
        return self.game.actions(self._current(state))

    def actions_for(self, state: SeriesState, seat: int | Chance, /) -> Sequence[QwixxAction]:
        """Return one seat's legal actions. They are empty if the seat is not in `waiting_for`."""
        return self.game.actions_for(self._current(state), seat)

    def apply(self, state: SeriesState, action: QwixxAction, /) -> SeriesState:
        """Return the state after an action by `to_act`. When a game ends, the next one starts."""
        return self._after(state, self.game.apply(self._current(state), action))

    def apply_for(
        self, state: SeriesState, seat: int | Chance, action: QwixxAction, /
    ) -> SeriesState:
        """Return the state after an action by `seat`, which may be any seat in `waiting_for`."""
        return self._after(state, self.game.apply_for(self._current(state), seat, action))

    def outcome(self, state: SeriesState, /) -> Outcome | None:
        """Return the totals and the winners, or `None` until the last game is over."""
        if self.game.outcome(self._current(state)) is None:
            return None
        return top_score_wins(state.totals, "series-complete")

    def _current(self, state: SeriesState) -> QwixxState:
        if type(state) is not SeriesState or state.played >= self.games:
            raise foreign_state_error(state)
        if state.current.phase is Phase.OVER and state.played < self.games - 1:
            raise InvalidStateError(f"This series has {self.games} games, so it cannot end sooner.")
        return state.current

    def _after(self, state: SeriesState, current: QwixxState) -> SeriesState:
        state = SeriesState(current, state.played, state.banked)
        played = state.played + 1
        if self.game.outcome(current) is None or played == self.games:
            return state
        start = own_position(self.game, self.game.initial_state()).copy()
        start.active = (start.active + played) % self.players
        return SeriesState(state_of(start), played, state.totals)

    def parse_action(self, state: SeriesState, text: str, /) -> QwixxAction:
        """Parse an action, as `Qwixx.parse_action` does."""
        return self.game.parse_action(self._current(state), text)

    def dump_state(self, state: SeriesState, /) -> dict[str, Any]:
        """Return a state as plain JSON data."""
        current = self.game.dump_state(self._current(state))
        return {"played": state.played, "banked": list(state.banked), "current": current}

    def load_state(self, data: Any, /) -> SeriesState:
        """Return the state that `dump_state` wrote, or raise `InvalidStateError`."""
        fields = validation.fields_of("A series' state", data, ["played", "banked", "current"])
        played = validation.whole_number(
            "played", fields["played"], 0, self.games - 1, InvalidStateError
        )
        low, high = (bound * played for bound in self._range)
        banked = tuple(
            validation.whole_number("Each of banked", total, low, high, InvalidStateError)
            for total in validation.items_of("banked", fields["banked"], InvalidStateError)
        )
        if len(banked) != self.players:
            raise InvalidStateError(f"banked must hold {self.players} totals, not {len(banked)}.")
        current = self.game.load_state(fields["current"])
        if current.phase is Phase.OVER and played < self.games - 1:
            raise InvalidStateError("Only the last game of a series is stored as 'over'.")
        return SeriesState(current, played, banked)

    def events(
        self,
        state: SeriesState,
        actor: int | Chance,
        action: QwixxAction,
        /,
        *,
        viewer: int | None = None,
    ) -> tuple[Event, ...]:
        """Return an action's events. When a game ends, a `game-finished` event holds its sheets."""
        outcome = self.outcome(self.apply_for(state, actor, action))
        events = list(self.game.events(state.current, actor, action, viewer=viewer))
        if events and events[-1].kind == "game-over":
            last = self.game.view(self.game.apply_for(state.current, actor, action))
            events[-1] = _game_finished(state.played + 1, last)
        return (*events, game_over_event(outcome)) if outcome else tuple(events)

    def view(self, state: SeriesState, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the view of the game in progress, with the series' totals and outcome."""
        current = self.game.view(self._current(state), viewer=viewer)
        standing = {"game": state.played + 1, "games": self.games, "banked": list(state.banked)}
        totals = {"scores": list(state.totals), "series": standing}
        return current | basic_view(self, state, viewer) | totals | {"prompt": current["prompt"]}

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text. The viewer's sheet comes last, nearest a terminal's prompt."""
        return self.game.view_as_text(view, names=names)

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each legal action and `events` highlighted."""
        return self.game.view_as_svg(view, names=names, events=events)

    @property
    def action_count(self) -> int:
        """The number of action ids, the same as in `game`."""
        return self.game.action_count

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (self.game.observation_shape[0] + self.players + 1,)

    @property
    def score_range(self) -> tuple[int, int]:
        """Bounds on a final total."""
        low, high = self._range
        return low * self.games, high * self.games

    def encode_action(self, action: QwixxAction, /) -> int:
        """Return the id of a seat's action."""
        return self.game.encode_action(action)

    def decode_action(self, action_id: int, /) -> QwixxAction:
        """Return the action that has an id."""
        return self.game.decode_action(action_id)

    def observe(self, state: SeriesState, seat: int, /) -> Sequence[float]:
        """Return the current game's observation, the banked totals and the fraction played."""
        current = self.game.observe(self._current(state), seat)
        low, high = self.score_range
        seats = validation.seats_starting_at(seat, self.players)
        banked = [(state.banked[other] - low) / (high - low) for other in seats]
        return [*current, *banked, state.played / self.games]


def _game_finished(number: int, last_view: Mapping[str, Any]) -> Event:
    scores = last_view["scores"]
    standing = ", ".join(f"{{{seat}}} {score}" for seat, score in enumerate(scores))
    data = {"game": number, "scores": scores, "sheets": last_view["sheets"]}
    return Event("game-finished", None, data, sentence=f"Game {number} is finished: {standing}.")
