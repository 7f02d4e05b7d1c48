"""Dice as SVG, and a choice among them that is made by toggling dice and confirming."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tabletop_rules.drawing.page import (
    BUTTON_HEIGHT,
    GAP,
    MARGIN,
    WHITE,
    Page,
    View,
    shades,
)
from tabletop_rules.drawing.svg import INK, PAPER

DIE = BUTTON_HEIGHT


class DiceChoice(NamedTuple):
    """Actions that are one verb followed by the names of some dice."""

    verb: str
    actions: dict[frozenset[str], str]


def die_left(place: int) -> int:
    """Return the x at which a die starts."""
    return MARGIN + place * (DIE + GAP)


def draw_dice(page: Page, dice: Sequence[View], y: float) -> None:
    """Draw dice in a line. One that is being rolled again is dashed, with no face."""
    for place, die in enumerate(dice):
        ink, fill = shades(die["color"])
        x = die_left(place)
        look = {"fill": PAPER, "stroke_dasharray": "5 4"} if die["rolling"] else {"fill": fill}
        page.box(x, y, DIE, DIE, rx=9, stroke=ink, stroke_width=1.5, **look)
        face = "?" if die["rolling"] else str(die["face"])
        page.text(x + 27, y + 26, face, 24, fill=ink, font_weight="bold", text_anchor="middle")
        page.text(x + 4, y + 11, die.get("letter", die["color"]), 14, fill=ink)


def dice_choice(actions: Iterable[str], dice: Sequence[View]) -> DiceChoice | None:
    """Find a verb that can take several dice at once, if the actions have one."""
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
    """Lay toggles over the dice, with a button to confirm. Each selection is a step of its own."""
    steps = _steps(choice, [die["name"] for die in dice])
    for place, die in enumerate(dice):
        if frozenset([die["name"]]) in steps:
            page.box(
                die_left(place), dice_y, DIE, DIE, rx=9, fill="none", stroke=INK, stroke_width=2.5
            )
    # Six dice have 64 selections, so all that these have in common is written once.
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
    """Name each selection of dice that is legal, or on the way to a legal one."""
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
    """Draw one selection: a tick on each die in it, and over each die a step that toggles it."""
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
