"""Qwixx states as numbers."""

import itertools

from tabletop_rules._checks import seats_from
from tabletop_rules.qwixx.actions import COLORS
from tabletop_rules.qwixx.dice import Phase
from tabletop_rules.qwixx.form import Form
from tabletop_rules.qwixx.sheet import filled
from tabletop_rules.qwixx.state import QwixxState

_PHASES = {phase: [float(phase is each) for each in Phase] for phase in Phase}
_DICE = 2 + len(COLORS)


def observation_size(form: Form) -> int:
    """Return the length of what `observe` returns."""
    each_seat = len(form.cells) + len(form.counters) + 3
    return (
        form.players * each_seat
        + len(Phase)
        + _DICE * form.layout.sides
        + len(form.scored_rows)
        + 1
    )


def observe(form: Form, state: QwixxState, seat: int) -> list[float]:
    """Describe each seat, starting from the given one, and then what they share."""
    values: list[float] = []
    for other in seats_from(seat, form.players):
        sheet = state.sheets[other]
        crosses = [0.0] * len(form.cells)
        for cell in form.cells_in(sheet._crossed):
            crosses[cell.index] = 1.0
        values += crosses
        if form.counters:
            values += [n / c.maximum for c, n in zip(form.counters, sheet._counters, strict=True)]
        penalties = sheet.penalties / form.layout.penalties
        values += (penalties, float(other == state.active), float(other in state._waiting))
    values += _PHASES[state.phase]
    sides = form.layout.sides
    faces = [0.0] * (_DICE * sides)
    if dice := state.dice:
        for die, face in enumerate((*dice.white, dice.red, dice.yellow, dice.green, dice.blue)):
            if face:
                faces[die * sides + face - 1] = 1.0
    values += faces
    values += [float(state._closed >> row.index & 1) for row in form.scored_rows]
    values.append(float(state.active_crossed))
    return values


def score_range(form: Form) -> tuple[int, int]:
    """Bound a final score by scoring the fullest sheets, so that rules are counted too."""
    layout = form.layout
    extremes = itertools.product(*((0, counter.maximum) for counter in form.counters))
    fullest = [
        form.everything & ~form.lock_bits | sum(row.cells[-lock].bit for row in form.scored_rows)
        for lock in range(1, layout.lock_cells + 1)
    ]
    row_scores = [
        filled(form, seat, crossed, 0, counters, 0).row_scores
        for counters, crossed, seat in itertools.product(extremes, fullest, range(form.players))
    ]
    bonuses = [counter.points * counter.maximum for counter in form.counters]
    low = sum(min(bonus, 0) for bonus in bonuses) - layout.penalties * layout.penalty_points
    high = sum(max(bonus, 0) for bonus in bonuses) + sum(map(max, zip(*row_scores, strict=True)))
    return low, high
