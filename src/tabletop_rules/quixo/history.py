"""The earlier positions that a game with the house rule `repetitions` remembers.

A marked cube never turns blank again, so no position from before the last blank was taken can come
back, and a history starts afresh there. It is sorted: the order in which positions came makes no
difference to the game, so it must make none to a state's equality.
"""

from collections import Counter

from tabletop_rules.errors import InvalidStateError
from tabletop_rules.quixo.snapshot import History, Snapshot


def extended(before: Snapshot, cubes_after: int) -> History:
    """Return the history after a move or a pass."""
    tables = before.turn.tables
    took_a_blank = tables.symbol_counts(cubes_after) != tables.symbol_counts(before.cubes)
    if took_a_blank or before.turn.blank_turns:
        return ()
    return tuple(sorted((*before.history, (before.cubes, before.turn.seat))))


def earlier_occurrences(snapshot: Snapshot) -> int:
    """Return how often this board has stood before, with the same seat to move."""
    return snapshot.history.count((snapshot.cubes, snapshot.turn.seat))


def require_possible(history: History, repetitions: int | None) -> None:
    """Refuse a history that a game with this option could not have."""
    if not history:
        return
    if repetitions is None:
        raise InvalidStateError(
            "The state has a history of positions, but this game does not count repetitions."
        )
    most = max(Counter(history).values())
    if most >= repetitions:
        raise InvalidStateError(
            f"The state's history holds one position {most} times, but with repetitions="
            f"{repetitions} the game would have ended there."
        )
