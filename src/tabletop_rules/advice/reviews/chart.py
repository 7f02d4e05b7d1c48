"""The plot of a review: each side's prospects after every move."""

import itertools
import math
from collections.abc import Mapping, Sequence

import attrs

from tabletop_rules.advice.reviews.reviewing import Review
from tabletop_rules.drawing.svg import MUTED, PAPER, Picture

USUAL_WIDTH = 720
_MARGIN = 20
_LEFT, _TOP, _BOTTOM = 62, 84, 324
_LEGEND_TOP, _LEGEND_ROW, _LEAST_LEGEND_WIDTH = 386, 22, 200
_GRID = "#dedcd4"
# Each line differs in its dashes too, for those who cannot tell the colors apart.
_PENS = (
    ("#0072b2", "none"),
    ("#d55e00", "7 4"),
    ("#00805c", "1 4"),
    ("#a8478a", "10 4 1 4"),
    ("#7a6400", "14 5"),
)


@attrs.frozen
class _Axes:
    moves: int
    levels: range  # The values that have a grid line, in percent or points.
    is_chance: bool
    right: int

    def x(self, move: int) -> float:
        return round(_LEFT + (self.right - _LEFT) * move / max(self.moves, 1), 1)

    def y(self, level: float) -> float:
        low, high = self.levels[0], self.levels[-1]
        return round(_BOTTOM - (_BOTTOM - _TOP) * (level - low) / (high - low), 1)

    def point(self, move: int, prospect: float) -> tuple[float, float]:
        return self.x(move), self.y(100 * prospect if self.is_chance else prospect)


def chart(
    review: Review,
    sides: Mapping[tuple[int, ...], str],
    notes: Sequence[str],
    marks: int,
    width: int,
) -> str:
    """Draw a line for each side, with a ring on so many of each seat's costliest choices.

    Args:
        review: What is plotted.
        sides: A printable name for the seats of each side.
        notes: Printable sentences to go under the title.
        marks: How many choices of each seat get a ring.
        width: That of the picture, in pixels.
    """
    picture, axes = Picture(), _axes_for(review, right=width - 24)
    title = "Chance of winning" if axes.is_chance else "Expected final score"
    picture.text(_MARGIN, 26, title, 18, font_weight="bold")
    for place, note in enumerate(notes):
        picture.text(_MARGIN, 48 + 17 * place, note, 13, room=width - 2 * _MARGIN, fill=MUTED)
    _draw_axes(picture, axes)

    pens = dict(zip(sides, itertools.cycle(_PENS)))
    for place, (seats, (color, dashes)) in enumerate(pens.items()):
        points = [axes.point(move, each[seats[0]]) for move, each in enumerate(review.prospects)]
        # The first point comes twice, so that a game without moves shows a dot.
        path = "M" + "L".join(f"{x:g} {y:g}" for x, y in [points[0], *points])
        picture.stroke(path, color, stroke_dasharray=dashes, stroke_linejoin="round")
        x, y = _legend_entry(picture, axes, place, sides[seats])
        picture.stroke(f"M{x:g} {y:g}h32", color, stroke_dasharray=dashes)
    for seats, (color, _) in pens.items():
        for choice in (each for seat in seats for each in review.costliest(seat, marks)):
            prospect = review.prospects[choice.move][choice.seat]
            _ring(picture, *axes.point(choice.move, prospect), color)
    x, y = _legend_entry(picture, axes, len(sides), "A costly choice")
    _ring(picture, x + 16, y, MUTED)
    return picture.document(width, y + _MARGIN + 4, f"{title}: {', '.join(sides.values())}")


def _axes_for(review: Review, right: int) -> _Axes:
    moves = len(review.prospects) - 1
    if review.unit == "chance":
        return _Axes(moves, range(0, 101, 25), is_chance=True, right=right)
    scores = [each[0] for each in review.prospects]
    step = round_step(max(scores) - min(scores), most=5)
    low, high = math.floor(min(scores) / step), math.floor(max(scores) / step) + 1
    return _Axes(moves, range(low * step, high * step + 1, step), is_chance=False, right=right)


def round_step(span: float, most: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20 and so on that covers a span in so many steps."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


def _draw_axes(picture: Picture, axes: _Axes) -> None:
    for level in axes.levels:
        y, label = axes.y(level), f"{level}%" if axes.is_chance else str(level)
        picture.stroke(f"M{_LEFT} {y:g}H{axes.right}", _GRID, 1)
        picture.text(_LEFT - 10, y, label, 12, fill=MUTED, text_anchor="end")
    for move in range(0, axes.moves + 1, round_step(axes.moves, most=axes.right // 65)):
        picture.stroke(f"M{axes.x(move):g} {_BOTTOM}v5", MUTED, 1)
        picture.text(axes.x(move), _BOTTOM + 16, str(move), 12, fill=MUTED, text_anchor="middle")
    picture.text(
        (_LEFT + axes.right) / 2, _BOTTOM + 36, "Move", 12, fill=MUTED, text_anchor="middle"
    )


def _legend_entry(picture: Picture, axes: _Axes, place: int, label: str) -> tuple[float, float]:
    """Write a label, and return where its sample starts."""
    columns = max(1, (axes.right - _LEFT) // _LEAST_LEGEND_WIDTH)
    row, column = divmod(place, columns)
    width = (axes.right - _LEFT) // columns
    x, y = _LEFT + column * width, _LEGEND_TOP + row * _LEGEND_ROW
    picture.text(x + 40, y, label, 13, room=width - 48)
    return x, y


def _ring(picture: Picture, x: float, y: float, color: str) -> None:
    picture.shape("circle", cx=x, cy=y, r=4.5, fill=PAPER, stroke=color, stroke_width=2)
