"""Events, views and pictures: what a client is given."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, final

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.text import seat_names
from tabletop_rules.authoring.game import A, BaseGame, S
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import apply_for
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import as_actor
from tabletop_rules.core.views import basic_view, checked_viewer, game_over_event
from tabletop_rules.drawing.pieces import Piece, svg, text, written_piece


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


class DrawnFromViews(WithView[S, A]):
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

    @final
    def render_text(self, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw what everybody sees as plain text."""
        return self.view_as_text(self.view(state), names=names)

    @final
    def render_svg(self, state: S, /, *, names: Sequence[str] | None = None) -> str:
        """Draw what everybody sees as an SVG document."""
        return self.view_as_svg(self.view(state), names=names)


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
        return text.draw_text(view, seat_names(names, self.players))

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
        return svg.draw_svg(view, seat_names(names, self.players), events)
