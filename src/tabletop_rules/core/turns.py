"""The `Actor` type (a seat or `CHANCE`), and the turn-order errors that all games share."""

import re
from collections.abc import Sequence

from tabletop_rules._support.text import isolated, printable
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.errors import IllegalActionError, InvalidStateError

Actor = int | Chance


def as_actor(seat: object) -> Actor | None:
    """Return `seat` as an `int` or `CHANCE`, or `None` if it is neither."""
    return CHANCE if seat is CHANCE else as_int(seat)


def written_actor(actor: Actor | None) -> int | str | None:
    """Return an actor as JSON data: a seat number, or "chance". `None` stays `None`."""
    if isinstance(actor, Chance):
        return actor.value
    return None if actor is None else int(actor)


def precondition_error(
    not_an_action: IllegalActionError | None,
    seat: object,
    waiting: Sequence[Actor],
    chance_verb: str = "roll",
) -> IllegalActionError | None:
    """Return the error to raise before any game rule is checked, or `None` if there is none.

    In order of priority, that is `not_an_action`, a `game-over` error or a `not-your-turn` error.
    """
    if not_an_action is None and as_actor(seat) not in waiting:
        return out_of_turn_error(seat, waiting, chance_verb)
    return not_an_action


def out_of_turn_error(
    seat: object, waiting: Sequence[Actor], chance_verb: str = "roll"
) -> IllegalActionError:
    """Return the `not-your-turn` error for `seat`, or `game-over` if `waiting` is empty."""
    if not waiting:
        return game_over_error()
    seats = listing((f"seat {each}" for each in waiting), "and")
    who = f"a {chance_verb}" if waiting[0] is CHANCE else seats
    whose = f"time to {chance_verb}" if seat is CHANCE else f"the turn of seat {brief(seat)}"
    problem = f"It is not {whose}"
    if as_actor(seat) is None:
        problem = f"A seat is a whole number or CHANCE, not {brief(seat)}"
    details = {"seat": written_actor(as_actor(seat)), "waiting_for": [*map(written_actor, waiting)]}
    return IllegalActionError("not-your-turn", f"{problem}; the game waits for {who}.", details)


def with_names(error: IllegalActionError, names: Sequence[str]) -> IllegalActionError:
    """Return a copy of `error` whose message has player names in place of "seat 1" and so on."""

    def name(found: re.Match[str]) -> str:
        return (
            isolated(printable(names[seat])) if (seat := int(found[1])) < len(names) else found[0]
        )

    message = re.sub(r"\bseat ([0-9]+)\b", name, error.message)
    return IllegalActionError(error.code, message, error.details)


def foreign_state_error(state: object) -> InvalidStateError:
    """Return the error to raise when `state` does not belong to the game that received it."""
    return InvalidStateError(
        f"{brief(state)} is not a state of this game; start from its initial_state() or "
        "load_state()."
    )


def game_over_error() -> IllegalActionError:
    """Return the error to raise for any action in a finished game."""
    return IllegalActionError("game-over", "The game is over, so nothing more can be played.")
