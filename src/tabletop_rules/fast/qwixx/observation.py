"""What `Qwixx.observe` returns, compiled."""

from typing import Any

import numpy as np

from tabletop_rules.fast.qwixx.tables import COLOR, FACES, PHASES, WHITE, Struct
from tabletop_rules.fast.runtime.compiled import U64, Array, inlined

# Converting a bool to a float takes a branch, which in a batch is mispredicted.
_FLAGS = np.array([0, 1], np.float32)


@inlined
def write_observation(tables: Struct, state: Struct, observer: Any, values: Array) -> None:
    """Fill all of `values` with a state as one seat sees it: each sheet, and then the table."""
    # Indices are unsigned, since Numba's check for a negative one stops a loop being vectorized.
    turn, cells = state.turn, U64(tables.pass_id)
    start = U64(0)
    seat: Any = np.int64(observer)
    for _ in range(tables.players):
        sheet = state.sheets[U64(seat)]
        for cell in range(cells):
            values[start + cell] = sheet.crossed[cell]
        start += cells
        values[start] = sheet.penalties / tables.penalties
        values[start + U64(1)] = _FLAGS[U64(seat == turn.active)]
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
    values[start + tables.row_count] = _FLAGS[U64(turn.active_crossed)]
