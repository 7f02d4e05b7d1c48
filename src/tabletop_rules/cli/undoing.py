"""What `undo` at the keyboard takes back, and what is said of it."""

from collections.abc import Collection, Sequence
from typing import Any

from tabletop_rules._support.wording import listing
from tabletop_rules.core.generic import apply_for, parse_action
from tabletop_rules.core.protocols import Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.secrets import showed_a_secret
from tabletop_rules.hosting.table import Table


def take_back(table: Table[Any, Any], bots: Collection[int], names: Sequence[str]) -> str:
    """Take back a host's ending, or else a person's last play and the bots' plays after it.

    Returns:
        What to tell the players. They may undo a play that showed a secret, but are told so.

    Raises:
        IllegalActionError: No person has played.
    """
    record = table.record
    if record.ending is not None:
        table.undo()
        return "Took back the ending."
    said = f"Took back {_undo_to_a_person(table, bots)}."
    undone = _read(table, record.moves[len(table.record.moves) :])
    knowing = [
        name
        for seat, name in enumerate(names)
        if seat not in bots and showed_a_secret(table.game, seat, table.state, undone)
    ]
    if knowing:
        return f"{said} That had shown something hidden to {listing(knowing, 'and')}."
    return said


def _undo_to_a_person(table: Table[Any, Any], bots: Collection[int]) -> Any:
    """Return the person's action. If there is none, the bots' plays are put back."""
    undone: list[tuple[int | Chance, Any]] = []
    try:
        while not undone or undone[-1][0] in bots:
            undone.append(table.undo())
    except IllegalActionError:
        for actor, action in reversed(undone):
            table.play(actor, action)
        raise
    return undone[-1][1]


def _read(
    table: Table[Any, Any], moves: Sequence[tuple[int | Chance, str]]
) -> list[tuple[int | Chance, Any]]:
    """Turn a record's texts into the actions that would follow the table's state."""
    state, actions = table.state, []
    for actor, text in moves:
        action = parse_action(table.game, state, actor, text)
        state = apply_for(table.game, state, actor, action)
        actions.append((actor, action))
    return actions
