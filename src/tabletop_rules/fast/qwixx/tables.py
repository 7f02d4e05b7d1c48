"""Converts a Qwixx game and its states to NumPy records, for use in compiled code.

A record has a fixed size, so one compiled function serves every layout and number of players. A
move is represented by its action id. A "cell set" is an array with one bitmask per color, in which
bit n stands for that color's cell with the number n.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from tabletop_rules.qwixx import COLORS, ROWS_TO_END, Cross, Phase, Qwixx, QwixxState

Struct: TypeAlias = Any

ROWS = DICE = len(COLORS)
FACES = 2 + DICE  # A roll is two white dice and then the colored ones.
NUMBERS = 64  # Greater than any sum of two dice.
IDS = 160  # Enough action ids for every cell that 20-sided dice can roll, and for the pass.
SEATS = 8  # The maximum number of players. A bitmask of seats fits in one byte.
PHASES = len(Phase)
ROLL, WHITE, COLOR, OVER = range(PHASES)

# A pass is stored as a move that adds 0 crosses to a dummy row. Passes then need no special case,
# which would be a branch that the processor often mispredicts.
PASS_ROW = ROWS

MOVE = np.dtype(
    [
        ("leaves", np.int64, (DICE,)),  # Cell set: the cells that this move does not rule out.
        ("row", np.uint8),
        ("column", np.uint8),
        ("next_column", np.uint8),  # The row's first open column after this move.
        ("crosses", np.uint8),  # 0 for the pass, 2 for a lock cell, and otherwise 1.
        ("locks", np.bool_),
    ],
    align=True,
)
ROW = np.dtype(
    [
        ("cells", np.int64, (DICE,)),
        ("lock_cells", np.int64, (DICE,)),
        ("length", np.uint8),
        ("die", np.uint8),  # The color of the die that is removed when this row closes.
    ],
    align=True,
)
TABLES = np.dtype(
    [
        ("players", np.uint8),
        ("row_count", np.uint8),
        ("pass_id", np.uint8),  # The action id of the pass, which equals the number of cells.
        ("sides", np.uint8),
        ("crosses_to_lock", np.uint8),
        ("penalties", np.uint8),
        ("penalty_points", np.uint8),
        ("ends_at_once", np.bool_),
        ("ids", np.uint8, (DICE, NUMBERS)),  # Action ids by [color, number]; `pass_id` if no cell.
        ("rows", ROW, (ROWS + 1,)),
        ("moves", MOVE, (IDS,)),
    ],
    align=True,
)
SHEET = np.dtype(
    [
        ("open", np.int64, (DICE,)),  # Cell set: the cells that may be crossed if rolled.
        ("crosses", np.uint8, (ROWS + 1,)),  # Crosses per row. A lock counts as one more.
        ("next_column", np.uint8, (ROWS + 1,)),  # First open column, or the row's length if none.
        ("penalties", np.uint8),
        ("crossed", np.uint8, (IDS,)),  # 1 if crossed, by action id. The pass's entry is unused.
    ],
    align=True,
)
TURN = np.dtype(
    [
        ("phase", np.uint8),
        ("active", np.uint8),
        ("seat", np.uint8),  # The seat to act, or the active seat if no seat is to act.
        ("waiting", np.uint8),  # Bitmask of the seats that have yet to move in this phase.
        ("active_crossed", np.bool_),
        ("closed", np.uint8),  # Bitmask of the closed rows.
        ("locked", np.uint8),  # Bitmask of the rows that are closed or were locked in this phase.
        ("enough_closed", np.bool_),  # Whether enough rows are closed to end the game.
        ("colors", np.uint8),  # Bitmask of the colored dice that are still in play.
        ("dice", np.uint8, (FACES,)),  # The rolled faces. A removed die's entry is unused.
    ],
    align=True,
)
STATE = np.dtype([("turn", TURN), ("sheets", SHEET, (SEATS,))], align=True)


def _color(cell: Cross) -> int:
    return [*COLORS].index(cell.color)


def _cell_set(cells: Iterable[Cross]) -> Any:
    bits = np.zeros(DICE, np.int64)
    for cell in cells:
        bits[_color(cell)] |= 1 << cell.number
    return bits


def _bitmask(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def tables_of(game: Qwixx) -> Struct:
    """Return a `TABLES` record that holds the game's layout and options."""
    layout, tables = game.layout, np.zeros(1, TABLES)[0]
    pass_id = game.action_count - 1
    tables["players"], tables["row_count"] = game.players, len(layout.cells)
    tables["pass_id"] = tables["ids"] = pass_id
    tables["ends_at_once"] = game.ending == "immediate"
    for name in ("sides", "crosses_to_lock", "penalties", "penalty_points"):
        tables[name] = getattr(layout, name)
    tables["moves"][pass_id] = ~_cell_set(()), PASS_ROW, 0, 0, 0, False
    for row, cells in enumerate(layout.cells):
        lock_cells = cells[-layout.lock_cells :]
        tables["rows"][row] = _cell_set(cells), _cell_set(lock_cells), len(cells), _color(cells[-1])
        leaves = ~_cell_set(())
        for column, cell in enumerate(cells):
            locks = cell in lock_cells
            leaves &= ~_cell_set(lock_cells if locks else [cell])
            next_column = len(cells) if locks else column + 1
            move = tables["ids"][_color(cell), cell.number] = game.encode_action(cell)
            tables["moves"][move] = leaves, row, column, next_column, 1 + locks, locks
    return tables


def compact(game: Qwixx, state: QwixxState) -> Struct:
    """Convert a `QwixxState` to a `STATE` record."""
    layout, record = game.layout, np.zeros(1, STATE)[0]
    turn = record["turn"]
    waiting = [seat for seat in game.waiting_for(state) if isinstance(seat, int)]
    turn["phase"] = [*Phase].index(state.phase)
    turn["active"] = state.active
    turn["seat"] = waiting[0] if waiting else state.active
    turn["waiting"] = _bitmask(waiting)
    turn["active_crossed"] = state.active_crossed
    turn["closed"] = _bitmask(state.closed_rows)
    turn["locked"] = _bitmask(row for sheet in state.sheets for row in sheet.closed_rows)
    turn["enough_closed"] = len(state.closed_rows) >= ROWS_TO_END
    printed = _bitmask(_color(cell) for cells in layout.cells for cell in cells)
    turn["colors"] = printed & ~_bitmask(_color(layout.cells[row][-1]) for row in state.closed_rows)
    if roll := state.dice:
        turn["dice"] = *roll.white, *(roll.colored.get(color, 0) for color in COLORS)
    for fields, sheet in zip(record["sheets"], state.sheets, strict=False):
        fields["penalties"] = sheet.penalties
        for cell in sheet.crossed_cells():
            fields["crossed"][game.encode_action(cell)] = 1
        for row, cells in enumerate(layout.cells):
            ahead = sheet.open_cells(row)
            fields["crosses"][row] = sheet.crosses(row)
            fields["next_column"][row] = len(cells) - len(ahead)
            fields["open"] |= _cell_set(
                ahead if sheet.can_lock(row) else ahead[: -layout.lock_cells]
            )
    return record


def checked(game: Qwixx, record: Struct) -> QwixxState:
    """Convert a `STATE` record to a `QwixxState`, which `game.load_state` validates."""
    turn = record["turn"]
    dice = None
    if turn["phase"] in (WHITE, COLOR):
        first, second, *faces = turn["dice"].tolist()
        names = [*COLORS.values()]
        in_play = _set_bits(turn["colors"])
        dice = {"white": [first, second], **{names[color]: faces[color] for color in in_play}}
    cells = [cell for row in game.layout.cells for cell in row]
    sheets = [
        {
            "crossed": [
                str(cells[move]) for move in np.flatnonzero(sheet["crossed"][: len(cells)])
            ],
            "penalties": int(sheet["penalties"]),
        }
        for sheet in record["sheets"][: game.players]
    ]
    return game.load_state(
        {
            "active": int(turn["active"]),
            "phase": [*Phase][turn["phase"]].value,
            "dice": dice,
            "waiting": _set_bits(turn["waiting"]),
            "active_crossed": bool(turn["active_crossed"]),
            "closed_rows": _set_bits(turn["closed"]),
            "sheets": sheets,
        }
    )


def _set_bits(bits: Any) -> list[int]:
    return [number for number in range(int(bits).bit_length()) if int(bits) >> number & 1]
