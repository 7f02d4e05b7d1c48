"""The `Game` protocol, which every game implements, and the optional protocols."""

import enum
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, Protocol, TypeVar, runtime_checkable

import attrs

from tabletop_rules._support.wording import brief
from tabletop_rules.core.events import Event
from tabletop_rules.errors import OptionError

S = TypeVar("S")
A = TypeVar("A")
S_contra = TypeVar("S_contra", contravariant=True)
A_contra = TypeVar("A_contra", contravariant=True)
A_co = TypeVar("A_co", covariant=True)


class Chance(enum.Enum):
    """The type of `CHANCE`, the actor that rolls the dice."""

    CHANCE = "chance"
    """The only member, also exported as `tabletop_rules.CHANCE`."""

    def __repr__(self) -> str:
        return "CHANCE"

    def __str__(self) -> str:
        return self.value


CHANCE: Final = Chance.CHANCE
"""The actor when dice are to be rolled. Each index into its actions is equally likely."""


def _sorted_seats(seats: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(seats, Iterable):
        raise OptionError(f"winners must be a list of seats, such as [0], not {brief(seats)}.")
    return tuple(sorted(seats))


def _scores(scores: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if scores is None else tuple(scores)


@attrs.frozen(kw_only=True)
class Outcome:
    """How a game ended.

    Attributes:
        winners: The winning seats, sorted. Empty in a draw.
        scores: Each seat's score, or `None` in a game without scores.
        reason: A stable name for the ending, such as `"rows-locked"`.
        truncated: Whether a move limit cut the game off.
        sentence: A sentence that says why the game ended, to replace the default text for `reason`.
            Equality ignores it. Records do not store it, since a replay recreates it.
    """

    winners: tuple[int, ...] = attrs.field(converter=_sorted_seats)
    scores: tuple[int, ...] | None = attrs.field(default=None, converter=_scores)
    reason: str
    truncated: bool = False
    sentence: str = attrs.field(default="", eq=False, repr=False)


def _teams(teams: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    try:
        return tuple(sorted(tuple(sorted(team)) for team in teams))
    except TypeError:
        raise OptionError(
            f"teams must be lists of seats, such as [[0, 2], [1, 3]], not {brief(teams)}."
        ) from None


@attrs.frozen(kw_only=True)
class Traits:
    """Facts about a game that cannot be derived from the `Game` protocol.

    A game may declare them in an attribute named `traits`. The defaults are safe for any game.

    Attributes:
        teams: Groups of seats that win and lose together. Each seat must be in exactly one group.
            By default everyone plays alone.
        chance: Whether `CHANCE` may ever act.
        zero_sum: Whether every game has as many winners as losers, or is a draw.
        bot: A bot that plays this game well. The command line uses it as the bot named `auto`.
    """

    teams: tuple[tuple[int, ...], ...] = attrs.field(default=(), converter=_teams)
    chance: bool = True
    zero_sum: bool = False
    bot: Any = None


@runtime_checkable
class Game(Protocol[S, A]):
    """The rules of a game whose states are `S` and whose actions are `A`.

    A game object stores no current position: its methods take a state. States and actions are
    immutable, hashable and picklable, and `str(action)` is an action's notation.
    """

    @property
    def players(self) -> int:
        """The number of seats. Seats count from 0."""

    def initial_state(self) -> S:
        """Return the state before the first action."""

    def to_act(self, state: S, /) -> int | Chance | None:
        """Return the seat to act, `CHANCE` before a roll, or `None` when the game is over."""

    def actions(self, state: S, /) -> Sequence[A]:
        """Return the legal actions, in a fixed order. Empty exactly when the game is over."""

    def apply(self, state: S, action: A, /) -> S:
        """Return the state after an action.

        Raises:
            IllegalActionError: `actions` does not list the action.
        """

    def outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""


@runtime_checkable
class Notation(Protocol[S_contra, A_co]):
    """A game that parses actions from text that people type."""

    def parse_action(self, state: S_contra, text: str, /) -> A_co:
        """Parse `text` as an action, even an illegal one, so that `apply` can say what is wrong.

        Raises:
            NotationError: The text is not an action of this game.
        """


@runtime_checkable
class Storable(Protocol[S]):
    """A game whose states can be stored as JSON."""

    def dump_state(self, state: S, /) -> Any:
        """Return a state as plain JSON data."""

    def load_state(self, data: Any, /) -> S:
        """Return the state for `dump_state` data, without checking that legal play can reach it.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """


@runtime_checkable
class Simultaneous(Protocol[S, A]):
    """A game that can wait for several seats at once. Those seats may act in any order."""

    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return the seats that may act, `(CHANCE,)` before a roll, or `()` if the game is over.

        `to_act` returns the first of them.
        """

    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return one seat's legal actions. Empty if the seat may not act now."""

    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is illegal, or the seat may not act now (code
                `not-your-turn`).
        """


@runtime_checkable
class TextDrawable(Protocol[S_contra]):
    """A game that draws its states as plain text."""

    def render_text(self, state: S_contra, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a state, with a name for each seat if `names` is given."""


@runtime_checkable
class SvgDrawable(Protocol[S_contra]):
    """A game that draws its states as SVG."""

    def render_svg(self, state: S_contra, /, *, names: Sequence[str] | None = None) -> str:
        """Draw a state as an SVG document, with a name for each seat if `names` is given."""


@runtime_checkable
class Encodable(Protocol[S_contra, A]):
    """A game that encodes actions as integer ids and states as numbers, for machine learning."""

    @property
    def action_count(self) -> int:
        """The number of action ids. Chance actions have no id."""

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of an observation."""

    @property
    def score_range(self) -> tuple[int, int] | None:
        """Inclusive lower and upper bounds on a final score, or `None` if there are no bounds."""

    def encode_action(self, action: A, /) -> int:
        """Return the id of a seat's action, from 0 to `action_count - 1`."""

    def decode_action(self, action_id: int, /) -> A:
        """Return the action that has this id."""

    def observe(self, state: S_contra, seat: int, /) -> Sequence[float]:
        """Encode a state as a flat sequence of values from 0 to 1, with `seat`'s data first."""


@runtime_checkable
class Eventful(Protocol[S_contra, A_contra]):
    """A game that reports an action's effects as `Event`s, computed on request, not in `apply`."""

    def events(
        self,
        state: S_contra,
        actor: int | Chance,
        action: A_contra,
        /,
        *,
        viewer: int | None = None,
    ) -> Sequence[Event]:
        """Return the events that `action` causes in `state`, in order.

        They reveal only what `viewer` may know. The viewer is a seat, or `None` for a spectator.
        If the action ends the game, the last event is `game-over`.

        Raises:
            IllegalActionError: The action is illegal, or the actor may not act now.
        """


@runtime_checkable
class Viewable(Protocol[S_contra]):
    """A game that describes states as JSON views, which a client can draw without the rules."""

    def view(self, state: S_contra, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return the part of a state that `viewer` may see, as JSON data.

        The viewer is a seat, or `None` for a spectator. The result has at least the keys
        `waiting_for`, `actions` (the viewer's legal actions, as strings), `scores` and `outcome`.
        """


@runtime_checkable
class ViewDrawable(Protocol):
    """A `Viewable` game that draws its views, and so has a picture for each viewer."""

    def view_as_text(
        self, view: Mapping[str, Any], /, *, names: Sequence[str] | None = None
    ) -> str:
        """Draw a view as plain text."""

    def view_as_svg(
        self,
        view: Mapping[str, Any],
        /,
        *,
        names: Sequence[str] | None = None,
        events: Sequence[Event] = (),
    ) -> str:
        """Draw a view as SVG, highlighting the changes that `events` made.

        Each of the view's legal actions gets an element with a `data-action` attribute.
        """


@runtime_checkable
class Concealed(Protocol[S]):
    """A game with hidden information, such as the cards in another player's hand."""

    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a random state that looks the same to `seat` as `state` does.

        Everything hidden from the seat is resampled, using only `rng` and the seat's knowledge.
        """


@runtime_checkable
class Retractable(Protocol[S_contra, A_contra]):
    """A `Concealed` game that says which plays reveal nothing, so that a seat may undo them."""

    def shows_nothing(self, state: S_contra, seat: int, action: A_contra, viewer: int, /) -> bool:
        """Return `True` if `seat` playing the legal `action` reveals no secret to `viewer`.

        The answer must depend only on what `viewer` knows. `False` is always safe, and
        `check_game` tests that a `True` result is correct.
        """
