"""What `undo` at the keyboard takes back, and what is said of it."""

from collections.abc import Collection, Sequence
from typing import Any

from tabletop_rules._support.wording import listing
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.secrets import showed_a_secret
from tabletop_rules.hosting.table import Table, history_of


def take_back(
    table: Table[Any, Any],
    actor: int | Chance | None,
    bots: Collection[int],
    names: Sequence[str],
    real_dice: bool,
) -> str:
    """Take back a host's ending, or else the last play of an actor or of any person.

    Returns:
        What to tell the players. They may undo a play that showed a secret, but are told so.

    Raises:
        IllegalActionError: There is no such play, or another person's has followed it.
    """
    before = history_of(table)
    if before.ending is not None:
        table.undo()
        return "Took back the ending."
    by_people = [
        step
        for step in before.steps
        if step.actor not in bots and (real_dice or step.actor is not CHANCE)
    ]
    play = next((step for step in by_people[::-1] if actor in (None, step.actor)), None)
    if play is None:
        who = "Nothing has been played" if actor is None else "This player has played nothing"
        raise IllegalActionError("nothing-to-undo", f"{who} that could be undone.")
    try:
        table.undo(play.actor, across=bots)
    except IllegalActionError as error:
        if error.details.get("why") != "secret" or play is not by_people[-1]:
            raise
        while table.plays(play.actor) == play.after.plays[play.actor]:
            table.undo()

    undone = [(step.actor, step.action) for step in before.steps[play.before.place :]]
    for kept in history_of(table).steps[play.before.place :]:
        undone.remove((kept.actor, kept.action))
    knowing = [
        name
        for seat, name in enumerate(names)
        if seat not in bots and showed_a_secret(table.game, seat, table.state, undone)
    ]
    whose = "the roll" if play.actor is CHANCE else f"{names[play.actor]}'s"
    seen = f" That had shown something hidden to {listing(knowing, 'and')}." if knowing else ""
    return f"Took back {whose} {play.action}.{seen}"
