"""What a viewer learns of a game with hidden parts, in a form that can be compared."""

import json
from typing import Any

from tabletop_rules.core.protocols import Viewable
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import events_of, implements, view_of


def sight(game: Any, state: Any, viewer: int | None) -> dict[str, Any]:
    """Return all that a seat, or with `None` a spectator, sees of a state."""
    view = view_of(game, state, viewer)
    # The plain view has no hand in it, so there the observation is all that shows one.
    if viewer is not None and not implements(game, Viewable) and hasattr(game, "observe"):
        view["observation"] = [float(value) for value in game.observe(state, viewer)]
    return view


def news(game: Any, state: Any, actor: Actor, action: Any, viewer: int | None) -> list[str]:
    """Return the events that a viewer is told of an action, each as text."""
    return [as_text(event.as_dict()) for event in events_of(game, state, actor, action, viewer)]


def as_text(data: Any) -> str:
    """Write JSON data on one line, so that equal data give equal texts."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
