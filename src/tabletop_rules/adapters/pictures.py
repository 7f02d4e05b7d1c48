"""A state as an environment may draw it, with nothing that is hidden from its viewer."""

from typing import Any

from tabletop_rules.core.generic import implements, render_text
from tabletop_rules.core.protocols import Concealed, TextDrawable, ViewDrawable
from tabletop_rules.core.views import as_text, view_of


def text_for(game: Any, state: Any, viewer: int | None) -> str:
    """Draw a state as text, for a seat or with `None` for a spectator."""
    if implements(game, Concealed):
        if implements(game, ViewDrawable):
            return str(game.view_as_text(view_of(game, state, viewer)))
        if not implements(game, TextDrawable):
            # The usual fallback is the state itself, hands and all.
            return as_text(view_of(game, state, viewer))
    return render_text(game, state)


def svg_for(game: Any, state: Any, viewer: int | None) -> str:
    """Draw a state of an `SvgDrawable` game, for a seat or with `None` for a spectator."""
    if implements(game, Concealed) and implements(game, ViewDrawable):
        return str(game.view_as_svg(view_of(game, state, viewer)))
    return str(game.render_svg(state))
