"""Finds out what a rule's extra rows are good for, by trying them in a game with loaded dice."""

import itertools
from collections.abc import Iterator

import attrs

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.qwixx import PASS, Cross, Qwixx, QwixxState, Roll, Sheet

_MOST_ACTIONS = 500  # In a round of the table. A rule might ask questions for ever.


@attrs.frozen
class Key:
    """A cell of the layout whose cross brings an extra cell within reach."""

    cell: Cross
    lasts: bool  # Whether it still does so once the row has a cross further right.

    def can_serve(self, sheet: Sheet) -> bool:
        """Return whether it opens the extra cell on a sheet now, or can still be crossed."""
        row = sheet.row_of(self.cell)
        if not sheet.is_crossed(self.cell):
            return self.cell in sheet.open_cells(row)
        return self.lasts or sheet.crossed_cells(row)[-1] == self.cell


@attrs.frozen
class ExtraRowUse:
    """What a cross in an extra row does, and what its cells need first."""

    row: int
    counts: tuple[int, ...]  # What it adds to the crosses that each row of the layout scores.
    points: int  # What it adds to the other lines of the score.
    keys: dict[Cross, list[Key]]  # Any one will do. A cell that is not here needs none.

    def cells_in_reach(self, sheet: Sheet) -> Iterator[Cross]:
        """Yield the open cells that may yet be crossed."""
        for cell in sheet.open_cells(self.row):
            if cell not in self.keys or any(key.can_serve(sheet) for key in self.keys[cell]):
                yield cell


def extra_row_uses(game: Qwixx, seat: int) -> Iterator[ExtraRowUse]:
    """Yield the use of each of a seat's extra rows in which a cross could be made."""
    blank = game.initial_state().sheets[seat]
    for row in range(len(blank.layout.rows), len(blank.row_names)):
        if use := _Trial(game, seat).use_of(row):
            yield use


def points_from_rules(sheet: Sheet) -> int:
    """Return the sum of the score's lines that follow the rows and the penalties."""
    return sum(points for _, points in sheet.score_lines[len(sheet.layout.rows) + 1 :])


class _Trial:
    """Plays the first turns of a game, in which only one seat crosses anything."""

    def __init__(self, game: Qwixx, seat: int) -> None:
        self._game, self._seat = game, seat
        self._start = game.initial_state()
        self._blank = self._start.sheets[seat]

    def use_of(self, row: int) -> ExtraRowUse | None:
        keys: dict[Cross, list[Key]] = {}
        example = None
        for cell in self._blank.cells(row):
            if self._after(self._start, cell):
                example = example or (self._start, cell)
                continue
            for key, state in self._keys_to(cell):
                keys.setdefault(cell, []).append(key)
                example = example or (state, cell)
        if example is None or (end := self._after(*example)) is None:
            return None
        before, after = example[0].sheets[self._seat], end.sheets[self._seat]
        rows = range(len(before.layout.rows))
        counts = tuple(after.score_count(each) - before.score_count(each) for each in rows)
        return ExtraRowUse(row, counts, points_from_rules(after) - points_from_rules(before), keys)

    def _keys_to(self, cell: Cross) -> Iterator[tuple[Key, QwixxState]]:
        """Try each cell with the same number. Yield those that work, with the state they give."""
        for row in self._blank.layout.cells:
            for key, next_cell in itertools.pairwise(row):
                state = self._after(self._start, key) if key.number == cell.number else None
                if state and self._after(state, cell):
                    moved_on = self._after(state, next_cell)
                    yield Key(key, lasts=not moved_on or bool(self._after(moved_on, cell))), state

    def _after(self, state: QwixxState, cell: Cross) -> QwixxState | None:
        """Roll a cell's number and cross it, or return `None` if a round gives no chance to."""
        game, seat, turns = self._game, self._seat, 0
        for _ in range(_MOST_ACTIONS):
            if cell in game.actions_for(state, seat):
                return game.apply_for(state, seat, cell)
            actor, actions = game.to_act(state), game.actions(state)
            turns += state.dice is None
            if actor is None or turns > game.players:
                break
            action = PASS if actor is not CHANCE and PASS in actions else actions[0]
            if isinstance(action, Roll) and (loaded := _giving(cell.number, action)) in actions:
                action = loaded
            state = game.apply(state, action)
        return None


def _giving(number: int, roll: Roll) -> Roll:
    """Return a roll of the same dice that gives a number as its white sum and in every color."""
    low, high = number // 2, number - number // 2
    colored = {die: high for die in roll.faces if not die.startswith("white")}
    return Roll((low, high), **colored)
