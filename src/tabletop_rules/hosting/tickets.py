"""Tickets and cursors: strings that a client gets from a table and later sends back.

A ticket identifies a seat's pending decision, so that an outdated play can be rejected. A cursor
identifies a position in the list of events.
"""

from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.core.views import outcome_data, view_of
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.hosting.history import History, count_in_cursor, digest


def ticket_for(history: History[Any, Any], actor: Actor) -> str:
    """Return the ticket for the actor's pending decision: a hash of what it knew at the start.

    Later simultaneous moves by other seats are not hashed, so they do not invalidate the ticket.
    """
    viewer = None if isinstance(actor, Chance) else actor
    table = history.start.hashes.fingerprint(viewer).digest
    now = history.now
    facts: list[object] = [table, written_actor(actor), now.plays.get(actor, 0)]
    if actor in now.asked_at:
        asked = history.at(now.asked_at[actor])
        facts += [asked.hashes.ticket_data(viewer), view_of(history.game, asked.state, viewer)]
    return digest(*facts)


def check_ticket(history: History[Any, Any], actor: Actor, ticket: str) -> None:
    """Raise `IllegalActionError` (code `stale`) unless `ticket` is the actor's current ticket."""
    is_at_table = isinstance(actor, Chance) or 0 <= actor < history.game.players
    if not is_at_table or ticket != ticket_for(history, actor):
        raise IllegalActionError(
            "stale",
            "This was sent for a decision that is not the one in front of you; look at the table "
            "again.",
            {"seat": written_actor(actor)},
        )


def cursor_for(history: History[Any, Any], viewer: int | None) -> str:
    """Return the cursor that points just past the latest event that `viewer` can see."""
    fingerprint = history.now.hashes.fingerprint(viewer)
    if history.ending is not None:
        fingerprint = fingerprint.after(outcome_data(history.ending))
    return fingerprint.cursor


def moves_before_cursor(history: History[Any, Any], viewer: int | None, cursor: str) -> int:
    """Return the number of moves before `cursor`. Raise `IllegalActionError` if it is stale."""
    moment = history.first_with_count(count_in_cursor(cursor), viewer)
    if moment.hashes.fingerprint(viewer).cursor != cursor:
        raise IllegalActionError(
            "stale",
            "This cursor is from before an undo, or from another table; ask for all the events "
            "again.",
            {"viewer": viewer},
        )
    return moment.index


def require_text(name: str, value: object) -> None:
    """Raise `OptionError` unless `value`, a ticket or a cursor, is a string or `None`."""
    if not isinstance(value, str | None):
        raise OptionError(f"{name} must be a text from the table, or None, not {brief(value)}.")
