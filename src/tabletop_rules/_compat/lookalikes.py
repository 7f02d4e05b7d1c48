"""For games from 0.1.0, which may have members that only look like those of a later protocol.

Such a game may use a member's name for something else, or pass every unknown name on to a game that
it wraps. So the protocols of 0.2.0 are told by what their members take, and not by name alone.
"""

import functools
import inspect
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

# For each protocol, its members with the arguments and keywords of a call. The first must be there.
CALLS: dict[str, dict[str, tuple[int, tuple[str, ...]]]] = {
    "Eventful": {"events": (3, ("viewer",))},
    "Viewable": {"view": (1, ("viewer",))},
    "ViewDrawable": {"view_as_svg": (1, ("names", "events")), "view_as_text": (1, ("names",))},
    "Concealed": {"redeal": (3, ())},
}
_GIVES_VIEWS: WeakKeyDictionary[type, bool] = WeakKeyDictionary()


def takes_the_calls(game: object, protocol: str) -> bool:
    """Return whether a game's class has a protocol's members, and no attribute hides them."""
    kind: Any = type(game)
    if not _class_takes_the_calls(kind, protocol):
        return False
    own = getattr(game, "__dict__", None)
    return not own or all(takes(own[n], *call) for n, call in CALLS[protocol].items() if n in own)


@functools.lru_cache(maxsize=256)
def _class_takes_the_calls(kind: type, protocol: str) -> bool:
    calls = CALLS[protocol]
    return hasattr(kind, next(iter(calls))) and all(
        takes(getattr(kind, name), 1 + arguments, keywords)
        for name, (arguments, keywords) in calls.items()
        if hasattr(kind, name)
    )


def takes(function: Any, arguments: int, keywords: Sequence[str] = ()) -> bool:
    """Return whether a value can be called with so many arguments, and with some keywords."""
    try:
        inspect.signature(function).bind(*range(arguments), **dict.fromkeys(keywords))
    except (TypeError, ValueError):
        return False
    return True


def gives_views(game: Any) -> bool:
    """Return whether `view` gives a view, and not something else under the same signature."""
    kind = type(game)
    if kind not in _GIVES_VIEWS:
        first = game.view(game.initial_state(), viewer=None)
        _GIVES_VIEWS[kind] = isinstance(first, Mapping) and "waiting_for" in first
    return _GIVES_VIEWS[kind]


def overrides_alone(game: object, method: str, twin: str) -> bool:
    """Return whether a subclass overrides a method, such as `render_text`, but not its twin."""
    nearest = (vars(kind) for kind in type(game).__mro__ if {method, twin} & vars(kind).keys())
    return twin not in next(nearest, {twin})
