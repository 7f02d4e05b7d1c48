"""Tickets, which name a decision, and cursors, which name a place among the events."""

from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Chance
from tabletop_rules.core.turns import Actor, written_actor
from tabletop_rules.core.views import outcome_data, view_of
from tabletop_rules.errors import IllegalActionError, OptionError
from tabletop_rules.hosting.history import History, count_in, digest


def ticket_for(history: History[Any, Any], actor: Actor) -> str:
    """Name an actor's decision by what it knew when the decision came up.

    What other seats have answered since then is left out, so their answers keep it good.
    """
    viewer = None if isinstance(actor, Chance) else actor
    table = history.start.trail.fingerprint(viewer).digest
    now = history.now
    facts: list[object] = [table, written_actor(actor), now.plays.get(actor, 0)]
    if actor in now.asked_at:
        asked = history.at(now.asked_at[actor])
        facts += [asked.trail.past(viewer), view_of(history.game, asked.state, viewer)]
    return digest(*facts)


def check_ticket(history: History[Any, Any], actor: Actor, ticket: str) -> None:
    """Refuse a ticket that does not name the decision in front of an actor."""
    is_at_table = isinstance(actor, Chance) or 0 <= actor < history.game.players
    if not is_at_table or ticket != ticket_for(history, actor):
        raise IllegalActionError(
            "stale",
            "This was sent for a decision that is not the one in front of you; look at the table "
            "again.",
            {"seat": written_actor(actor)},
        )


def cursor_for(history: History[Any, Any], viewer: int | None) -> str:
    """Name the place after all the events that a viewer has so far."""
    fingerprint = history.now.trail.fingerprint(viewer)
    if history.ending is not None:
        fingerprint = fingerprint.after(outcome_data(history.ending))
    return fingerprint.cursor


def place_of(history: History[Any, Any], viewer: int | None, cursor: str) -> int:
    """Return how many moves had been made when a cursor was given out."""
    moment = history.first_with(count_in(cursor), viewer)
    if moment.trail.fingerprint(viewer).cursor != cursor:
        raise IllegalActionError(
            "stale",
            "This cursor is from before an undo, or from another table; ask for all the events "
            "again.",
            {"viewer": viewer},
        )
    return moment.place


def require_text(name: str, value: object) -> None:
    """Refuse a ticket or a cursor that is neither text nor None."""
    if not isinstance(value, str | None):
        raise OptionError(f"{name} must be a text from the table, or None, not {brief(value)}.")
