"""Mixins that add the optional protocols to a `BaseGame`. `WithStorage` has its own module.

As in `BaseGame`, the type parameter `S` is the game's state type and `A` is its action type.
"""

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
    """Lets several seats act in any order (the `Simultaneous` protocol).

    Write `who_may_act` instead of `whose_turn`. The same actions must lead to the same state
    whichever seat acts first.
    """

    @abstractmethod
    def who_may_act(self, state: S, /) -> Sequence[int | Chance]:
        """List who may act now. Called by `waiting_for` and `whose_turn`, unless the game is over.

        `legal_actions` and `next_state` may then be called for any of those seats. This hook should
        not raise.

        Args:
            state: A state of an unfinished game.

        Returns:
            The seats that have yet to act (at least one), or `[CHANCE]`.

        Examples:
            >>> from tabletop_rules.authoring import InAnyOrder
            >>> from tabletop_rules import Outcome
            >>> class Ready(InAnyOrder):  # A state is the set of seats that are ready.
            ...     players, all_actions = 3, ("ready",)
            ...     def initial_state(self): return frozenset()
            ...     def who_may_act(self, ready): return sorted({0, 1, 2} - ready)
            ...     def legal_actions(self, ready, seat): return self.all_actions
            ...     def next_state(self, ready, seat, action): return ready | {seat}
            ...     def final_outcome(self, ready):
            ...         return Outcome(winners=[], reason="ready") if len(ready) == 3 else None
            >>> game = Ready()
            >>> game.waiting_for(game.apply_for(game.initial_state(), 1, "ready"))
            (0, 2)
        """

    def whose_turn(self, state: S, /) -> int | Chance:
        """Return the first entry of `who_may_act`, for callers that play one seat at a time."""
        return self.who_may_act(state)[0]

    @final
    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return the seats that may act, or `(CHANCE,)`. The tuple is empty if the game is over."""
        return tuple(self.who_may_act(state)) if self.outcome(state) is None else ()

    @final
    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return the legal actions of `seat`. There are none if it is not in `waiting_for`."""
        actor = as_actor(seat)
        return self._cached_legal_actions(state, actor) if actor in self.waiting_for(state) else ()

    @final
    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is not legal, or `seat` is not in `waiting_for`.
        """
        return self._check_and_play(state, seat, self.waiting_for(state), action)


class WithSecrets(BaseGame[S, A]):
    """Supports hidden information (the `Concealed` and `Retractable` protocols).

    Write `redealt`. Your views, events and observations must leave out what a viewer cannot know.
    """

    @abstractmethod
    def redealt(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Resample everything hidden from a seat. Called by `redeal`, as when a bot searches.

        The result must depend only on `rng` and on what the seat knows, or a bot could cheat. This
        hook should not raise: `redeal` has validated the arguments.

        Args:
            state: The real state. Do not mutate it.
            seat: The seat whose knowledge must stay the same.
            rng: The only source of randomness to use.

        Returns:
            A state that looks the same to `seat` as `state` does.

        Examples:
            >>> import random
            >>> from tabletop_rules.authoring import WithSecrets
            >>> class Hands(WithSecrets):  # A state is each seat's card, from a deck of 1, 2 and 3.
            ...     players, all_actions = 2, ("wait",)
            ...     def initial_state(self): return 1, 2
            ...     def whose_turn(self, cards): return 0
            ...     def legal_actions(self, cards, seat): return self.all_actions
            ...     def next_state(self, cards, seat, action): return cards
            ...     def final_outcome(self, cards): return None
            ...     def redealt(self, cards, seat, rng):
            ...         other = rng.choice([card for card in (1, 2, 3) if card != cards[seat]])
            ...         return (cards[0], other) if seat == 0 else (other, cards[1])
            >>> sorted({Hands().redeal((1, 2), 0, random.Random(seed)) for seed in range(20)})
            [(1, 2), (1, 3)]
        """

    def shows_nothing(self, state: S, seat: int, action: A, viewer: int, /) -> bool:
        """Say whether an action reveals no secret. Called by a `Table` to decide on an undo.

        A seat may undo only actions that revealed nothing to it. Base the answer only on what
        `viewer` knows. `check_game` tests your `True` results. This hook should not raise.

        Args:
            state: The state before the action.
            seat: The seat that plays the action.
            action: A legal action of that seat.
            viewer: The seat that wants to undo. It may differ from `seat`.

        Returns:
            `True` if `viewer` learns no hidden information. The default, `False`, is always safe.
        """
        return False

    @final
    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a random state that looks the same to `seat` as `state` does.

        Raises:
            OptionError: There is no such seat, or `rng` is not a `random.Random`.
        """
        seat = whole_number("seat", seat, 0, self.players - 1)
        if not hasattr(rng, "shuffle"):
            raise OptionError(f"rng must be a random.Random, not {brief(rng)}.")
        self._require_own_state(state)
        return self.redealt(state, seat, rng)


class WithEvents(BaseGame[S, A]):
    """Reports what each action caused (the `Eventful` protocol). Write `events_between`."""

    @abstractmethod
    def events_between(
        self, before: S, actor: Any, action: A, after: S, viewer: int | None, /
    ) -> Iterable[Event]:
        """Describe what an action caused. Called by `events`, never by `apply`.

        Args:
            before: The state before the action.
            actor: The seat that acted, or `CHANCE`.
            action: The action, which is legal.
            after: The state after the action.
            viewer: The seat that gets the events, or `None` for a spectator.

        Returns:
            The events in order, without anything that is hidden from `viewer`. You may yield them.
            Leave out the `game-over` event, which `events` appends.

        Raises:
            OptionError: `Event` raises it for an invalid argument, such as data that is not JSON.

        Examples:
            >>> from tabletop_rules.authoring import WithEvents
            >>> from tabletop_rules import Event, Outcome
            >>> class Stones(WithEvents):  # A state is the number of stones left.
            ...     players, all_actions = 1, (1, 2)
            ...     def initial_state(self): return 2
            ...     def whose_turn(self, left): return 0
            ...     def legal_actions(self, left, seat): return self.all_actions[:left]
            ...     def next_state(self, left, seat, take): return left - take
            ...     def final_outcome(self, left):
            ...         return None if left else Outcome(winners=[0], reason="empty")
            ...     def events_between(self, before, seat, take, after, viewer):
            ...         yield Event("took", seat, {"left": after}, sentence="{seat} takes stones.")
            >>> [event.kind for event in Stones().events(2, 0, 2)]
            ['took', 'game-over']
        """

    @final
    def events(
        self, state: S, actor: int | Chance, action: A, /, *, viewer: int | None = None
    ) -> tuple[Event, ...]:
        """Return the events that `action` causes, in order, omitting what `viewer` may not know.

        Raises:
            IllegalActionError: The action is not legal, or `actor` may not act now.
        """
        viewer = checked_viewer(self, viewer)
        after = apply_for(self, state, actor, action)
        events = tuple(self.events_between(state, as_actor(actor), action, after, viewer))
        outcome = self.outcome(after)
        return events if outcome is None else (*events, game_over_event(outcome))


class WithView(BaseGame[S, A]):
    """Describes a state as JSON data for clients (the `Viewable` protocol). Write `view_keys`."""

    def view_keys(self, state: S, common: dict[str, Any], /) -> Mapping[str, Any]:
        """Add your game's own keys to a view. Called by `view`.

        This hook should not raise, and its result is not validated.

        Args:
            state: Any state of this game. The game may be over.
            common: The keys that every view has: `viewer` (a seat, or `None` for a spectator),
                `waiting_for`, `actions`, `prompt`, `scores` and `outcome`.

        Returns:
            The additional keys, as JSON data, without anything that is hidden from the viewer.
            Include `scores` to show running scores; otherwise it is `None` until the game ends.
            Include `prompt` to explain the viewer's `actions`, if there are any, in a sentence or
            two. In a prompt, `{0}`, `{1}` and so on stand for the players' names.
        """
        return {}

    @final
    def view(self, state: S, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the state as `viewer` sees it, as JSON data. `None` stands for a spectator."""
        common = basic_view(self, state, viewer)
        return common | dict(self.view_keys(state, common)) | self._keys_for_pictures(state, common)

    def _keys_for_pictures(self, state: S, common: dict[str, Any]) -> dict[str, Any]:
        return {}


class DrawnFromViews(WithView[S, A], RendersViews[S]):
    """The base class of mixins that draw a game from its views, such as `WithPictures`.

    A subclass writes `view_as_text` and `view_as_svg`. It inherits `render_text` and `render_svg`,
    which take a state, build a spectator's view of it, and pass that view to those two hooks. A
    picture therefore cannot show a secret that the view leaves out.
    """

    @abstractmethod
    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text. Called by `render_text`, and by clients that hold a view.

        Args:
            view: A result of the `view` method.
            names: A name for each seat, or `None` for default names. Pass it to `seat_names`.

        Returns:
            The text, which may have several lines.

        Raises:
            OptionError: `seat_names` raises it if `names` is invalid.
        """

    @abstractmethod
    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG. Called by `render_svg`, and by clients that hold a view.

        Args:
            view: A result of the `view` method.
            names: A name for each seat, or `None` for default names. Pass it to `seat_names`.
            events: Recent events, to highlight in the picture.

        Returns:
            An SVG document. Each of the view's `actions` must be the `data-action` attribute of an
            element, so that a client can play the action on a click.

        Raises:
            OptionError: `seat_names` raises it if `names` is invalid.
        """


class WithPictures(DrawnFromViews[S, A]):
    """Draws a game as text and SVG from pieces such as a `Grid` or `Cards`. Write `pieces`.

    It adds the `Viewable`, `ViewDrawable`, `TextDrawable` and `SvgDrawable` protocols.
    """

    @abstractmethod
    def pieces(self, state: S, viewer: int | None, /) -> Iterable[Piece]:
        """List the pieces to draw. Called by `view`, and so by `render_text` and `render_svg`.

        An item's action can be clicked only while it is legal for the viewer. A legal action that
        no item has gets a button automatically.

        Args:
            state: Any state of this game. The game may be over.
            viewer: The seat that sees the picture, or `None` for a spectator.

        Returns:
            The pieces from top to bottom, without anything that is hidden from `viewer`. You may
            yield them.

        Raises:
            OptionError: `view` raises it if a value is not a `Piece`, an item's `seat` does not
                exist, or a `ScoreTable` row does not have one item per seat.

        Examples:
            >>> from tabletop_rules.authoring import Note, WithPictures
            >>> class Tally(WithPictures):  # A state is the count so far.
            ...     players, all_actions = 1, ("add",)
            ...     def initial_state(self): return 0
            ...     def whose_turn(self, count): return 0
            ...     def legal_actions(self, count, seat): return self.all_actions
            ...     def next_state(self, count, seat, action): return count + 1
            ...     def final_outcome(self, count): return None
            ...     def pieces(self, count, viewer):
            ...         yield Note(f"The count is {count}.")
            >>> Tally().view(3)["pieces"]
            [{'kind': 'note', 'text': 'The count is 3.'}]
        """

    def _keys_for_pictures(self, state: S, common: dict[str, Any]) -> dict[str, Any]:
        pieces = self.pieces(state, common["viewer"])
        written = [written_piece(each, set(common["actions"]), self.players) for each in pieces]
        return {"pieces": plain_data("A piece", written)}

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view's pieces as plain text. Raise `OptionError` if `names` is invalid."""
        return piece_pictures.draw_text(view, seat_names(names, self.players))

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view's pieces as SVG, with a `data-action` attribute for each legal action.

        An item is highlighted if its `name` equals `event.data["cell"]` for one of `events`.

        Raises:
            OptionError: `names` is invalid.
        """
        return piece_pictures.draw_svg(view, seat_names(names, self.players), events)


class WithEncoding(BaseGame[S, A]):
    """Encodes states and actions as numbers for machine learning (the `Encodable` protocol).

    Write `observation`. If the game has scores, also override `score_range`.
    """

    @abstractmethod
    def observation(self, state: S, seat: int, /) -> Iterable[float]:
        """Encode what a seat knows. Called by `observe`, and by `observation_shape` for its length.

        This hook should not raise: `observe` has validated the arguments. It converts your values
        to `float`, but does not check their range or their number.

        Args:
            state: Any state of this game. The game may be over.
            seat: The observing seat. Leave out anything that is hidden from it.

        Returns:
            Values from 0 to 1, the same number for every state. You may yield them. Put the values
            of `seat` before those of other seats; `seats_starting_at` gives that order.
        """

    @property
    def score_range(self) -> tuple[int, int] | None:
        """The lowest and highest possible final score, or `None` (the default) if there are none.

        Learning environments read it to offer scores as rewards, and `check_game` tests that final
        scores lie within it. It should not raise.
        """
        return None

    @property
    def action_count(self) -> int:
        """The number of action ids, which is the length of `all_actions`."""
        return len(self._declared_for_seats.listed)

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of the result of `observe`. It has one dimension."""
        return (len(self.observe(self.initial_state(), 0)),)

    @final
    def encode_action(self, action: A, /) -> int:
        """Return the id of a seat's action.

        Raises:
            IllegalActionError: `action` is not in `all_actions` (`not-an-action`). Chance's
                actions have no ids.
        """
        if error := self.why_not_an_action(action):
            raise error
        if (number := self._declared_for_seats.id_of(action)) is None:
            message = f"'{action}' has no id; only the actions that a seat may have do."
            raise IllegalActionError("not-an-action", message, {"action": str(action)})
        return number

    @final
    def decode_action(self, action_id: int, /) -> A:
        """Return the action whose id is `action_id`.

        Raises:
            IllegalActionError: No action has that id (`not-an-action`).
        """
        listed = self._declared_for_seats.listed
        return cast("A", listed[validation.action_id(action_id, len(listed))])

    @final
    def observe(self, state: S, seat: int, /) -> Sequence[float]:
        """Encode what `seat` knows as a flat sequence of values from 0 to 1, its own data first."""
        self._require_own_state(state)
        seat = validation.whole_number("seat", seat, 0, self.players - 1)
        return tuple(map(float, self.observation(state, seat)))
