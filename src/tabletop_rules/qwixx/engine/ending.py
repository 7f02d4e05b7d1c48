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
    position.outcome = top_score_wins([sheet_of(each).score for each in position.sheets], reason)


def top_score_wins(scores: Sequence[int], reason: str) -> Outcome:
    """Return the outcome in which every seat with the top score wins."""
    top = max(scores)
    winners = [seat for seat, score in enumerate(scores) if score == top]
    return Outcome(winners=winners, scores=scores, reason=reason)
