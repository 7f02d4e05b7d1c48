"""Text and SVG of a table for one viewer: the game's own if it draws views, else plain ones."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.text import printable, seat_names
from tabletop_rules._support.wording import listing
from tabletop_rules.core import generic
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import implements
from tabletop_rules.core.protocols import Concealed, Outcome, SvgDrawable
from tabletop_rules.core.turns import announce
from tabletop_rules.core.views import draws_views
from tabletop_rules.drawing.svg import INK, Picture, text_width

_MARGIN = 12
_GAP = 8
_LEAST_WIDTH = 336
_FONT_SIZE = 14
_LINE_HEIGHT = 20
_BUTTON_SIZE = 44  # Large enough for a finger.


@attrs.frozen(kw_only=True)
class Scene:
    """What there is to draw.

    Attributes:
        game: The rules.
        state: The state, which is never drawn if the game is `Concealed`.
        view: The viewer's view.
        names: A name for each seat, if the table has them.
        ended_by_host: Whether the view has an outcome that the state knows nothing of.
    """

    game: Any
    state: Any
    view: dict[str, Any]
    names: Sequence[str] | None
    ended_by_host: bool


def as_text(scene: Scene) -> str:
    """Draw a scene as plain text."""
    if draws_views(scene.game, "view_as_text", "render_text"):
        return str(scene.game.view_as_text(scene.view, names=scene.names))
    if implements(scene.game, Concealed):
        return "\n".join([*_view_lines(scene), _status(scene)])
    own = generic.render_text(scene.game, scene.state, scene.names)
    return f"{own}\n{_status(scene)}" if scene.ended_by_host else own


def as_svg(scene: Scene, last_move: Sequence[Event]) -> str:
    """Draw a scene as SVG, in which each of the viewer's actions can be clicked."""
    game = scene.game
    if draws_views(game, "view_as_svg", "render_svg"):
        return str(game.view_as_svg(scene.view, names=scene.names, events=last_move))
    page = _Page()
    if implements(game, Concealed):
        page.add_lines(_view_lines(scene))
    elif implements(game, SvgDrawable):
        page.add_image(game.render_svg(scene.state, names=scene.names))
    else:
        page.add_lines(generic.render_text(game, scene.state, scene.names).splitlines())
    told = [event.text(scene.names) for event in last_move if event.kind != "game-over"]
    page.add_lines([*told, _status(scene)])
    page.add_buttons(scene.view["actions"])
    return page.document(_status(scene))


def _status(scene: Scene) -> str:
    names = seat_names(scene.names, scene.game.players)
    if scene.view["outcome"] is not None:
        return announce(Outcome(**scene.view["outcome"]), names)
    waited = ("chance" if seat == "chance" else names[seat] for seat in scene.view["waiting_for"])
    return f"Waiting for {listing(waited, 'and')}."


def _view_lines(scene: Scene) -> list[str]:
    """List a view's entries, except those that the status line and the buttons already show."""
    return [
        printable(f"{key}: {_json.write(value)}")
        for key, value in scene.view.items()
        if key not in ("viewer", "waiting_for", "actions", "outcome") and value is not None
    ]


class _Page:
    """A picture that is filled from the top down, and grows to hold what is added."""

    def __init__(self) -> None:
        self._picture = Picture()
        self._width: float = _LEAST_WIDTH
        self._top: float = _MARGIN

    def add_lines(self, lines: Sequence[str]) -> None:
        for line in lines:
            # A browser would run ordinary spaces together, and so spoil a board made of text.
            shown = re.sub(r"^ | (?= )|(?<= ) ", "\u00a0", printable(line.expandtabs()))
            middle = self._top + _LINE_HEIGHT / 2
            self._picture.text(_MARGIN, middle, shown, _FONT_SIZE, font_family="monospace")
            self._width = max(self._width, text_width(shown, _FONT_SIZE))
            self._top += _LINE_HEIGHT
        self._top += _GAP

    def add_image(self, svg: str) -> None:
        width, height = _size_of(svg)
        self._picture.image(_MARGIN, self._top, width, height, svg)
        self._width = max(self._width, width)
        self._top += height + _GAP

    def add_buttons(self, actions: Sequence[str]) -> None:
        used = 0.0
        for action in actions:
            label = printable(action)
            width = max(_BUTTON_SIZE, text_width(label, _FONT_SIZE) + 2 * _GAP)
            self._width = max(self._width, width)
            if used + width > self._width:
                used, self._top = 0, self._top + _BUTTON_SIZE + _GAP
            left, middle = _MARGIN + used, self._top + _BUTTON_SIZE / 2
            with self._picture.button(label, action=action):
                self._picture.box(left, self._top, width, _BUTTON_SIZE, fill="white", stroke=INK)
                self._picture.text(
                    left + width / 2, middle, label, _FONT_SIZE, text_anchor="middle"
                )
            used += width + _GAP
        if actions:
            self._top += _BUTTON_SIZE + _GAP

    def document(self, title: str) -> str:
        return self._picture.document(self._width + 2 * _MARGIN, self._top - _GAP + _MARGIN, title)


def _size_of(svg: str) -> tuple[float, float]:
    """Return the size in pixels that an SVG document asks for, or else its shape, or a square."""
    root = re.search(r"<svg\b[^>]*", svg)
    given = dict(re.findall(r"""([\w-]+)\s*=\s*["']([^"']*)""", root[0] if root else ""))
    try:
        return float(given["width"].removesuffix("px")), float(given["height"].removesuffix("px"))
    except (KeyError, ValueError):
        pass
    try:
        _, _, width, height = map(float, given["viewBox"].replace(",", " ").split())
        return _LEAST_WIDTH, _LEAST_WIDTH * height / width
    except (KeyError, ValueError, ZeroDivisionError):
        return _LEAST_WIDTH, _LEAST_WIDTH
