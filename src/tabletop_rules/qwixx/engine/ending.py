"""When a game ends, and who wins."""

from collections.abc import Sequence
from typing import Final

import attrs

from tabletop_rules._support.wording import listing
from tabletop_rules.core.protocols import Outcome
from tabletop_rules.core.views import why_it_ended
from tabletop_rules.qwixx.engine.position import QwixxPosition
from tabletop_rules.qwixx.engine.rulebook import Rulebook
from tabletop_rules.qwixx.model.phase import Stage
from tabletop_rules.qwixx.model.sheet import read_only

ROWS_TO_END: Final = 2
"""The number of closed rows that ends a game."""


def reason_to_end(book: Rulebook, position: QwixxPosition) -> str | None:
    """Return why this turn is the last, or None. Locked rows count even before they are closed."""
    if position.rules_ending:
        return position.rules_ending
    if position.locked_rows.bit_count() >= ROWS_TO_END:
        return "rows-locked"
    for sheet in position.sheets:
        if sheet.penalties == book.layout.penalties:
            return "penalties"
    return None


def finish(position: QwixxPosition, reason: str) -> None:
    """End the game: set the position's `stage` and `outcome`."""
    position.stage = Stage.OVER
    scores = [read_only(each).score for each in position.sheets]
    winners = position.named_winners
    sentence, tie_breakers = _sentence(reason, position.locked_rows.bit_count()), []
    if winners is None:
        winners = _top_seats(scores)
        for counter in position.rulebook.printed.counters:
            if (
                counter.breaks_ties
                and (ahead := _break_tie(position, counter.name, winners)) != winners
            ):
                winners = ahead
                tie_breakers.append(counter.title or counter.name)
    outcome = Outcome(winners=winners, scores=scores, reason=reason, sentence=sentence)
    if tie_breakers:
        sentence = (
            f"{why_it_ended(outcome, ())} The tie is broken by {listing(tie_breakers, 'and')}."
        )
        outcome = attrs.evolve(outcome, sentence=sentence)
    position.outcome = outcome


def _break_tie(position: QwixxPosition, counter: str, seats: Sequence[int]) -> tuple[int, ...]:
    values = {seat: read_only(position.sheets[seat]).counters.get(counter, 0) for seat in seats}
    return tuple(seat for seat in seats if values[seat] == max(values.values()))


def top_score_wins(
    scores: Sequence[int], reason: str, *, locked_rows: int = ROWS_TO_END
) -> Outcome:
    """Return the outcome in which every seat with the top score wins.

    If `reason` is `"rows-locked"`, the outcome's sentence says that `locked_rows` rows are locked.
    """
    sentence = _sentence(reason, locked_rows)
    return Outcome(winners=_top_seats(scores), scores=scores, reason=reason, sentence=sentence)


def _sentence(reason: str, locked_rows: int) -> str:
    """Return an outcome's sentence, or "" to use the default sentence for `reason`."""
    if reason != "rows-locked" or locked_rows == ROWS_TO_END:
        return ""
    number = {1: "One", 3: "Three", 4: "Four"}.get(locked_rows, locked_rows)
    return f"{number} {'row is' if locked_rows == 1 else 'rows are'} locked."


def _top_seats(scores: Sequence[int]) -> tuple[int, ...]:
    top = max(scores)
    return tuple([seat for seat, score in enumerate(scores) if score == top])
