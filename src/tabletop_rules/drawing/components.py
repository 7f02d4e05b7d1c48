"""Draws tokens, cards and dice. They differ in shape or letter, never in color alone."""

import itertools
import string
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from tabletop_rules._support.text import printable
from tabletop_rules.drawing.page import BUTTON_HEIGHT, GAP, MARGIN, WHITE, Page, View, shades
from tabletop_rules.drawing.svg import INK, MUTED, PAPER, text_width

_HEXAGON = ((0, -1.14), (0.98, -0.57), (0.98, 0.57), (0, 1.14), (-0.98, 0.57), (-0.98, -0.57))
# For each seat: whether its token is round, and whether it is dark.
_TOKEN_STYLES = ((True, True), (False, False), (False, True), (True, False))


def draw_token(page: Page, seat: int, x: float, y: float, radius: float) -> None:
    """Draw a seat's token, centered on a point."""
    is_round, is_dark = _TOKEN_STYLES[seat % len(_TOKEN_STYLES)]
    fill, edge, edge_width = (INK, WHITE, 1) if is_dark else (WHITE, INK, 2)
    look = {"class": f"token seat-{seat}", "fill": fill, "stroke": edge, "stroke_width": edge_width}
    if is_round:
        page.shape("circle", cx=x, cy=y, r=radius, **look)
    else:
        corners = (f"{x + radius * dx:g},{y + radius * dy:g}" for dx, dy in _HEXAGON)
        page.shape("polygon", points=" ".join(corners), **look)


def ink_on_token(seat: int) -> str:
    """Return a text color that contrasts with a seat's token."""
    _, is_dark = _TOKEN_STYLES[seat % len(_TOKEN_STYLES)]
    return WHITE if is_dark else INK


def token_letter(seat: int) -> str:
    """Return the letter that stands for a seat's tokens."""
    return string.ascii_uppercase[seat % 26]


def draw_labelled_token(
    page: Page, seat: int, label: str, x: float, y: float, radius: float
) -> None:
    """Draw a seat's token, with any label on it."""
    draw_token(page, seat, x, y, radius)
    # Token styles repeat after four seats, so later seats also get a letter.
    if text := (token_letter(seat) if seat >= len(_TOKEN_STYLES) else "") + label:
        style = {"fill": ink_on_token(seat), "font_weight": "bold", "text_anchor": "middle"}
        page.text(x, y, text, round(1.2 * radius), room=1.8 * radius, **style)


_LIGHT_TOKENS = {"W": WHITE, "Y": "#f2c500"}
_CORNERS = {
    "square": ((-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)),
    "triangle": ((0, -1.2), (1.15, 0.8), (-1.15, 0.8)),
    "diamond": ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
}


def draw_shaped_token(
    page: Page, token: View, color: str, label: str, x: float, y: float, radius: float
) -> None:
    """Draw a token with the `shape`, `size` and `hollow` of `token`. `color` is a letter."""
    fill, ink = (
        (_LIGHT_TOKENS[color], INK) if color in _LIGHT_TOKENS else (shades(color).ink, WHITE)
    )
    radius *= 0.62 if token["size"] == "small" else 1
    look = {"fill": fill, "stroke": INK, "stroke_width": 1.5}
    if corners := _CORNERS.get(token["shape"]):
        points = (f"{x + radius * dx:.1f},{y + radius * dy:.1f}" for dx, dy in corners)
        page.shape("polygon", points=" ".join(points), **look)
    else:
        page.shape("circle", cx=x, cy=y, r=round(radius, 1), **look)
    if token["hollow"]:
        page.shape("circle", cx=x, cy=y, r=round(0.5 * radius, 1), **look | {"fill": PAPER})
    if label:
        style = {"fill": INK if token["hollow"] else ink, "text_anchor": "middle"}
        page.text(x, y, label, round(0.9 * radius), room=1.4 * radius, **style)


def with_prefix(prefix: str, label: str) -> str:
    """Join letters to a label: `R7` for a number, but `R:King` for a word."""
    return f"{prefix}:{label}" if prefix.isalpha() and label[:1].isalpha() else prefix + label


def draw_key_line(page: Page, seat: int, text: str) -> None:
    """Draw one line of a legend: a seat's token, with `text` beside it."""
    middle = page.y + page.line_height / 2
    draw_labelled_token(page, seat, "", MARGIN + 10, middle, 9)
    page.text(MARGIN + 26, middle, text, page.text_size, room=page.right - MARGIN - 26)
    page.y += page.line_height


_WIDTH = 38
_HEIGHT = 52
_STEP = _WIDTH + GAP
_BACK = "#565d6d"
_ON_BACK = "#aab0bd"
_BETWEEN_GROUPS = "   "


class Card(NamedTuple):
    """A card to draw. `letter` is the initial of its color, or `None` if it is face down."""

    label: str
    letter: str | None
    spoken: str
    action: str | None


CardGroup = tuple[str, Sequence[Card]]
"""A title and its cards."""


def card_lines(groups: Iterable[CardGroup], width: int, indent: str = "") -> list[str]:
    """Write groups of cards as text, side by side where they fit."""
    lines: list[str] = []
    for title, cards in groups:
        shown = (
            f"[{with_prefix('?' if card.letter is None else card.letter, card.label)}]"
            for card in cards
        )
        written = printable(f"{title}: {' '.join(shown) or 'none'}")
        if lines and len(lines[-1] + _BETWEEN_GROUPS + written) <= width:
            lines[-1] += _BETWEEN_GROUPS + written
        else:
            lines += textwrap.wrap(
                written, width, initial_indent=indent, subsequent_indent=indent + "  "
            )
    return lines


def draw_cards(page: Page, groups: Iterable[CardGroup]) -> None:
    """Draw groups of cards, each after its title, side by side where they fit."""
    x: float = MARGIN
    for name, cards in groups:
        title = printable(name)
        room = min(round(text_width(title, page.text_size)) + 1, page.right - MARGIN - 2 * _STEP)
        if x > MARGIN and x + room + max(len(cards), 1) * _STEP > page.right:
            x, page.y = MARGIN, page.y + _HEIGHT + GAP
        page.text(x, page.y + _HEIGHT / 2, title, page.text_size, room=room)
        x += room + GAP
        for card in cards:
            if x + _WIDTH > page.right:
                x, page.y = MARGIN, page.y + _HEIGHT + GAP
            _card(page, card, x, page.y)
            x += _STEP
        if not cards:
            page.box(x, page.y, _WIDTH, _HEIGHT, fill="none", stroke=MUTED, stroke_dasharray="5 4")
            x += _STEP
        x += GAP
    if x > MARGIN:
        page.y += _HEIGHT + 2 * GAP


def _card(page: Page, card: Card, x: float, y: float) -> None:
    action, middle = card.action, x + _WIDTH / 2
    name = printable(f"{action}: {card.spoken}")
    with page.button(name, action=action) if action else nullcontext():
        if card.letter is None:
            ink, number_y = WHITE, y + _HEIGHT / 2
            page.box(x, y, _WIDTH, _HEIGHT, fill=_BACK)
            page.box(x + 4, y + 4, _WIDTH - 8, _HEIGHT - 8, rx=3, fill="none", stroke=_ON_BACK)
        else:
            ink, fill = shades(card.letter)
            number_y = y + 33
            page.box(x, y, _WIDTH, _HEIGHT, fill=fill, stroke=ink)
        style = {"fill": ink, "font_weight": "bold", "text_anchor": "middle"}
        page.text(middle, number_y, printable(card.label), 20, room=_WIDTH - 10, **style)
        if action:
            # A white inner line keeps the dark frame visible on a face-down card.
            page.box(
                x + 2,
                y + 2,
                _WIDTH - 4,
                _HEIGHT - 4,
                rx=4,
                fill="none",
                stroke=WHITE,
                stroke_width=3,
            )
            page.box(x, y, _WIDTH, _HEIGHT, fill="none", stroke=INK, stroke_width=3.5)
    # Drawn outside the button, since a button's accessible name must include all its visible text.
    if card.letter is not None:
        letter_style = {"fill": ink, "font_weight": "bold", "pointer_events": "none"}
        page.text(x + 6, y + 13, card.letter, 14, room=None, **letter_style)


DIE = BUTTON_HEIGHT


class DiceChoice(NamedTuple):
    """Actions that consist of `verb` and some dice names, keyed by the set of those names."""

    verb: str
    actions: dict[frozenset[str], str]


def die_left(place: int) -> int:
    """Return the x coordinate of the left edge of the die at index `place`."""
    return MARGIN + place * (DIE + GAP)


def draw_dice(page: Page, dice: Sequence[View], y: float) -> None:
    """Draw dice in a line. A die that is being rolled has a dashed edge and shows "?"."""
    for place, die in enumerate(dice):
        ink, fill = shades(die["color"])
        x = die_left(place)
        look = {"fill": PAPER, "stroke_dasharray": "5 4"} if die["rolling"] else {"fill": fill}
        page.box(x, y, DIE, DIE, rx=9, stroke=ink, stroke_width=1.5, **look)
        face = "?" if die["rolling"] else str(die["face"])
        page.text(x + 27, y + 26, face, 24, fill=ink, font_weight="bold", text_anchor="middle")
        page.text(x + 4, y + 11, die.get("letter", die["color"]), 14, fill=ink)


def draw_hidden_dice(page: Page, count: int, y: float) -> None:
    """Draw dice that are face down, in the colors of a card's back."""
    for x in map(die_left, range(count)):
        page.box(x, y, DIE, DIE, rx=9, fill=_BACK)
        page.box(x + 5, y + 5, DIE - 10, DIE - 10, rx=6, fill="none", stroke=_ON_BACK)


def dice_choice(actions: Iterable[str], dice: Sequence[View]) -> DiceChoice | None:
    """Return the actions of the first verb that can take several dice at once, or `None`."""
    names = {die["name"] for die in dice}
    by_verb: dict[str, dict[frozenset[str], str]] = {}
    for action in actions:
        words = action.split()
        verb = list(itertools.takewhile(lambda word: word not in names, words))
        chosen = frozenset(words[len(verb) :])
        if chosen and chosen <= names:
            by_verb.setdefault(" ".join(verb), {})[chosen] = action
    for verb_text, family in by_verb.items():
        if any(len(chosen) > 1 for chosen in family):
            return DiceChoice(verb_text, family)
    return None


def draw_dice_choice(page: Page, choice: DiceChoice, dice: Sequence[View], dice_y: float) -> None:
    """Draw toggles over the dice, and a button to confirm the selection.

    Every possible selection is drawn as its own group, which `Picture.after` hides until needed.
    """
    steps = _steps(choice, [die["name"] for die in dice])
    for place, die in enumerate(dice):
        if frozenset([die["name"]]) in steps:
            page.box(
                die_left(place), dice_y, DIE, DIE, rx=9, fill="none", stroke=INK, stroke_width=2.5
            )
    # Six dice have 64 selections, so put their shared attributes on one group to save space.
    with page.group(fill="none", stroke_linecap="round", cursor="pointer", pointer_events="all"):
        for selected, step in steps.items():
            with page.after(step):
                _toggles(page, dice, dice_y, selected, steps)
                if action := choice.actions.get(selected):
                    page.action_button(MARGIN, page.y, page.right - MARGIN, action, action)
                else:
                    hint = f"Choose the dice: {choice.verb} …"
                    middle = page.y + BUTTON_HEIGHT / 2
                    page.text(MARGIN, middle, hint, page.text_size, room=page.right - MARGIN)
    page.y += BUTTON_HEIGHT + GAP


def _steps(choice: DiceChoice, names: Sequence[str]) -> dict[frozenset[str], str]:
    """Return a step name for each set of dice that is a legal selection or a subset of one."""
    return {
        frozenset(some): " ".join(some)
        for size in range(len(names) + 1)
        for some in itertools.combinations(names, size)
        if any(legal.issuperset(some) for legal in choice.actions)
    }


def _toggles(
    page: Page,
    dice: Sequence[View],
    y: float,
    selected: frozenset[str],
    steps: Mapping[frozenset[str], str],
) -> None:
    """Draw a tick on each die in `selected`, and a step button over each die that can toggle."""
    if ticks := [die_left(n) + DIE - 5 for n, die in enumerate(dice) if die["name"] in selected]:
        page.shape(
            "path", d="".join(f"M{x} {y + 4:g}h0" for x in ticks), stroke=INK, stroke_width=18
        )
        marks = "".join(f"M{x - 5} {y + 4:g}l4 4 6-8" for x in ticks)
        page.shape("path", d=marks, stroke=WHITE, stroke_width=2)
    for place, die in enumerate(dice):
        if (step := steps.get(selected ^ {die["name"]})) is not None:
            verb = "Deselect" if die["name"] in selected else "Select"
            area = f"M{die_left(place)} {y:g}h{DIE}v{DIE}h-{DIE}z"
            page.step_shape(f"{verb} {die['name']}, showing {die['face']}", step, area)
