"""`Page`, on which a game is drawn from top to bottom, and status text shared by all games."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_rules._support.text import printable
from tabletop_rules._support.wording import listing
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.core.views import outcome_sentence
from tabletop_rules.drawing.svg import INK, Picture, text_width

View = Mapping[str, Any]

MARGIN = 8
GAP = 6
BUTTON_HEIGHT = 42
WHITE = "#ffffff"
COLOR_NAMES = {"R": "red", "Y": "yellow", "G": "green", "B": "blue"}
_BETWEEN_CLAUSES = re.compile(r"(?<=[.:,]) ")
_PHONE_WIDTH = 360
_SMALLEST_TEXT_ON_A_PHONE = 11


class Shades(NamedTuple):
    """A color's dark shade for lines and text, and its light shade for backgrounds."""

    ink: str
    fill: str


_SHADES = {
    "W": Shades(INK, WHITE),
    "K": Shades(INK, "#c9ccd4"),
    "R": Shades("#a8261c", "#fbd3cd"),
    "Y": Shades("#7a5c00", "#fdeea3"),
    "G": Shades("#1a6334", "#c9ebcf"),
    "B": Shades("#1c4c9e", "#cddff9"),
}
_NEUTRAL = Shades("#4a3f68", "#ebe7f4")


def shades(color: str | None) -> Shades:
    """Return the shades for a color letter such as `"R"`, or neutral shades for any other value."""
    return _SHADES.get(color or "", _NEUTRAL)


class Page(Picture):
    """A fixed-width picture that is filled from the top. `y` is where the next content goes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.right = width - MARGIN
        self.y: float = MARGIN
        # A phone scales the page to fit its screen, so wider pages need larger text.
        self.text_size = math.ceil(_SMALLEST_TEXT_ON_A_PHONE * width / _PHONE_WIDTH)
        self.line_height = self.text_size + 8

    def paragraph(self, text: str, *, least_lines: int = 1, **style: Any) -> None:
        """Write text across the page, wrapped between clauses, or between words if need be."""
        room = self.right - MARGIN
        pieces: list[str] = []
        for clause in _BETWEEN_CLAUSES.split(printable(text)):
            pieces += [clause] if text_width(clause, self.text_size) <= room else clause.split(" ")
        lines = pieces[:1]
        for piece in pieces[1:]:
            if text_width(f"{lines[-1]} {piece}", self.text_size) <= room:
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
        for place, line in enumerate(lines):
            middle = self.y + (place + 0.5) * self.line_height
            self.text(MARGIN, middle, line, self.text_size, room=room, **style)
        self.y += max(len(lines), least_lines) * self.line_height

    def points(self, middle: float, points: int) -> None:
        """Write a number in the score column, at the right edge."""
        self.text(self.right, middle, str(points), self.text_size, text_anchor="end")

    def action_button(self, x: float, y: float, width: float, label: str, action: str) -> None:
        """Draw a labelled button that plays an action."""
        label = printable(label)
        with self.button(label, action=action):
            self.box(x, y, width, BUTTON_HEIGHT, fill=WHITE, stroke=INK, stroke_width=2.5)
            self.text(
                x + width / 2,
                y + BUTTON_HEIGHT / 2,
                label,
                self.text_size,
                room=width - 8,
                text_anchor="middle",
            )

    def action_buttons(
        self, actions: Iterable[str], labels: Mapping[str, str] | None = None
    ) -> None:
        """Draw a button for each action, on as many lines as they need."""
        x: float = MARGIN
        for action in actions:
            label = (labels or {}).get(action, action)
            snug = max(text_width(label, self.text_size) + 24, BUTTON_HEIGHT)
            width = min(snug, self.right - MARGIN)
            if x + width > self.right:
                x, self.y = MARGIN, self.y + BUTTON_HEIGHT + GAP
            self.action_button(x, self.y, width, label, action)
            x += width + GAP
        if x > MARGIN:
            self.y += BUTTON_HEIGHT + GAP

    def last_move_ring(self, x: float, y: float, width: float, height: float) -> None:
        """Draw a dotted ring around a box, to highlight it as part of the last move."""
        with self.group(**{"class": "last-move"}, pointer_events="none"):
            ring = (x - 1, y - 1, width + 2, height + 2)
            self.box(*ring, fill="none", stroke="#ffb300", stroke_width=4)
            self.box(*ring, fill="none", stroke=INK, stroke_width=2.5, stroke_dasharray="3 3")

    def finished(self, title: str, description: str = "") -> str:
        """Return the SVG document, with its height fitted to the content."""
        return self.document(self.width, self.y + MARGIN, title, description)


def plain_status(view: View, names: Sequence[str]) -> str:
    """Return a sentence that says whose turn it is, or how the game ended."""
    if view["outcome"] is not None:
        return outcome_sentence(Outcome(**view["outcome"]), names)
    actors = ("chance" if each == "chance" else names[each] for each in view["waiting_for"])
    return f"Waiting for {listing(actors, 'and')}."
