"""Mixins that add the optional protocols to a `BaseGame`. `WithStorage` has its own module."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast, final

from tabletop_rules._support import validation
from tabletop_rules._support.json import plain_data
from tabletop_rules._support.text import seat_names
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import brief
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import apply_for
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import as_actor
from tabletop_rules.core.views import RendersViews, basic_view, checked_viewer, game_over_event
from tabletop_rules.drawing import piece_pictures
from tabletop_rules.drawing.pieces import Piece, written_piece
from tabletop_rules.errors import IllegalActionError, OptionError


class InAnyOrder(BaseGame[S, A]):
    """Adds `Simultaneous`. Write `who_may_act` in place of `whose_turn`.

    The same answers must give the same state in every order.
    """

    @abstractmethod
    def who_may_act(self, state: S, /) -> Sequence[int | Chance]:
        """Return the seats that have yet to answer, or `[CHANCE]`, in a game that is not over."""

    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the first of `who_may_act`."""
        return self.who_may_act(state)[0]

    @final
    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return everyone who may act. It is empty when the game is over."""
        return tuple(self.who_may_act(state)) if self.outcome(state) is None else ()

    @final
    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return one seat's legal actions. They are empty if the seat is not waited for."""
        actor = as_actor(seat)
        return self._cached_legal_actions(state, actor) if actor in self.waiting_for(state) else ()

    @final
    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is not legal, or the seat is not waited for.
        """
        return self._check_and_play(state, seat, self.waiting_for(state), action)


class WithSecrets(BaseGame[S, A]):
    """Adds `Concealed` and `Retractable`. Write `redealt`, and show each viewer only its part."""

    @abstractmethod
    def redealt(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Draw anew all that a seat cannot know, from `rng` and from what it does know."""

    def shows_nothing(self, state: S, seat: int, action: A, viewer: int, /) -> bool:
        """Return whether `viewer` learns nothing hidden when `seat` plays a legal action.

        A table lets a seat undo only such plays. By default there are none. Answer from what
        `viewer` knows, and `check_game` will test each play for which you return `True`.
        """
        return False

    @final
    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a state that a seat cannot tell from this one.

        Raises:
            OptionError: There is no such seat, or `rng` is not a `random.Random`.
        """
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not hasattr(rng, "shuffle"):
            raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")
        self._require_own_state(state)
        return self.redealt(state, seat, rng)


class WithEvents(BaseGame[S, A]):
    """Adds `Eventful`. Write `events_between`."""

    @abstractmethod
    def events_between(
        self, before: S, actor: Any, action: A, after: S, viewer: int | None, /
    ) -> Iterable[Event]:
        """Yield what a legal action caused, as far as the viewer may know, but not `game-over`."""

    @final
    def events(
        self, state: S, actor: int | Chance, action: A, /, *, viewer: int | None = None
    ) -> tuple[Event, ...]:
        """Return what an action causes, in order, as far as the viewer may know.

        Raises:
            IllegalActionError: The action is not legal, or the actor is not waited for.
        """
        viewer = checked_viewer(self, viewer)
        after = apply_for(self, state, actor, action)
        events = tuple(self.events_between(state, as_actor(actor), action, after, viewer))
        outcome = self.outcome(after)
        return events if outcome is None else (*events, game_over_event(outcome))


class WithView(BaseGame[S, A]):
    """Adds `Viewable`. Write `view_keys`."""

    def view_keys(self, state: S, common: dict[str, Any], /) -> Mapping[str, Any]:
        """Return the view's further keys as JSON data, and `scores` if there are any so far.

        `common` has the keys of every view, such as the `viewer` and its `actions`.
        """
        return {}

    @final
    def view(self, state: S, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return what a seat, or with `None` a spectator, sees of a state, as JSON data."""
        common = basic_view(self, state, viewer)
        return common | dict(self.view_keys(state, common)) | self._keys_for_pictures(state, common)

    def _keys_for_pictures(self, state: S, common: dict[str, Any]) -> dict[str, Any]:
        return {}


class DrawnFromViews(WithView[S, A], RendersViews[S]):
    """Draws a state as a spectator's view of it."""

    @abstractmethod
    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""

    @abstractmethod
    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions, marking the events."""


class WithPictures(DrawnFromViews[S, A]):
    """Adds `Viewable`, `ViewDrawable`, `TextDrawable` and `SvgDrawable`. Write `pieces`."""

    @abstractmethod
    def pieces(self, state: S, viewer: int | None, /) -> Iterable[Piece]:
        """Yield what the viewer sees on the table, from the top down.

        A piece's action can be clicked only while it is legal for the viewer. A legal action that
        is on no piece gets a button.
        """

    def _keys_for_pictures(self, state: S, common: dict[str, Any]) -> dict[str, Any]:
        pieces = self.pieces(state, common["viewer"])
        written = [written_piece(each, set(common["actions"]), self.players) for each in pieces]
        return {"pieces": plain_data("A piece", written)}

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""
        return piece_pictures.draw_text(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, with `data-action` on each of its actions.

        An item is marked if its `name` is the `cell` in the data of one of the events.
        """
        return piece_pictures.draw_svg(view, seat_names(names, self.players), events)


class WithEncoding(BaseGame[S, A]):
    """Adds `Encodable`. Write `observation`, and give a game with scores its `score_range`."""

    @abstractmethod
    def observation(self, state: S, seat: int, /) -> Iterable[float]:
        """Yield what a seat knows as values from 0 to 1, always as many, with its own first."""

    @property
    def score_range(self) -> tuple[int, int] | None:
        """Bounds on a final score, both inclusive, or `None` if there are none."""
        return None

    @property
    def action_count(self) -> int:
        """The number of action ids: one for each action that a seat may ever have."""
        return len(self._declared_for_seats.listed)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of what `observe` returns, which is flat."""
        return (len(self.observe(self.initial_state(), 0)),)

    @final
    def encode_action(self, action: A, /) -> int:
        """Return the id of a seat's action.

        Raises:
            IllegalActionError: It is chance's, or is no action of this game (`not-an-action`).
        """
        if error := self.why_not_an_action(action):
            raise error
        if (number := self._declared_for_seats.id_of(action)) is None:
            message = f"'{action}' has no id; only the actions that a seat may have do."
            raise IllegalActionError("not-an-action", message, {"action": str(action)})
        return number

    @final
    def decode_action(self, action_id: int, /) -> A:
        """Return the action that has an id.

        Raises:
            IllegalActionError: No action has it (`not-an-action`).
        """
        listed = self._declared_for_seats.listed
        return cast("A", listed[validation.action_id(action_id, len(listed))])

    @final
    def observe(self, state: S, seat: int, /) -> Sequence[float]:
        """Describe what a seat knows as flat values from 0 to 1, with that seat first."""
        self._require_own_state(state)
        seat = validation.whole_number("seat", seat, 0, self.players - 1)
        return tuple(map(float, self.observation(state, seat)))
