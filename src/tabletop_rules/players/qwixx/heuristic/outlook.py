"""Estimates the final score of a Qwixx sheet, by the four strategies that players are taught.

This is all that a game without rules needs. A cross-entropy search found the constants that give
the best solitaire mean on the classic sheet. `WITH_RIVALS` alone was chosen by matches.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence

import attrs

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import (
    PASS,
    Counter,
    Cross,
    ForSeats,
    Layout,
    Qwixx,
    QwixxState,
    Roll,
    Rule,
    Setup,
    Sheet,
)
from tabletop_rules.rule_parts.counter import is_scored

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


# Keep the likely sums open. An open cell is worth (its odds / the best sum's odds) to this power.
# A row's "room" is what its open cells are worth together.
ODDS_POWER = 0.7
# Prefer rows with many crosses: this share of a row's room is expected to become crosses, and the
# score of crosses grows as a square.
CROSS_RATE = 0.72
# Avoid large gaps: room also wards off penalties, and so is worth this much in itself.
ROOM_POINTS = 2.2
# Race to lock: the chance of a lock, for each lock cell, in a row that will surely be ready.
LOCK_CHANCE = 0.22
# Each penalty, and a closed row, brings the end nearer. This share of the time is then left.
AFTER_PENALTY = 0.96
AFTER_CLOSED_ROW = 0.85
# Rivals end a game early, which leaves this much of it.
WITH_RIVALS = 0.45
# What playing on is expected to cost in penalties.
PENALTIES_TO_COME = 15
_REMEMBERED = 500


def time_left_for(sheets: Sequence[Sheet]) -> float:
    """Return the share of an unfinished game that is still to come: at most 1, at the start."""
    return time_left_after(
        max([sheet.penalties for sheet in sheets]),
        any(sheet.closed_rows for sheet in sheets),
        len(sheets),
    )


def time_left_after(most_penalties: int, has_closed_row: bool, players: int) -> float:
    """Estimate the share of a game that is still to come, from its penalties and closed rows."""
    left = AFTER_PENALTY**most_penalties
    if has_closed_row:
        left *= AFTER_CLOSED_ROW
    return left * WITH_RIVALS if players > 1 else left


def _room_by_number(sides: int, weights: Weights) -> dict[int, float]:
    """Return, for each sum of two dice, how much it is worth to keep that cell open."""
    odds = {number: (sides - abs(number - sides - 1)) / sides for number in range(2, 2 * sides + 1)}
    worth = {number: odds[number] ** (ODDS_POWER * weights.likely_sums) for number in odds}
    # The weight of likely sums only moves room between cells. That of gaps sets how much there is.
    usual_total = sum(each**ODDS_POWER for each in odds.values())
    scale = weights.avoid_gaps * usual_total / sum(worth.values())
    return {number: scale * worth[number] for number in worth}


class Outlook:
    """Estimates the final score of a sheet without rules."""

    def __init__(self, layout: Layout, weights: Weights) -> None:
        self.layout, self.weights = layout, weights
        self._room_by_number = _room_by_number(layout.sides, weights)
        self._rooms = [self._rooms_of(row) for row in layout.cells]
        self._scores: dict[object, float] = {}
        self.row_score = functools.lru_cache(maxsize=4096)(self._row_score)

    def remembered_score(self, sheet: Sheet, time_left: float) -> float:
        """Return `final_score`. A plan meets most sheets again, and so does the next decision."""
        key = (
            sheet.bitsets,
            sheet.penalties,
            sheet.closed_rows,
            time_left,
            *sheet.counters.values(),
        )
        if (score := self._scores.get(key)) is None:
            if len(self._scores) > _REMEMBERED:
                self._scores.clear()
            score = self._scores[key] = self.final_score(sheet, time_left)
        return score

    def room_in(self, cell: Cross) -> float:
        """Return what an open cell adds to its row's room."""
        return self._room_by_number.get(cell.number, 0.0)

    def _rooms_of(self, row: tuple[Cross, ...]) -> list[float]:
        """Return a row's room, by its number of open cells."""
        rooms = [0.0] * (1 + self.layout.lock_cells)
        for cell in reversed(row[: -self.layout.lock_cells]):
            rooms.append(rooms[-1] + self.room_in(cell))
        return rooms

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        total = self.penalty_score(sheet.penalties, time_left)
        counts = [sheet.crosses(row) for row in range(len(self._rooms))]
        for row, crosses in enumerate(counts):
            total += self.row_score(row, len(sheet.open_cells(row)), crosses, crosses, time_left)
        return total + self.extra_for_long_rows(sheet, counts, time_left)

    def penalty_score(self, penalties: int, time_left: float) -> float:
        """Estimate the final score of a sheet's penalties."""
        # Room is what wards these off, so `avoid_gaps` weighs both.
        to_come = time_left * PENALTIES_TO_COME * self.weights.avoid_gaps
        return -penalties * self.layout.penalty_points - to_come

    def final_crosses(self, row: int, open_cells: int, count: float, time_left: float) -> float:
        """Estimate how many crosses a row will score in the end."""
        return count + time_left * self._rooms[row][open_cells] * CROSS_RATE

    def room_of(self, open_cells: tuple[Cross, ...]) -> tuple[float, bool]:
        """Return the room in a row's open cells, and whether a lock cell is among them."""
        plain = [cell for cell in open_cells if not self.layout.is_lock(cell)]
        return sum(map(self.room_in, reversed(plain))), len(plain) < len(open_cells)

    def extra_for_long_rows(self, sheet: Sheet, counts: Sequence[float], time_left: float) -> float:
        """Return what the weight of `many_crosses` adds to the rows' scores, or takes from them.

        Uneven rows score more than even rows with as many crosses in all. The weight multiplies
        that gain, so at 0 a cross is worth the same in every row.
        """
        if self.weights.many_crosses == 1 or not time_left:
            return 0.0
        finals = [
            self.final_crosses(row, len(sheet.open_cells(row)), count, time_left)
            for row, count in enumerate(counts)
        ]
        mean = sum(finals) / len(finals)
        gain = sum((crosses - mean) ** 2 for crosses in finals) / 2
        return (self.weights.many_crosses - 1) * gain

    def _row_score(
        self, row: int, open_cells: int, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate a row's final score, from its crosses as they count for points and to lock."""
        room = self._rooms[row][open_cells]
        return self.score_with(room, open_cells > 0, score_count, lock_count, time_left)

    def score_with(
        self, room: float, may_lock: bool, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate the final score of a row that has so much room."""
        layout, crosses = self.layout, score_count + time_left * room * CROSS_RATE
        score = crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
        if may_lock:
            spare = lock_count + room * CROSS_RATE - layout.crosses_to_lock
            readiness = min(max((spare + 2) / 3, 0), 1)
            # A lock is two more crosses.
            lock = time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
            score += self.weights.race_to_lock * lock
        return score


# A track's boxes are there to be spent. This is the worth of each, if its rule declares none.
UNSPENT_BOX_POINTS = 1.0


class RuleOutlook(Outlook):
    """Adds one seat's rules to the estimate: their counts, lines, counters and extra rows."""

    def __init__(self, game: Qwixx, seat: int, weights: Weights) -> None:
        blank = game.initial_state().sheets[seat]
        super().__init__(blank.layout, weights)
        self._room_of = functools.lru_cache(maxsize=1024)(self.room_of)
        self._extra_rows = list(extra_row_uses(game, seat))

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. With no time left, that is its score."""
        total = self.penalty_score(sheet.penalties, time_left) + points_from_rules(sheet)
        counts = [float(sheet.score_count(row)) for row in range(len(self.layout.rows))]
        for use in self._extra_rows:
            room = sum(self.room_in(cell) for cell in use.cells_in_reach(sheet))
            to_come = time_left * room * CROSS_RATE
            total += to_come * use.points
            counts = [now + to_come * each for now, each in zip(counts, use.counts, strict=True)]
        for row, count in enumerate(counts):
            room, may_lock = self._room_of(sheet.open_cells(row))
            total += self.score_with(room, may_lock, count, sheet.lock_count(row), time_left)
        for counter in sheet.declared_counters:
            total += time_left * points_to_come(counter, sheet.counters[counter.name])
        return total + self.extra_for_long_rows(sheet, counts, time_left)


def points_to_come(counter: Counter, value: int) -> float:
    """Estimate the points that a counter's value will earn later, besides its own `points`."""
    if counter.worth is not None:
        return counter.worth * value
    if counter.labels and not (is_scored(counter) or counter.shared or counter.pawn):
        return (counter.maximum - value) * UNSPENT_BOX_POINTS
    return 0.0


def shared_counters(game: Qwixx) -> list[Counter]:
    """Return the counters that all seats share, as their rules declare them."""
    setup = Setup(layout=game.layout, players=game.players)
    declared = (counter for rule in _unwrapped(game.rules) for counter in rule.counters(setup))
    in_play = game.initial_state().shared
    return list({counter.name: counter for counter in declared if counter.name in in_play}.values())


def _unwrapped(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield from _unwrapped([rule.rule]) if isinstance(rule, ForSeats) else [rule]
