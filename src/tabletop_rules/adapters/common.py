"""Helpers for all adapters: render settings, and drawing a state without leaking hidden cards."""

import json
from collections.abc import Mapping
from typing import Any

from tabletop_rules.core.generic import has_secrets, render_text
from tabletop_rules.core.protocols import TextDrawable, ViewDrawable
from tabletop_rules.core.views import json_line, view_of

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 1
GYMNASIUM_METADATA = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}


def is_plain_data(game: object, options: Mapping[str, Any] | None) -> bool:
    """Return whether `game` is a name and `options` can be serialized as JSON."""
    try:
        json.dumps(dict(options or {}), sort_keys=True)
    except (TypeError, ValueError):
        return False
    return isinstance(game, str)


def text_for(game: Any, state: Any, viewer: int | None) -> str:
    """Draw a state as text, as the seat `viewer` sees it. `None` means a spectator."""
    if has_secrets(game):
        if isinstance(game, ViewDrawable):
            return str(game.view_as_text(view_of(game, state, viewer)))
        if not isinstance(game, TextDrawable):
            # `render_text` would fall back to printing the state, which reveals every hand.
            return json_line(view_of(game, state, viewer))
    return render_text(game, state)


def svg_for(game: Any, state: Any, viewer: int | None) -> str:
    """Draw a state as SVG, as the seat `viewer` sees it. `None` means a spectator."""
    if has_secrets(game) and isinstance(game, ViewDrawable):
        return str(game.view_as_svg(view_of(game, state, viewer)))
    return str(game.render_svg(state))
