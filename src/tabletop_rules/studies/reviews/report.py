"""The result of a review, and its display as text or as an SVG plot."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, final

import attrs

from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import whole_number
from tabletop_rules._support.wording import counted, listing
from tabletop_rules.core.generic import has_secrets
from tabletop_rules.core.protocols import CHANCE, Outcome
from tabletop_rules.core.views import outcome_sentence
from tabletop_rules.drawing.svg import MUTED, PAPER, Picture
from tabletop_rules.players.ranking import percentage
from tabletop_rules.studies.display import GRID, as_html, round_step
from tabletop_rules.studies.reviews.play import Replayed

USUAL_WIDTH = 720
_MARGIN = 20
_LEFT, _TOP, _BOTTOM = 62, 84, 324
_LEGEND_TOP, _LEGEND_ROW, _LEAST_LEGEND_WIDTH = 386, 22, 200
# The color and dash pattern of each line. The dashes are for color-blind readers.
_LINE_STYLES = (
    ("#0072b2", "none"),
    ("#d55e00", "7 4"),
    ("#00805c", "1 4"),
    ("#a8478a", "10 4 1 4"),
    ("#7a6400", "14 5"),
)


@final
@attrs.frozen(kw_only=True)
class ReviewedChoice:
    """One choice of a player who had several options.

    Attributes:
        move: The move's number in the record, from 1, rolls included.
        seat: The seat that chose.
        action: The action that was chosen.
        best: The advisor's best option. It equals `action` if `cost` is 0.
        cost: How much worse `action` is than `best`, in the review's `unit`.
        reason: A short explanation of `best`, or `""` if the advisor has none.
        turn: The number of the turn, from 1.
        phase: The phase of the turn, or `None` if the game's view has no phase.
    """

    move: int
    seat: int
    action: Any
    best: Any
    cost: float
    reason: str
    turn: int = 0
    phase: str | None = None


@final
@attrs.frozen(kw_only=True)
class Review:
    """The result of [`review`][tabletop_rules.bots.review].

    Attributes:
        advisor: The name of the bot that rated the choices: `"perfect"`, an expert's name,
            `"QwixxBot"`, `"QuixoBot"`, or `"a search"`.
        unit: The unit of costs and prospects. It is `"points"` in solitaire, and otherwise
            `"chance"`: the chance of winning from 0 to 1, with ties split.
        choices: Every choice, in order. Moves with only one legal option are left out.
        prospects: `prospects[n][seat]` is a seat's chance of winning after `n` moves, or in
            solitaire its expected final score. Partners have their team's chance.
        outcome: How the game ended, or `None` if it is unfinished. If the host ended the game
            early, as on a resignation, the last `prospects` still assume that play goes on.
        margin: The typical sampling error of `prospects` at 95% confidence, if the advisor was
            `"a search"`. Otherwise `None`.
        names: Each seat's name, from the record.
        teams: The groups of seats that win together.
    """

    advisor: str
    unit: Literal["points", "chance"]
    choices: tuple[ReviewedChoice, ...] = attrs.field(repr=False)
    prospects: tuple[tuple[float, ...], ...] = attrs.field(repr=False)
    outcome: Outcome | None
    margin: float | None = None
    names: tuple[str, ...] = attrs.field(default=(), repr=False)
    teams: tuple[tuple[int, ...], ...] = attrs.field(default=(), repr=False)

    def costliest(self, seat: int, count: int = 3) -> list[ReviewedChoice]:
        """Return up to `count` of a seat's choices with a cost above 0, the costliest first.

        Raises:
            OptionError: There is no such seat, or `count` is negative.
        """
        seat = whole_number("seat", seat, 0, len(self.prospects[0]) - 1)
        costly = [choice for choice in self.choices if choice.seat == seat and choice.cost]
        return sorted(costly, key=lambda choice: -choice.cost)[: whole_number("count", count, 0)]

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat dict for each choice, for `pandas.DataFrame` or `csv.DictWriter`.

        The keys are the fields of `ReviewedChoice`, with actions as text, and also the seat's
        `name` and its `prospect` after the choice.
        """
        return list(map(self._row, self.choices))

    def _row(self, choice: ReviewedChoice) -> dict[str, Any]:
        return attrs.asdict(choice, recurse=False) | {
            "action": str(choice.action),
            "best": str(choice.best),
            "name": self.names[choice.seat],
            "prospect": float(self.prospects[choice.move][choice.seat]),
        }

    def _repr_html_(self) -> str:
        costliest = (each for seat in range(len(self.names)) for each in self.costliest(seat))
        return as_html(plot(self, top=3), list(map(self._row, costliest)))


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
    """Return an SVG chart with a line for each team's prospects, and rings on costly choices.

    Args:
        review: The review to plot.
        sides: Maps each team's seats to its name. The names must be printable.
        notes: Printable sentences to go under the title.
        marks: How many of each seat's costliest choices get a ring.
        width: The picture's width in pixels.
    """
    picture, axes = Picture(), _axes_for(review, right=width - 24)
    title = "Chance of winning" if axes.is_chance else "Expected final score"
    picture.text(_MARGIN, 26, title, 18, font_weight="bold")
    for place, note in enumerate(notes):
        picture.text(_MARGIN, 48 + 17 * place, note, 13, room=width - 2 * _MARGIN, fill=MUTED)
    _draw_axes(picture, axes)

    pens = dict(zip(sides, itertools.cycle(_LINE_STYLES)))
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


def _draw_axes(picture: Picture, axes: _Axes) -> None:
    for level in axes.levels:
        y, label = axes.y(level), f"{level}%" if axes.is_chance else str(level)
        picture.stroke(f"M{_LEFT} {y:g}H{axes.right}", GRID, 1)
        picture.text(_LEFT - 10, y, label, 12, fill=MUTED, text_anchor="end")
    for move in range(0, axes.moves + 1, round_step(axes.moves, most=axes.right // 65)):
        picture.stroke(f"M{axes.x(move):g} {_BOTTOM}v5", MUTED, 1)
        picture.text(axes.x(move), _BOTTOM + 16, str(move), 12, fill=MUTED, text_anchor="middle")
    picture.text(
        (_LEFT + axes.right) / 2, _BOTTOM + 36, "Move", 12, fill=MUTED, text_anchor="middle"
    )


def _legend_entry(picture: Picture, axes: _Axes, place: int, label: str) -> tuple[float, float]:
    """Draw a legend label, and return the point where its line sample or ring should go."""
    columns = max(1, (axes.right - _LEFT) // _LEAST_LEGEND_WIDTH)
    row, column = divmod(place, columns)
    width = (axes.right - _LEFT) // columns
    x, y = _LEFT + column * width, _LEGEND_TOP + row * _LEGEND_ROW
    picture.text(x + 40, y, label, 13, room=width - 48)
    return x, y


def _ring(picture: Picture, x: float, y: float, color: str) -> None:
    picture.shape("circle", cx=x, cy=y, r=4.5, fill=PAPER, stroke=color, stroke_width=2)


def report(found: Review, played: Replayed, top: int) -> Iterator[tuple[str, str]]:
    """Yield the review as `(text, Rich style)` pairs, with each seat's `top` costliest choices."""
    names = found.names
    unit = "points of the final score" if found.unit == "points" else "chance of winning"
    yield f"{played.name}: {counted(len(played.moves), 'move')}. {_result(found)}", ""
    yield f"{_advisor_note(found)} Costs are in {unit}.", ""
    for seat, name in enumerate(names):
        costs = [choice.cost for choice in found.choices if choice.seat == seat]
        free = "cost nothing" if found.margin is None else "had no clear cost"
        yield f"{name}: {costs.count(0)} of {counted(len(costs), 'choice')} {free}.", "bold"
        for choice in found.costliest(seat, top):
            better = f"{choice.best}: {choice.reason}" if choice.reason else choice.best
            cost = _amount(found, choice.cost)
            yield (
                f"  {_when(choice, played)}: {choice.action} cost {cost}. Better was {better}.",
                "",
            )
    # After a game has been played to its end, the final chances would only repeat the result.
    if played.game.outcome(played.states[-1]) is None:
        last = zip(names, found.prospects[-1], strict=True)
        label = "Expected score" if found.unit == "points" else "Chances"
        yield f"{label} from here: {', '.join(f'{n} {_amount(found, p)}' for n, p in last)}.", ""


def plot(found: Review, top: int, width: int = USUAL_WIDTH) -> str:
    """Return an SVG plot of the prospects, marking each seat's `top` costliest choices."""
    sides = {team: listing((found.names[seat] for seat in team), "and") for team in found.teams}
    note = [_advisor_note(found)] if width >= USUAL_WIDTH else []  # Illegible if narrower.
    return chart(found, sides, [_result(found), *note], top, width)


def _result(found: Review) -> str:
    if found.outcome is None:
        return "The game is unfinished."
    return outcome_sentence(found.outcome, found.names)


def _advisor_note(found: Review) -> str:
    if found.advisor == "perfect":
        return "Judged by the perfect solution."
    if found.margin is not None:
        margin = _amount(found, found.margin)
        return f"A rough estimate, from random play: its figures may be off by {margin}."
    return f"Estimated by {printable(found.advisor)}."


def _amount(found: Review, amount: float) -> str:
    return f"{amount:.2f} points" if found.unit == "points" else percentage(amount)


def _when(choice: ReviewedChoice, played: Replayed) -> str:
    """Say when a choice was made: the turn, phase and last roll help a player to recall it."""
    rolls = [action for actor, action in played.moves[: choice.move] if actor is CHANCE]
    phase = f", {choice.phase} phase" if choice.phase else ""
    roll = f", after {rolls[-1]}" if rolls and not has_secrets(played.game) else ""
    return f"Turn {choice.turn}{phase} (move {choice.move}){roll}"
