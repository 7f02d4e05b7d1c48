"""Chooses the moves of generated games.

Every choice comes from a drawn integer, so a failing game can be shrunk by lowering the integers.
"""

import abc
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import attrs

from tabletop_rules.core.generic import actions_for, apply_for, count_of, waiting_for
from tabletop_rules.core.protocols import CHANCE, Chance, Game
from tabletop_rules.qwixx import PASS, Cross, Roll, Sheet

T = TypeVar("T")
Below = Callable[[int], int]  # `below(n)` draws an integer in `range(n)`.
Player = Callable[[Any, int | Chance, Sequence[Any]], Any]
S = TypeVar("S")
A = TypeVar("A")


def pick(below: Below, items: Sequence[T]) -> T:
    """Return an item at an index drawn from `below`. Nothing is drawn if there is only one item."""
    return items[below(len(items))] if len(items) > 1 else items[0]


def player_for(game: Game[Any, Any], below: Below) -> Player:
    """Return a function that chooses the actions of every seat and of chance for one game.

    It usually chooses at random. If the states have Qwixx sheets, then two times in three it is a
    `_SheetFiller` instead.
    """
    if _sheets_of(game.initial_state()) and (style := below(3)):
        return _LockSeeker(below) if style == 1 else _GapLeaver(below)
    return lambda state, actor, actions: pick(below, actions)


def _sheets_of(state: Any) -> Sequence[Sheet]:
    """Return each seat's Qwixx sheet, or `()` if `state` has no such sheets."""
    sheets = getattr(state, "sheets", None)
    if isinstance(sheets, Sequence) and all(isinstance(sheet, Sheet) for sheet in sheets):
        return sheets
    return ()


class _SheetFiller(abc.ABC):
    """Picks rolls and crosses that fill a sheet, since random play ends early on penalties."""

    def __init__(self, below: Below) -> None:
        self._below = below

    def __call__(self, state: Any, actor: int | Chance, actions: Sequence[Any]) -> Any:
        sheets = _sheets_of(state)
        seat = getattr(state, "active", 0) if actor is CHANCE else actor
        if len(actions) == 1 or seat not in range(len(sheets)) or self._below(8) == 7:
            return pick(self._below, actions)
        if actor is CHANCE:
            return self._rigged_roll(sheets[seat], actions)
        return self._answer(sheets[seat], actions)

    @abc.abstractmethod
    def _target_cell(self, sheet: Sheet, rows: Sequence[int]) -> Cross:
        """Return the cell whose number should be rolled next. It must be in one of `rows`."""

    def _rigged_roll(self, sheet: Sheet, rolls: Sequence[Any]) -> Any:
        """Return a roll whose white sum is the number of `_target_cell`, or else a random roll."""
        roll = pick(self._below, rolls)
        rows = [row for row in sheet.open_rows if sheet.open_cells(row)]
        if not isinstance(roll, Roll) or not rows:
            return roll
        number = self._target_cell(sheet, rows).number
        rigged = attrs.evolve(roll, white=(number // 2, number - number // 2))
        return rigged if rigged in rolls else roll

    def _answer(self, sheet: Sheet, actions: Sequence[Any]) -> Any:
        cells = sheet.cells()
        crosses = [action for action in actions if isinstance(action, Cross) and action in cells]
        has_choices = len(crosses) + (PASS in actions) < len(actions)
        if has_choices or sheet.question is not None:
            return pick(self._below, actions)
        if good := self._good_crosses({cross: _skips(sheet, cross) for cross in crosses}):
            return pick(self._below, good)
        return PASS if PASS in actions else pick(self._below, actions)

    def _good_crosses(self, skips: dict[Cross, int]) -> list[Cross]:
        return [cross for cross, skipped in skips.items() if skipped == min(skips.values()) <= 1]


class _LockSeeker(_SheetFiller):
    """Fills one row after another, and locks each as soon as it can."""

    def __init__(self, below: Below) -> None:
        super().__init__(below)
        self._row = below(4)

    def _target_cell(self, sheet: Sheet, rows: Sequence[int]) -> Cross:
        row = max(rows, key=lambda row: (sheet.crosses(row), row == self._row))
        cells = sheet.open_cells(row)
        if sheet.can_lock(row):
            return pick(self._below, cells[-sheet.layout.lock_cells :])
        return cells[0]


class _GapLeaver(_SheetFiller):
    """Advances along every row, leaving small gaps, and also rolls numbers it has just passed.

    This exercises rules that mark particular cells or that reopen skipped cells.
    """

    def _target_cell(self, sheet: Sheet, rows: Sequence[int]) -> Cross:
        row = pick(self._below, rows)
        ahead = sheet.open_cells(row)
        passed = sheet.cells(row)[: -len(ahead)]
        return pick(self._below, ahead[:2] + passed[-2:])

    def _good_crosses(self, skips: dict[Cross, int]) -> list[Cross]:
        rare = [cross for cross, skipped in skips.items() if skipped < 0]
        return rare or [cross for cross, skipped in skips.items() if skipped <= 1]


def _skips(sheet: Sheet, cross: Cross) -> int:
    """Count the cells that `cross` skips. Return -1 for a lock cell or a cell a rule reopened."""
    row, layout = sheet.row_of(cross), sheet.layout
    is_lock = row < len(layout.rows) and layout.is_lock(cross)
    if is_lock or cross not in sheet.open_cells(row):
        return -1
    return len(sheet.skipped_by(cross))


def walk(
    game: Game[S, A], below: Below, moves: list[tuple[int | Chance, A]], max_moves: int
) -> Iterator[S]:
    """Play one game and yield each state. Each move is appended to `moves` before it is applied."""
    player = player_for(game, below)
    state = game.initial_state()
    yield state
    while len(moves) < max_moves and (waiting := waiting_for(game, state)):
        actor = pick(below, waiting)
        first = actor == waiting[0]
        actions = game.actions(state) if first else actions_for(game, state, actor)
        if not count_of(actions):
            return
        action = player(state, actor, actions)
        moves.append((actor, action))
        state = game.apply(state, action) if first else apply_for(game, state, actor, action)
        yield state


def moves_as_text(moves: Iterable[tuple[int | Chance, Any]]) -> list[tuple[int | Chance, str]]:
    """Convert each move's action to text, the form that `Table.play` and `Record` accept."""
    return [(actor, str(action)) for actor, action in moves]
