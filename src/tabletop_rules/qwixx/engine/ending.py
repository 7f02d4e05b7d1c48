"""When a game ends, and who wins."""

from collections.abc import Sequence
from typing import Final

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.sheet import sheet_of

ROWS_TO_END: Final = 2
"""The number of closed rows that ends a game."""


def reason_to_end(book: Rulebook, position: QwixxPosition) -> str | None:
    """Return why this turn is the last, or None if it is not. A lock counts before it closes."""
    if position.rules_ending:
        return position.rules_ending
    if position.locked_rows.bit_count() >= ROWS_TO_END:
        return "rows-locked"
    for sheet in position.sheets:
        if sheet.penalties == book.layout.penalties:
            return "penalties"
    return None


def finish(position: QwixxPosition, reason: str) -> None:
    """End the game."""
    position.stage = Stage.OVER
    scores = [sheet_of(each).score for each in position.sheets]
    winners = position.named_winners
    if winners is None:
        winners = _top_seats(scores)
        for counter in position.rulebook.printed.counters:
            if counter.breaks_ties:
                winners = _with_the_most(position, counter.name, winners)
    position.outcome = Outcome(winners=winners, scores=scores, reason=reason)


def _with_the_most(position: QwixxPosition, counter: str, seats: Sequence[int]) -> tuple[int, ...]:
    values = {seat: sheet_of(position.sheets[seat]).counters.get(counter, 0) for seat in seats}
    return tuple(seat for seat in seats if values[seat] == max(values.values()))


def top_score_wins(scores: Sequence[int], reason: str) -> Outcome:
    """Return the outcome in which every seat with the top score wins."""
    return Outcome(winners=_top_seats(scores), scores=scores, reason=reason)


def _top_seats(scores: Sequence[int]) -> tuple[int, ...]:
    top = max(scores)
    return tuple([seat for seat, score in enumerate(scores) if score == top])
