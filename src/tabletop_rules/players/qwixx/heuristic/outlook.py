"""Estimates the final score of a Qwixx sheet, using the four strategies in `Weights`.

Two terms recur. A row's "room" is the sum of its open cells, each weighted by how likely its number
is to be rolled. `time_left` is the estimated fraction of the game that remains, from 0 to 1.

The constants were tuned by cross-entropy search for the best mean solitaire score on the classic
sheet. The exception is `WITH_RIVALS`, which was tuned by playing matches.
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

_MAX_ACTIONS = 500  # Limits a simulated round, since a rule might ask questions forever.


@attrs.frozen
class Prerequisite:
    """A layout cell that must be crossed before a cell in an extra row becomes legal."""

    cell: Cross
    lasts: bool  # Whether the extra cell stays legal after a cross further right in this row.

    def is_attainable(self, sheet: Sheet) -> bool:
        """Return whether this cell enables the extra cell now, or is still open to be crossed."""
        row = sheet.row_of(self.cell)
        if not sheet.is_crossed(self.cell):
            return self.cell in sheet.open_cells(row)
        return self.lasts or sheet.crossed_cells(row)[-1] == self.cell


@attrs.frozen
class ExtraRowUse:
    """The effect of one cross in an extra row, and the prerequisites of that row's cells."""

    row: int
    counts: tuple[int, ...]  # The increase in each layout row's `score_count`.
    points: int  # The increase in the score lines that rules add.
    prerequisites: dict[Cross, list[Prerequisite]]  # Any one suffices. Unlisted cells need none.

    def cells_in_reach(self, sheet: Sheet) -> Iterator[Cross]:
        """Yield the row's open cells, except those whose prerequisites can no longer be met."""
        for cell in sheet.open_cells(self.row):
            if cell not in self.prerequisites or any(
                each.is_attainable(sheet) for each in self.prerequisites[cell]
            ):
                yield cell


def extra_row_uses(game: Qwixx, seat: int) -> Iterator[ExtraRowUse]:
    """Yield an `ExtraRowUse` for each of `seat`'s extra rows that a simulation manages to cross."""
    blank = game.initial_state().sheets[seat]
    for row in range(len(blank.layout.rows), len(blank.row_names)):
        if use := _ExtraRowProbe(game, seat).use_of(row):
            yield use


def points_from_rules(sheet: Sheet) -> int:
    """Return the total of the score lines that rules add, which excludes rows and penalties."""
    return sum(points for _, points in sheet.score_lines[len(sheet.layout.rows) + 1 :])


class _ExtraRowProbe:
    """Discovers how an extra row works by simulating opening turns in which only `seat` crosses."""

    def __init__(self, game: Qwixx, seat: int) -> None:
        self._game, self._seat = game, seat
        self._start = game.initial_state()
        self._blank = self._start.sheets[seat]

    def use_of(self, row: int) -> ExtraRowUse | None:
        prerequisites: dict[Cross, list[Prerequisite]] = {}
        example = None
        for cell in self._blank.cells(row):
            if self._after(self._start, cell):
                example = example or (self._start, cell)
                continue
            for prerequisite, state in self._prerequisites_of(cell):
                prerequisites.setdefault(cell, []).append(prerequisite)
                example = example or (state, cell)
        if example is None or (end := self._after(*example)) is None:
            return None
        before, after = example[0].sheets[self._seat], end.sheets[self._seat]
        rows = range(len(before.layout.rows))
        counts = tuple(after.score_count(each) - before.score_count(each) for each in rows)
        return ExtraRowUse(
            row, counts, points_from_rules(after) - points_from_rules(before), prerequisites
        )

    def _prerequisites_of(self, cell: Cross) -> Iterator[tuple[Prerequisite, QwixxState]]:
        """Yield each layout cell of the same number that enables `cell`, with the new state."""
        for row in self._blank.layout.cells:
            for first, next_cell in itertools.pairwise(row):
                state = self._after(self._start, first) if first.number == cell.number else None
                if state and self._after(state, cell):
                    moved_on = self._after(state, next_cell)
                    lasts = not moved_on or bool(self._after(moved_on, cell))
                    yield Prerequisite(first, lasts=lasts), state

    def _after(self, state: QwixxState, cell: Cross) -> QwixxState | None:
        """Play on with dice fixed to `cell`'s number, and return the state after crossing `cell`.

        Return `None` if the cell does not become legal within one round.
        """
        game, seat, turns = self._game, self._seat, 0
        for _ in range(_MAX_ACTIONS):
            if cell in game.actions_for(state, seat):
                return game.apply_for(state, seat, cell)
            actor, actions = game.to_act(state), game.actions(state)
            turns += state.dice is None
            if actor is None or turns > game.players:
                break
            action = PASS if actor is not CHANCE and PASS in actions else actions[0]
            if (
                isinstance(action, Roll)
                and (loaded := _roll_offering(cell.number, action)) in actions
            ):
                action = loaded
            state = game.apply(state, action)
        return None


def _roll_offering(number: int, roll: Roll) -> Roll:
    """Return a roll of the same dice that offers `number` as the white sum and in every color."""
    low, high = number // 2, number - number // 2
    colored = {die: high for die in roll.faces if not die.startswith("white")}
    return Roll((low, high), **colored)


# `likely_sums`: an open cell's room is (its probability / the likeliest sum's) ** ODDS_POWER.
ODDS_POWER = 0.7
# `many_crosses`: the fraction of a row's room that is expected to become crosses. A row's score
# grows quadratically, so room is worth more in a row that already has many crosses.
CROSS_RATE = 0.72
# `avoid_gaps`: extra points per unit of room, because open cells also prevent penalties.
ROOM_POINTS = 2.2
# `race_to_lock`: the chance of locking, per lock cell, for a row certain to have enough crosses.
LOCK_CHANCE = 0.22
# `time_left` is multiplied by these: once per penalty, and once if any row is closed.
AFTER_PENALTY = 0.96
AFTER_CLOSED_ROW = 0.85
# `time_left` is multiplied by this in a multiplayer game, since opponents may end the game early.
WITH_RIVALS = 0.45
# The points that future penalties are expected to cost when `time_left` is 1.
PENALTIES_TO_COME = 15
_SCORE_CACHE_SIZE = 500


def time_left_for(sheets: Sequence[Sheet]) -> float:
    """Estimate the fraction of an unfinished game that remains, from all players' sheets."""
    return time_left_after(
        max([sheet.penalties for sheet in sheets]),
        any(sheet.closed_rows for sheet in sheets),
        len(sheets),
    )


def time_left_after(most_penalties: int, has_closed_row: bool, players: int) -> float:
    """Estimate the fraction of a game that remains, from its penalties and closed rows."""
    left = AFTER_PENALTY**most_penalties
    if has_closed_row:
        left *= AFTER_CLOSED_ROW
    return left * WITH_RIVALS if players > 1 else left


def _room_by_number(sides: int, weights: Weights) -> dict[int, float]:
    """Map each sum of two dice to the room that an open cell with that number adds."""
    odds = {number: (sides - abs(number - sides - 1)) / sides for number in range(2, 2 * sides + 1)}
    worth = {number: odds[number] ** (ODDS_POWER * weights.likely_sums) for number in odds}
    # Normalize, so that `likely_sums` only redistributes room and `avoid_gaps` sets the total.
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

    def cached_final_score(self, sheet: Sheet, time_left: float) -> float:
        """Return `final_score`, cached because most sheets recur within and between decisions."""
        key = (
            sheet.bitsets,
            sheet.penalties,
            sheet.closed_rows,
            time_left,
            *sheet.counters.values(),
        )
        if (score := self._scores.get(key)) is None:
            if len(self._scores) > _SCORE_CACHE_SIZE:
                self._scores.clear()
            score = self._scores[key] = self.final_score(sheet, time_left)
        return score

    def room_in(self, cell: Cross) -> float:
        """Return the room that `cell` adds to its row while it is open."""
        return self._room_by_number.get(cell.number, 0.0)

    def _rooms_of(self, row: tuple[Cross, ...]) -> list[float]:
        """Return a list of the row's room, indexed by its number of open cells."""
        rooms = [0.0] * (1 + self.layout.lock_cells)
        for cell in reversed(row[: -self.layout.lock_cells]):
            rooms.append(rooms[-1] + self.room_in(cell))
        return rooms

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. If `time_left` is 0, this is its current score."""
        total = self.penalty_score(sheet.penalties, time_left)
        counts = [sheet.crosses(row) for row in range(len(self._rooms))]
        for row, crosses in enumerate(counts):
            total += self.row_score(row, len(sheet.open_cells(row)), crosses, crosses, time_left)
        return total + self.extra_for_long_rows(sheet, counts, time_left)

    def penalty_score(self, penalties: int, time_left: float) -> float:
        """Estimate the negative points from penalties, both taken and still to come."""
        # Room prevents future penalties, so `avoid_gaps` scales their cost as it scales room.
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
        """Return the score adjustment for a `many_crosses` weight other than 1.

        For the same total of crosses, uneven rows score more than even rows. The weight multiplies
        that gain, so at weight 0 a cross is worth the same in every row.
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
        """Estimate a row's final score. This is `score_with`, given the number of open cells."""
        room = self._rooms[row][open_cells]
        return self.score_with(room, open_cells > 0, score_count, lock_count, time_left)

    def score_with(
        self, room: float, may_lock: bool, score_count: float, lock_count: float, time_left: float
    ) -> float:
        """Estimate a row's final score from its room and its current crosses.

        `score_count` is the number of crosses that score, and `lock_count` the number that count
        toward a lock. Rules can make the two differ.
        """
        layout, crosses = self.layout, score_count + time_left * room * CROSS_RATE
        score = crosses * (crosses + 1) / 2 + time_left * room * ROOM_POINTS
        if may_lock:
            spare = lock_count + room * CROSS_RATE - layout.crosses_to_lock
            readiness = min(max((spare + 2) / 3, 0), 1)
            # Locking adds two crosses (the cell and the padlock): 2 * crosses + 3 points.
            lock = time_left * readiness * LOCK_CHANCE * layout.lock_cells * (2 * crosses + 3)
            score += self.weights.race_to_lock * lock
        return score


# The value of each unused box of a counter, such as a joker, if the counter declares no `worth`.
UNSPENT_BOX_POINTS = 1.0


class RuleOutlook(Outlook):
    """An `Outlook` that also values the scoring, counters and extra rows of a seat's rules."""

    def __init__(self, game: Qwixx, seat: int, weights: Weights) -> None:
        blank = game.initial_state().sheets[seat]
        super().__init__(blank.layout, weights)
        self._room_of = functools.lru_cache(maxsize=1024)(self.room_of)
        self._extra_rows = list(extra_row_uses(game, seat))

    def final_score(self, sheet: Sheet, time_left: float) -> float:
        """Estimate a sheet's final score. If `time_left` is 0, this is its current score."""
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
    """Estimate the future points from a counter at `value`, excluding those it already scores."""
    if counter.worth is not None:
        return counter.worth * value
    if counter.labels and not (is_scored(counter) or counter.shared or counter.pawn):
        return (counter.maximum - value) * UNSPENT_BOX_POINTS
    return 0.0


def shared_counters(game: Qwixx) -> list[Counter]:
    """Return the `Counter` declarations of the game's shared counters."""
    setup = Setup(layout=game.layout, players=game.players)
    declared = (counter for rule in _unwrapped(game.rules) for counter in rule.counters(setup))
    in_play = game.initial_state().shared
    return list({counter.name: counter for counter in declared if counter.name in in_play}.values())


def _unwrapped(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield from _unwrapped([rule.rule]) if isinstance(rule, ForSeats) else [rule]
