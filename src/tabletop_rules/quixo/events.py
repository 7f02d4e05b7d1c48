"""Builds the `Event` for a Quixo action. This is done on request, so `apply` is not slowed."""

from tabletop_rules.core.events import Event
from tabletop_rules.quixo.actions import Move, QuixoAction
from tabletop_rules.quixo.snapshot import Snapshot
from tabletop_rules.quixo.tables import Tables
from tabletop_rules.rule_parts.values import Choice


def action_event(before: Snapshot, action: QuixoAction) -> Event:
    """Describe a legal action of the seat to move."""
    seat = before.turn.seat
    if isinstance(action, Move):
        return _moved(before, action)
    if isinstance(action, Choice):
        sentence = f"{{seat}} chooses: {action}."
        return Event("chose", seat, {"choice": action.text}, sentence=sentence)
    return Event("passed", seat, sentence="{seat} passes.")


def slid_cells(tables: Tables, move: Move) -> dict[str, str]:
    """Map the cell of each cube that `move` slides to its new cell, nearest to the gap first."""
    slide, names = tables.slides[move], tables.grid.names
    return {
        names[end - slide.step]: names[end] for end in range(slide.take, slide.put, -slide.step)
    }


def _moved(before: Snapshot, move: Move) -> Event:
    tables, mover = before.turn.tables, before.turn.seat
    owner = tables.seating.partner(mover) if move.partner else mover
    slid = [
        {"from": start, "to": end, "seat": tables.owner(before.cubes, start)}
        for start, end in slid_cells(tables, move).items()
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
    return Event("moved", mover, data, sentence=sentence)
