"""What an action of Quixo causes. It is worked out on request, so play pays nothing for it."""

from tabletop_rules.core.events import Event, literal
from tabletop_rules.core.passing import Pass
from tabletop_rules.quixo.actions import Move
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.rule_parts.choice import Choice


def action_event(before: Snapshot, seat: int | None, action: object) -> Event:
    """Describe a legal action of a seat, or of chance if the seat is `None`."""
    if isinstance(action, Pass):
        return Event("passed", seat, sentence="{seat} passes.")
    if isinstance(action, Move) and action in before.turn.tables.slides:
        return _moved(before, seat, action)
    if isinstance(action, Choice):
        return Event(
            "chose", seat, {"choice": action.text}, sentence=f"{{seat}} chooses: {action}."
        )
    # A subclass may have actions of its own.
    sentence = f"{{seat}} plays {literal(str(action))}."
    return Event("played", seat, {"action": str(action)}, sentence=sentence)


def _moved(before: Snapshot, seat: int | None, move: Move) -> Event:
    tables, mover = before.turn.tables, before.turn.seat
    slide, names, owners = tables.slides[move], tables.grid.names, tables.owners(before.cubes)
    owner = tables.seating.partner(mover) if move.partner else mover
    # Nearest to the gap first, so that each cube slides onto a cell that is free.
    slid = [
        {"from": names[cell - slide.step], "to": names[cell], "seat": owners[cell - slide.step]}
        for cell in range(slide.take, slide.put, -slide.step)
    ]
    data = {
        "take": move.take,
        "put": move.put,
        "seat": owner,
        "symbol": tables.seating.symbols[mover],
        "slid": slid,
    }
    pointing = f", pointing at {{{owner}}}" if move.partner else ""
    sentence = f"{{seat}} takes {move.take} and pushes it in at {move.put}{pointing}."
    return Event("moved", seat, data, sentence=sentence)
