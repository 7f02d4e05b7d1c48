"""The protocol that every game implements, and the optional ones beside it."""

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
    """The one member, which is also `tabletop_rules.CHANCE`."""

    def __repr__(self) -> str:
        return "CHANCE"

    def __str__(self) -> str:
        return self.value


CHANCE: Final = Chance.CHANCE
"""The actor when dice are to be rolled. All its actions are equally likely."""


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
        sentence: Says why the game ended, where the usual words for the reason would be wrong.
            It plays no part in equality, and a record leaves it to the replay.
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
    """What tools cannot learn about a game from its six members.

    A game may have one as its attribute `traits`. The defaults are safe for any game.

    Attributes:
        teams: The seats that win and lose together, each seat in one team. By default everyone
            plays alone.
        chance: Whether `CHANCE` may ever act.
        zero_sum: Whether every game has as many winners as losers, or is a draw.
        bot: A bot that plays this game well, for the command line's `auto`.
    """

    teams: tuple[tuple[int, ...], ...] = attrs.field(default=(), converter=_teams)
    chance: bool = True
    zero_sum: bool = False
    bot: Any = None


@runtime_checkable
class Game(Protocol[S, A]):
    """The rules of a game whose states are `S` and whose actions are `A`.

    A game holds no position. States and actions are immutable, hashable and picklable, and
    `str(action)` is an action's notation.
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
    """A game that reads actions as people type them."""

    def parse_action(self, state: S_contra, text: str, /) -> A_co:
        """Return the action that a text names, legal or not, so that `apply` can explain it.

        Raises:
            NotationError: The text is not an action of this game.
        """


@runtime_checkable
class Storable(Protocol[S]):
    """A game whose states can be stored as JSON."""

    def dump_state(self, state: S, /) -> Any:
        """Return a state as plain JSON data."""

    def load_state(self, data: Any, /) -> S:
        """Return the state that was stored. Whether play can reach it is not checked.

        Raises:
            InvalidStateError: The data is malformed, out of range or contradicts itself.
        """


@runtime_checkable
class Simultaneous(Protocol[S, A]):
    """A game in which several seats may be waited for at once, and answer in any order."""

    def waiting_for(self, state: S, /) -> tuple[int | Chance, ...]:
        """Return the seats waited for, `(CHANCE,)`, or `()` at the end. `to_act` is the first."""

    def actions_for(self, state: S, seat: int | Chance, /) -> Sequence[A]:
        """Return one seat's legal actions. Empty for a seat that is not waited for."""

    def apply_for(self, state: S, seat: int | Chance, action: A, /) -> S:
        """Return the state after one seat's action.

        Raises:
            IllegalActionError: The action is illegal, or the seat is not waited for
                (`not-your-turn`).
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
    """A game that numbers its actions and describes its states as numbers, for learning."""

    @property
    def action_count(self) -> int:
        """The number of action ids. Rolls have none."""

    @property
    def observation_shape(self) -> tuple[int, ...]:
        """The shape of an observation."""

    @property
    def score_range(self) -> tuple[int, int] | None:
        """Bounds on a final score, both inclusive, or `None` if there are none."""

    def encode_action(self, action: A, /) -> int:
        """Return the id of a seat's action, from 0 to `action_count - 1`."""

    def decode_action(self, action_id: int, /) -> A:
        """Return the action that has this id."""

    def observe(self, state: S_contra, seat: int, /) -> Sequence[float]:
        """Describe a state as flat values from 0 to 1, with the given seat first."""


@runtime_checkable
class Eventful(Protocol[S_contra, A_contra]):
    """A game that tells what an action causes. It works that out on request, not in `apply`."""

    def events(
        self,
        state: S_contra,
        actor: int | Chance,
        action: A_contra,
        /,
        *,
        viewer: int | None = None,
    ) -> Sequence[Event]:
        """Return what an action in this state causes, in order, as far as the viewer may know.

        The viewer is a seat, or `None` for a spectator. If the action ends the game, the last
        event is `game-over`.

        Raises:
            IllegalActionError: The action is illegal, or the actor is not waited for.
        """


@runtime_checkable
class Viewable(Protocol[S_contra]):
    """A game that describes its states, so that a client can draw them knowing no rules."""

    def view(self, state: S_contra, /, *, viewer: int | None = None) -> dict[str, Any]:
        """Return what a seat, or with `None` a spectator, sees of a state, as JSON data.

        It has at least `waiting_for`, `actions` (the viewer's legal ones, as text), `scores` and
        `outcome`.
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
        """Draw a view as SVG, with `data-action` on each of its actions, marking the events."""


@runtime_checkable
class Concealed(Protocol[S]):
    """A game in which a seat does not see everything."""

    def redeal(self, state: S, seat: int, rng: random.Random, /) -> S:
        """Return a state that this seat cannot tell from the real one.

        All that the seat cannot know is drawn anew, from `rng` and from what it does know.
        """


@runtime_checkable
class Retractable(Protocol[S_contra, A_contra]):
    """A `Concealed` game that says which plays reveal nothing, so that a seat may undo them."""

    def shows_nothing(self, state: S_contra, seat: int, action: A_contra, viewer: int, /) -> bool:
        """Return whether `viewer` learns nothing hidden when `seat` plays a legal action.

        The answer must depend only on what `viewer` knows. `False` is always safe, and
        `check_game` tests each `True`.
        """
