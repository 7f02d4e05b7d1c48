"""What `undo` at the keyboard takes back, and what is said of it."""

from collections.abc import Collection, Sequence
from typing import Any

from tabletop_rules._support.wording import listing
from tabletop_rules.core.generic import chance_verb, has_secrets
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.table import Table, history_of
from tabletop_rules.hosting.undo import plan_undo


def take_back(
    table: Table[Any, Any],
    actor: int | Chance | None,
    bots: Collection[int],
    names: Sequence[str],
) -> str:
    """Take back a host's ending, or else the last play of an actor or of any person.

    Returns:
        What to tell the players. People at one keyboard are trusted to undo over rolls and
        secrets, but everyone is told what had been seen.

    Raises:
        IllegalActionError: There is no such play, or another person's has followed it.
    """
    history = history_of(table)
    if history.ending is not None:
        table.undo()
        return "Took back the ending."
    if actor is None:
        actors = (step.actor for step in reversed(history.steps) if step.actor not in bots)
        actor = next((each for each in actors if table.manual_dice or each is not CHANCE), None)
    if actor is None:
        raise IllegalActionError("nothing-to-undo", "Nothing has been played that could be undone.")
    undo = plan_undo(history, actor, bots, manual_dice=table.manual_dice)
    table.undo(actor, across=bots, trusted=True)

    people = [seat for seat in range(len(names)) if seat not in bots]
    verb = chance_verb(table.game)
    if has_secrets(table.game) and (len(people) > 1 or actor is CHANCE):
        # The action may be a secret, and the next player to be asked reads this too.
        taken = f"the last {verb}" if actor is CHANCE else f"{names[actor]}'s last play"
    else:
        whose = f"the {verb}" if actor is CHANCE else f"{names[actor]}'s"
        taken = f"{whose} {undo.play.action}"
    sentences = [f"Took back {taken}."]
    if knowing := [names[seat] for seat in people if undo.may_have_shown_a_secret(seat)]:
        sentences.append(f"That may have shown something hidden to {listing(knowing, 'and')}.")
    if undo.removes_a_later_roll:
        sentences.append(f"The {verb} after it was seen, and will come again.")
    return " ".join(sentences)
