"""What a Qwixx sheet with rules is likely to score."""

import functools
from collections.abc import Iterable, Iterator

from tabletop_rules.players.qwixx.heuristic.extra_rows import extra_row_uses, points_from_rules
from tabletop_rules.players.qwixx.heuristic.outlook import CROSS_RATE, Outlook
from tabletop_rules.players.qwixx.heuristic.weights import Weights
from tabletop_rules.qwixx import Counter, ForSeats, Qwixx, Rule, Setup, Sheet
from tabletop_rules.rule_parts.counter import is_scored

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
