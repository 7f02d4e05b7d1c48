"""Renders a table as text or SVG, with a generic fallback for games that are not `ViewDrawable`."""

import math
import re
from collections.abc import Sequence
from typing import Any

import attrs

from tabletop_rules._support import json as _json
from tabletop_rules._support.text import printable, seat_names
from tabletop_rules.core import generic
from tabletop_rules.core.events import Event
from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import SvgDrawable, ViewDrawable
from tabletop_rules.drawing.page import GAP, MARGIN, Page, plain_status
from tabletop_rules.drawing.svg import text_width

_MIN_WIDTH = 336
_FONT_SIZE = 14
_LINE_HEIGHT = 20
_TABLE_KEYS = ("ticket", "cursor", "can_undo")
_NOT_THE_GAMES_OWN = ("viewer", "waiting_for", "actions", "prompt", "outcome", *_TABLE_KEYS)


@attrs.frozen(kw_only=True)
class Scene:
    """The data needed to draw a table for one viewer.

    Attributes:
        game: The rules.
        state: The state, which is never drawn if the game is `Concealed`.
        view: The viewer's view.
        names: A name for each seat, if the table has them.
        ended_by_host: Whether `Table.resign` or `Table.end` ended the game. If so, `view` has the
            outcome but `state` does not.
    """

    game: Any
    state: Any
    view: dict[str, Any]
    names: Sequence[str] | None
    ended_by_host: bool


def as_text(scene: Scene) -> str:
    """Draw a scene as plain text."""
    if isinstance(scene.game, ViewDrawable):
        return str(scene.game.view_as_text(scene.view, names=scene.names))
    if has_secrets(scene.game):
        return "\n".join([*_view_lines(scene), _status(scene)])
    own = generic.render_text(scene.game, scene.state, scene.names)
    return f"{own}\n{_status(scene)}" if scene.ended_by_host else own


def as_svg(scene: Scene, last_move: Sequence[Event]) -> str:
    """Draw a scene as SVG, in which each of the viewer's actions can be clicked."""
    game = scene.game
    if isinstance(game, ViewDrawable):
        return str(game.view_as_svg(scene.view, names=scene.names, events=last_move))
    image, lines = None, []
    if has_secrets(game):
        lines = _view_lines(scene)
    elif isinstance(game, SvgDrawable):
        image = game.render_svg(scene.state, names=scene.names)
    else:
        lines = generic.render_text(game, scene.state, scene.names).splitlines()
    lines = [*map(_with_spaces_kept, lines)]
    width, height = _size_of(image) if image else (0, 0)
    widest = max([width, _MIN_WIDTH, *(text_width(line, _FONT_SIZE) for line in lines)])
    page = Page(math.ceil(widest) + 2 * MARGIN)
    if image:
        page.image(MARGIN, page.y, width, height, image)
    for line in lines:
        page.text(MARGIN, page.y + _LINE_HEIGHT / 2, line, _FONT_SIZE, font_family="monospace")
        page.y += _LINE_HEIGHT
    page.y += height + GAP
    sentences = [event.text(scene.names) for event in last_move if event.kind != "game-over"]
    for sentence in [*sentences, _status(scene)]:
        page.paragraph(sentence)
    page.y += GAP
    page.action_buttons(scene.view["actions"])
    return page.finished(_status(scene), " ".join(map(printable, as_text(scene).splitlines())))


def _status(scene: Scene) -> str:
    return plain_status(scene.view, seat_names(scene.names, scene.game.players))


def _with_spaces_kept(line: str) -> str:
    """Use non-breaking spaces where a browser would collapse spaces and misalign a text board."""
    return re.sub(r"^ | (?= )|(?<= ) ", "\u00a0", printable(line.expandtabs()))


def _view_lines(scene: Scene) -> list[str]:
    """List the entries that the game itself has added to a view."""
    return [
        printable(f"{key}: {_json.write(value)}")
        for key, value in scene.view.items()
        if key not in _NOT_THE_GAMES_OWN and value is not None
    ]


def _size_of(svg: str) -> tuple[float, float]:
    """Return an SVG document's width and height in pixels.

    If it gives no size, use `_MIN_WIDTH` and the aspect ratio of its `viewBox`, or else a square.
    """
    root = re.search(r"<svg\b[^>]*", svg)
    given = dict(re.findall(r"""([\w-]+)\s*=\s*["']([^"']*)""", root[0] if root else ""))
    try:
        return float(given["width"].removesuffix("px")), float(given["height"].removesuffix("px"))
    except (KeyError, ValueError):
        pass
    try:
        _, _, width, height = map(float, given["viewBox"].replace(",", " ").split())
        return _MIN_WIDTH, _MIN_WIDTH * height / width
    except (KeyError, ValueError, ZeroDivisionError):
        return _MIN_WIDTH, _MIN_WIDTH
