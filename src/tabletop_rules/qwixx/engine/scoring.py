"""How crosses count, for a lock and for the score."""

from functools import partial

from tabletop_rules._support.frozen import quick_constructor
from tabletop_rules.qwixx.engine.seat_rules import SeatRules
from tabletop_rules.qwixx.model.printed import Row
from tabletop_rules.qwixx.model.sheet import row_points, sheet_of
from tabletop_rules.qwixx.model.sheet_data import SheetData
from tabletop_rules.qwixx.rules.checks import checked_count, checked_lines
from tabletop_rules.qwixx.rules.contexts import Tally
from tabletop_rules.rule_parts.counter import is_scored, points_at

_tally = quick_constructor(Tally)


def lock_count(rules: SeatRules, seat: int, sheet: SheetData, row: Row) -> int:
    """Return how many crosses a row has toward its lock."""
    crosses = sheet.crosses_in_cells(row)
    for rule in rules.lock_count:
        tally = _tally(sheet_of(sheet), seat, row.index, crosses)
        crosses = checked_count(rule, rule.lock_count(tally))
    return crosses


def can_lock(rules: SeatRules, seat: int, sheet: SheetData, row: Row) -> bool:
    """Return whether a row has enough crosses to be locked."""
    return lock_count(rules, seat, sheet, row) >= rules.printed.layout.crosses_to_lock


def score_count(rules: SeatRules, seat: int, sheet: SheetData, row: Row) -> int:
    """Return how many crosses a row scores."""
    crosses = sheet.crosses(row)
    for rule in rules.score_count:
        tally = _tally(sheet_of(sheet), seat, row.index, crosses)
        crosses = checked_count(rule, rule.score_count(tally))
    return max(crosses, 0)


def score_lines(rules: SeatRules, seat: int, sheet: SheetData) -> list[tuple[str, int]]:
    """Return the name and points of the rows, the penalties, and what the rules add."""
    printed = rules.printed
    count = partial(score_count, rules, seat, sheet) if rules.score_count else sheet.crosses
    lines = [(row.name, row_points(count(row))) for row in printed.scored_rows]
    lines.append(("penalties", -sheet.penalties * printed.layout.penalty_points))
    for counter, value in zip(printed.counters, sheet.counters, strict=True):
        if is_scored(counter):
            lines.append((counter.name, points_at(counter, value)))
    for rule in rules.score_lines:
        lines += checked_lines(rule, rule.score_lines(sheet_of(sheet)))
    return lines
