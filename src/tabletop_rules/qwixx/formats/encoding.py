"""Qwixx states as numbers."""

import itertools

from tabletop_rules._support.validation import whole_number
from tabletop_rules.qwixx.model.actions import COLORS
from tabletop_rules.qwixx.model.dice import Phase
from tabletop_rules.qwixx.model.printed import Form
from tabletop_rules.qwixx.model.sheet import filled
from tabletop_rules.qwixx.model.state import QwixxState

_PHASES = {phase: place for place, phase in enumerate(Phase)}
_DICE = 2 + len(COLORS)


def observation_size(form: Form) -> int:
    """Return the length of what `observe` returns."""
    each_seat = len(form.cells) + len(form.counters) + 3
    shared = len(_PHASES) + _DICE * form.layout.sides + len(form.scored_rows) + 1
    return form.players * each_seat + shared


def observe(form: Form, state: QwixxState, seat: int) -> list[float]:
    """Describe each seat, starting from the given one, and then what they share."""
    values = [0.0] * observation_size(form)
    at = 0
    for other in form.answering_order[whole_number("seat", seat, 0, form.players - 1)]:
        sheet = state.sheets[other]
        for cell in form.cells_in(sheet._crossed):
            values[at + cell.index] = 1.0
        at += len(form.cells)
        for place, counter in enumerate(form.counters):
            values[at + place] = sheet._counters[place] / counter.maximum
        at += len(form.counters)
        values[at] = sheet.penalties / form.layout.penalties
        values[at + 1] = 1.0 if other == state.active else 0.0
        values[at + 2] = 1.0 if other in state._waiting else 0.0
        at += 3
    values[at + _PHASES[state.phase]] = 1.0
    at += len(_PHASES)
    sides = form.layout.sides
    if dice := state.dice:
        for die, face in enumerate((*dice.white, dice.red, dice.yellow, dice.green, dice.blue)):
            if face:
                values[at + die * sides + face - 1] = 1.0
    at += _DICE * sides
    for row in state.closed_rows if state._closed else ():
        values[at + row] = 1.0
    values[-1] = float(state.active_crossed)
    return values


def score_range(form: Form) -> tuple[int, int]:
    """Bound a final score by scoring the most extreme sheets, so that rules are counted too."""
    layout = form.layout
    extremes = [tuple(full * counter.maximum for counter in form.counters) for full in (0, 1)]
    fullest = [
        form.everything & ~form.lock_bits | sum(row.cells[-lock].bit for row in form.scored_rows)
        for lock in range(1, layout.lock_cells + 1)
    ]
    row_scores = [
        filled(form, seat, crossed, 0, counters, penalties).row_scores
        for seat, crossed, counters, penalties in itertools.product(
            range(form.players), [0, *fullest], extremes, (0, layout.penalties)
        )
    ]
    bonuses = [counter.points * counter.maximum for counter in form.counters]
    low = sum(min(bonus, 0) for bonus in bonuses) - layout.penalties * layout.penalty_points
    high = sum(max(bonus, 0) for bonus in bonuses) + sum(map(max, zip(*row_scores, strict=True)))
    return low, high
