"""A game of Qwixx and its states as NumPy records, which is how compiled code sees them.

A record has a fixed size, so one compiled function serves every layout and number of players. A
move is its action id. A set of cells is a number for each color, with a bit for each sum.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from tabletop_rules.qwixx import COLORS, ROWS_TO_END, Cross, Phase, Qwixx, QwixxState

Struct: TypeAlias = Any

ROWS = DICE = len(COLORS)
FACES = 2 + DICE  # A roll is two white dice and then the colored ones.
NUMBERS = 64  # Room for any sum of two dice.
IDS = 160  # Room for every cell that dice of 20 sides can roll, and for the pass.
SEATS = 8  # Room for the most players, who have a bit each in a byte.
PHASES = len(Phase)
ROLL, WHITE, COLOR, OVER = range(PHASES)

# A pass is a move in an extra row that makes no crosses. That saves a branch which the processor
# could not predict.
PASS_ROW = ROWS

MOVE = np.dtype(
    [
        ("leaves", np.int64, (DICE,)),  # The set of cells that it does not put out of reach.
        ("row", np.uint8),
        ("column", np.uint8),
        ("next_column", np.uint8),  # The first that is within reach afterwards.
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
        ("die", np.uint8),  # The color that closing it removes.
    ],
    align=True,
)
TABLES = np.dtype(
    [
        ("players", np.uint8),
        ("row_count", np.uint8),
        ("pass_id", np.uint8),  # Also the number of cells.
        ("sides", np.uint8),
        ("crosses_to_lock", np.uint8),
        ("penalties", np.uint8),
        ("penalty_points", np.uint8),
        ("ends_at_once", np.bool_),
        ("ids", np.uint8, (DICE, NUMBERS)),  # By color and number; the pass where no cell is.
        ("rows", ROW, (ROWS + 1,)),
        ("moves", MOVE, (IDS,)),
    ],
    align=True,
)
SHEET = np.dtype(
    [
        ("open", np.int64, (DICE,)),  # The set of cells that may be crossed if they are rolled.
        ("crosses", np.uint8, (ROWS + 1,)),  # By row, with its lock.
        ("next_column", np.uint8, (ROWS + 1,)),  # The row's length if it is locked or closed.
        ("penalties", np.uint8),
        ("crossed", np.uint8, (IDS,)),  # By id. The entry of the pass is never read.
    ],
    align=True,
)
TURN = np.dtype(
    [
        ("phase", np.uint8),
        ("active", np.uint8),
        ("seat", np.uint8),  # The seat to act, or the active one if there is none.
        ("waiting", np.uint8),  # A bit for each seat that is waited for.
        ("active_crossed", np.bool_),
        ("closed", np.uint8),  # A bit for each closed row.
        ("locked", np.uint8),  # The closed rows, and those locked in this white phase.
        ("enough_closed", np.bool_),  # Whether the closed rows end the game.
        ("colors", np.uint8),  # A bit for each colored die that is in play.
        ("dice", np.uint8, (FACES,)),  # The face of a die that is not in play is never read.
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


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def tables_of(game: Qwixx) -> Struct:
    """Read a game's layout and options into a record of `TABLES`."""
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
    """Read a checked state into a record of `STATE`."""
    layout, record = game.layout, np.zeros(1, STATE)[0]
    turn = record["turn"]
    waiting = [seat for seat in game.waiting_for(state) if isinstance(seat, int)]
    turn["phase"] = [*Phase].index(state.phase)
    turn["active"] = state.active
    turn["seat"] = waiting[0] if waiting else state.active
    turn["waiting"] = _bits(waiting)
    turn["active_crossed"] = state.active_crossed
    turn["closed"] = _bits(state.closed_rows)
    turn["locked"] = _bits(row for sheet in state.sheets for row in sheet.closed_rows)
    turn["enough_closed"] = len(state.closed_rows) >= ROWS_TO_END
    printed = _bits(_color(cell) for cells in layout.cells for cell in cells)
    turn["colors"] = printed & ~_bits(_color(layout.cells[row][-1]) for row in state.closed_rows)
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
    """Return a record of `STATE` as a checked state."""
    turn = record["turn"]
    dice = None
    if turn["phase"] in (WHITE, COLOR):
        first, second, *faces = turn["dice"].tolist()
        names = [*COLORS.values()]
        in_play = _members(turn["colors"])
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
            "waiting": _members(turn["waiting"]),
            "active_crossed": bool(turn["active_crossed"]),
            "closed_rows": _members(turn["closed"]),
            "sheets": sheets,
        }
    )


def _members(bits: Any) -> list[int]:
    return [number for number in range(int(bits).bit_length()) if int(bits) >> number & 1]
