"""What an action caused, told from the boards before and after it."""

from collections.abc import Iterator

from tabletop_rules import Event, qwixx
from tabletop_rules.qwixx import Cross, QwixxAction, Roll
from tabletop_rules_variants.duel.board import PLACES, Board, is_last, spoken
from tabletop_rules_variants.duel.state import DuelState


def between(
    before: DuelState, actor: object, action: QwixxAction, after: DuelState, viewer: object
) -> Iterator[Event]:
    """Yield the events of the action that led from one state to the next."""
    seat = before.active
    if isinstance(action, Roll):
        yield qwixx.roll_event(seat, action)
    elif isinstance(action, Cross):
        yield from _of_token(before.board, seat, action, after.board)
    else:
        yield qwixx.pass_event(seat)
        if after.board.penalties != before.board.penalties:
            yield qwixx.penalty_event(seat)


def _of_token(before: Board, seat: int, cell: Cross, after: Board) -> Iterator[Event]:
    row, _ = PLACES[cell]
    below, count = before.stack_on(cell), 1
    facts = {"cell": str(cell), "color": cell.color, "number": cell.number}
    if below and below.seat == seat:
        count += below.height
    elif below:
        sentence = f"{{{seat}}} knocks {{seat}}'s token off {spoken(cell)}."
        yield Event("knocked-off", below.seat, facts | {"by": seat}, sentence=sentence)

    stacked = f", for a stack of {count}" if count > 1 else ""
    sentence = f"{{seat}} puts a token on {spoken(cell)}{stacked}."
    yield Event("placed", seat, facts | {"count": count}, sentence=sentence)

    if is_last(cell):
        if after.locks[row] == seat:
            yield qwixx.lock_event(seat, row)
        yield qwixx.close_event(row)
