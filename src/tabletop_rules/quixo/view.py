"""A position of Quixo as JSON data, from which a client draws it without knowing the rules."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tabletop_rules.core.views import outcome_data
from tabletop_rules.quixo.snapshot import Snapshot


def board_view(snapshot: Snapshot, basic: Mapping[str, Any]) -> dict[str, Any]:
    """Return `basic`, the keys that every game's view has, plus Quixo's own keys."""
    tables = snapshot.turn.tables
    grid, seating = tables.grid, tables.seating
    owners = tables.owners(snapshot.cubes)
    ends = _ends_by_cube(snapshot, set(basic["actions"]))

    def cube(cell: int) -> dict[str, Any]:
        seat = owners[cell]
        return {
            "cell": grid.names[cell],
            "row": grid.size - 1 - cell // grid.size,
            "column": cell % grid.size,
            "seat": seat,
            "symbol": None if seat is None else seating.symbols[seat],
            "ends": ends[cell],
        }

    winners = basic["outcome"]["winners"] if basic["outcome"] else ()
    return {
        **basic,
        "prompt": _prompt(snapshot, basic["actions"], any(ends.values()))
        if basic["actions"]
        else "",
        "size": grid.size,
        "seats": [
            {"symbol": symbol, "partner": seating.partner(seat)}
            for seat, symbol in enumerate(seating.symbols)
        ],
        "cubes": list(map(cube, grid.reading_order)),
        # If the winners have no line (a custom judge may make lines lose), show any seat's lines.
        "lines": lines_of(snapshot, winners) or lines_of(snapshot, range(tables.players)),
        "turn": snapshot.turn.seat,
        "moves": snapshot.moves,
        "blank_turns": snapshot.turn.blank_turns,
        "occurrences": snapshot.earlier_occurrences() + 1,
    }


def _prompt(snapshot: Snapshot, actions: Sequence[str], can_move: bool) -> str:
    """Explain a move to the seat whose turn it is. Rules add their own sentences later."""
    if not can_move:
        return "You can take no cube, so pass." if actions == ["pass"] else "You can take no cube."
    has_partner = snapshot.turn.tables.seating.partner(snapshot.turn.seat) is not None
    own = "pointing at you" if has_partner else "your own"
    which = "which must be blank" if snapshot.turn.blank_turns else f"blank or {own}"
    move = (
        f"Take a cube from the edge, {which}, and push it in at another end of its row or column."
    )
    if not has_partner:
        return move
    return f"{move} Point it at yourself or your partner, who alone may take it again."


def spectator_view(snapshot: Snapshot) -> dict[str, Any]:
    """Return a spectator's view from a snapshot alone, for callers without the `Quixo` object."""
    outcome = snapshot.outcome
    basic = {
        "viewer": None,
        "waiting_for": [] if outcome else [snapshot.turn.seat],
        "actions": [],
        "scores": None,
        "outcome": outcome and outcome_data(outcome),
    }
    return board_view(snapshot, basic)


def lines_of(snapshot: Snapshot, seats: Collection[int]) -> list[list[str]]:
    """Return the cells of each full line of these seats' symbols."""
    tables = snapshot.turn.tables
    lines = (line for seat in seats for line in tables.lines(snapshot.cubes, seat))
    return [list(tables.grid.named(line)) for line in dict.fromkeys(lines)]


def _ends_by_cube(snapshot: Snapshot, actions: set[str]) -> defaultdict[int, list[dict[str, Any]]]:
    tables, mover = snapshot.turn.tables, snapshot.turn.seat
    ends: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    for move, slide in tables.slides.items():
        if str(move) in actions:
            seat = tables.seating.partner(mover) if move.partner else mover
            ends[slide.take].append({"cell": move.put, "seat": seat, "action": str(move)})
    return ends
