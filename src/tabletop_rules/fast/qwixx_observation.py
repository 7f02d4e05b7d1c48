"""What `Qwixx.observe` returns, compiled."""

from typing import Any

import numpy as np

from tabletop_rules.fast.compiled import U64, Array, inlined
from tabletop_rules.fast.qwixx_tables import COLOR, FACES, PHASES, WHITE, Record

# Indices are unsigned here. Numba checks a signed one for being negative, which keeps a loop from
# being vectorized.


@inlined
def write_observation(tables: Record, state: Record, observer: Any, values: Array) -> None:
    """Fill all of `values` with a state as one seat sees it: each sheet, and then the table."""
    turn, cells = state.turn, U64(tables.pass_id)
    start, seat = U64(0), np.int64(observer)
    for _ in range(tables.players):
        sheet = state.sheets[U64(seat)]
        for cell in range(cells):
            values[start + cell] = sheet.crossed[cell]
        start += cells
        values[start] = sheet.penalties / tables.penalties
        values[start + U64(1)] = seat == turn.active
        values[start + U64(2)] = turn.waiting >> seat & 1
        start += U64(3)
        seat = seat + 1 if seat + 1 < tables.players else 0

    for index in range(start, U64(len(values))):
        values[index] = 0
    values[start + turn.phase] = 1
    start += U64(PHASES)
    if turn.phase in (WHITE, COLOR):
        in_play = turn.colors << 2 | 0b11  # The two white dice come first.
        for die in range(FACES):
            if in_play >> die & 1:
                values[start + U64(die * tables.sides + turn.dice[die] - 1)] = 1
    start += U64(FACES * tables.sides)
    if turn.closed:
        for row in range(tables.row_count):
            values[start + U64(row)] = turn.closed >> row & 1
    values[start + tables.row_count] = turn.active_crossed
