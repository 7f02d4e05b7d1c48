"""How the kit chooses actions. Every choice is one drawn number, so that failures shrink."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from tabletop_rules.core.protocols import CHANCE, Chance, Game
from tabletop_rules.qwixx import PASS, Cross, Qwixx, Roll, Series, Sheet

T = TypeVar("T")
Below = Callable[[int], int]
Player = Callable[[Any, int | Chance, Sequence[Any]], Any]


def pick(below: Below, items: Sequence[T]) -> T:
    """Draw one item."""
    return items[below(len(items))] if len(items) > 1 else items[0]


def player_for(game: Game[Any, Any], below: Below) -> Player:
    """Return who plays one whole game. Half of all Qwixx games are steered."""
    if isinstance(game, Qwixx | Series) and below(2):
        return _LockSeeker(below)
    return lambda state, actor, actions: pick(below, actions)


class _LockSeeker:
    """Loads the dice and skips few cells, since random play almost never locks a row."""

    def __init__(self, below: Below) -> None:
        self._below = below
        self._row = below(4)

    def __call__(self, state: Any, actor: int | Chance, actions: Sequence[Any]) -> Any:
        if len(actions) == 1 or self._below(8) == 7:
            return pick(self._below, actions)
        if actor is CHANCE:
            return self._loaded_roll(state.sheets[state.active], actions)
        sheet = state.sheets[actor]
        skips = {cross: self._skips(sheet, cross) for cross in actions if isinstance(cross, Cross)}
        best = [cross for cross, skipped in skips.items() if skipped == min(skips.values()) <= 1]
        return pick(self._below, best) if best else PASS if PASS in actions else actions[0]

    def _skips(self, sheet: Sheet, cross: Cross) -> int:
        row, layout = sheet.row_of(cross), sheet.layout
        is_lock = row < len(layout.rows) and layout.is_lock(cross)
        if is_lock or cross not in sheet.open_cells(row):
            return -1  # A lock, or a cell that a rule has opened again.
        return sheet.open_cells(row).index(cross)

    def _loaded_roll(self, sheet: Sheet, rolls: Sequence[Roll]) -> Roll:
        """Roll so that the white sum is the next cell that the active player needs."""
        roll, layout = pick(self._below, rolls), sheet.layout
        rows = [row for row in range(len(layout.rows)) if row not in sheet.closed_rows]
        row = max(rows, key=lambda row: (sheet.crosses(row), row == self._row))
        cells = sheet.open_cells(row)
        ready = sheet.crosses(row) >= layout.crosses_to_lock
        wanted = pick(self._below, cells[-layout.lock_cells :]) if ready else cells[0]
        white = (wanted.number // 2, wanted.number - wanted.number // 2)
        loaded = attrs.evolve(roll, white=white)
        return loaded if loaded in rolls else roll
