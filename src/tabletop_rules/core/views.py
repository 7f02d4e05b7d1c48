"""Events, views and pictures of any game: its own if it has them, and plain ones otherwise."""

import functools
import inspect
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from tabletop_rules._support.json import plain_data
from tabletop_rules._support.validation import whole_number
from tabletop_rules.core.events import Event, literal
from tabletop_rules.core.generic import actions_for, apply_for, waiting_for
from tabletop_rules.core.protocols import (
    CHANCE,
    Concealed,
    Eventful,
    Game,
    Outcome,
    Viewable,
    ViewDrawable,
)
from tabletop_rules.core.turns import Actor, announce, written_actor

# For each protocol, its members and the call that each must take. The first must be there.
_CALLS: dict[type, dict[str, tuple[int, tuple[str, ...]]]] = {
    Eventful: {"events": (3, ("viewer",))},
    Viewable: {"view": (1, ("viewer",))},
    ViewDrawable: {"view_as_svg": (1, ("names", "events")), "view_as_text": (1, ("names",))},
    Concealed: {"redeal": (3, ())},
}
_GIVES_VIEWS: WeakKeyDictionary[type, bool] = WeakKeyDictionary()


def implements(game: object, protocol: type) -> bool:
    """Return whether a game has a protocol. Unlike `isinstance`, this looks past the names.

    A game that is older than a protocol may use a member's name for something else, or pass every
    unknown name on to a game that it wraps.
    """
    if protocol not in _CALLS:
        return isinstance(game, protocol)
    if not _class_implements(type(game), protocol):  # type: ignore[arg-type]
        return False
    own = getattr(game, "__dict__", {})
    if not all(_takes(own[name], *call) for name, call in _CALLS[protocol].items() if name in own):
        return False
    if protocol is ViewDrawable:
        return implements(game, Viewable)
    if protocol is Viewable:
        return implements(game, Concealed) or _gives_views(game)
    return True


def draws_views(game: object, method: str, from_state: str) -> bool:
    """Return whether to draw with a `ViewDrawable` method, or with its twin that takes a state.

    The twin is right if a subclass overrides it alone, unless the state holds secrets.
    """
    if not implements(game, ViewDrawable):
        return False
    for kind in type(game).__mro__:
        if method in vars(kind):
            break
        if from_state in vars(kind):
            return implements(game, Concealed)
    return True


def _gives_views(game: Any) -> bool:
    """Return whether `view` gives a view, and not something else under the same signature."""
    kind = type(game)
    if kind not in _GIVES_VIEWS:
        first = game.view(game.initial_state(), viewer=None)
        _GIVES_VIEWS[kind] = isinstance(first, Mapping) and "waiting_for" in first
    return _GIVES_VIEWS[kind]


@functools.lru_cache(maxsize=256)
def _class_implements(kind: type, protocol: type) -> bool:
    calls = _CALLS[protocol]
    return hasattr(kind, next(iter(calls))) and all(
        _takes(getattr(kind, name), 1 + arguments, keywords)
        for name, (arguments, keywords) in calls.items()
        if hasattr(kind, name)
    )


def _takes(function: Any, arguments: int, keywords: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments), **dict.fromkeys(keywords))
    except (TypeError, ValueError):
        return False
    return True


def checked_viewer(game: Game[Any, Any], viewer: object) -> int | None:
    """Return a viewer, which is a seat or None."""
    return None if viewer is None else whole_number("viewer", viewer, 0, game.players - 1)


def outcome_data(outcome: Outcome) -> dict[str, Any]:
    """Write an outcome's fields as JSON data."""
    fields = ("winners", "scores", "reason", "truncated")
    return dict(plain_data("The outcome", {name: getattr(outcome, name) for name in fields}))


def basic_view(game: Game[Any, Any], state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return the keys that every view has, for a game's `view` to add to.

    They are `viewer`, `waiting_for`, `actions`, `outcome`, and `scores`, which here are the final
    ones or `None`.

    Raises:
        OptionError: The viewer is neither a seat nor `None`.
    """
    viewer, outcome = checked_viewer(game, viewer), game.outcome(state)
    ended = None if outcome is None else outcome_data(outcome)
    return {
        "viewer": viewer,
        "waiting_for": list(map(written_actor, waiting_for(game, state))),
        "actions": [] if viewer is None else list(map(str, actions_for(game, state, viewer))),
        "scores": ended and ended["scores"],
        "outcome": ended,
    }


def game_over_event(outcome: Outcome, **more: Any) -> Event:
    """Return the last event of a game. Its data are the outcome's fields, and any that you add."""
    seats = [f"{{{seat}}}" for seat in range(max(outcome.winners, default=0) + 1)]
    shown = Outcome(winners=outcome.winners, reason=literal(outcome.reason))
    return Event("game-over", None, outcome_data(outcome) | more, sentence=announce(shown, seats))


def view_of(game: Any, state: Any, viewer: int | None = None) -> dict[str, Any]:
    """Return a game's own view, or else the keys that every view has."""
    if implements(game, Viewable):
        return dict(game.view(state, viewer=viewer))
    return basic_view(game, state, viewer)


def events_of(
    game: Any, state: Any, actor: Actor, action: Any, viewer: int | None = None
) -> Sequence[Event]:
    """Return a game's own events for a legal action, or else one for the move and any ending."""
    if implements(game, Eventful):
        return tuple(game.events(state, actor, action, viewer=viewer))
    events = []
    if actor is not CHANCE or not implements(game, Concealed):
        who, seat = ("Chance", None) if actor is CHANCE else ("{seat}", actor)
        sentence = f"{who} plays {literal(str(action))}."
        events.append(Event("played", seat, {"action": str(action)}, sentence=sentence))
    if (outcome := game.outcome(apply_for(game, state, actor, action))) is not None:
        events.append(game_over_event(outcome))
    return tuple(events)
