"""Operations on any game. They use an optional protocol if possible, and otherwise `Game`."""

import contextlib
import itertools
import random
import sys
from collections.abc import Sequence
from typing import Any, TypeVar, cast

import attrs

from tabletop_rules._support.text import printable
from tabletop_rules._support.validation import as_int
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.protocols import (
    Concealed,
    Game,
    Notation,
    Outcome,
    Simultaneous,
    TextDrawable,
    Traits,
)
from tabletop_rules.core.turns import Actor, as_actor, out_of_turn_error
from tabletop_rules.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    PluginError,
    UnsupportedError,
)

S = TypeVar("S")
A = TypeVar("A")

_MEMBERS = ("players", "initial_state", "to_act", "actions", "apply", "outcome")


def is_simultaneous(game: object) -> bool:
    """Return `isinstance(game, Simultaneous)`, fast enough to call on every move.

    On Python 3.11 that `isinstance` costs as much as three moves. `issubclass` caches its result,
    so it is tried first.
    """
    return hasattr(game, "apply_for") and (
        issubclass(type(game), Simultaneous) or isinstance(game, Simultaneous)
    )


def has_secrets(game: object) -> bool:
    """Return `isinstance(game, Concealed)`, fast enough to call on every move."""
    return hasattr(game, "redeal") and (
        issubclass(type(game), Concealed) or isinstance(game, Concealed)
    )


def why_not_a_game(value: object) -> str | None:
    """Return the reason why `value` is not a game, or `None` if it is a game."""
    if isinstance(value, type):
        return f"it is the class {value.__name__}, not an instance"
    missing = [member for member in _MEMBERS if not hasattr(value, member)]
    return f"it lacks {listing(missing, 'and')}" if missing else None


def require_game(value: object) -> None:
    """Raise `OptionError` if `value` is not a game."""
    if why := why_not_a_game(value):
        raise OptionError(f"{brief(value)} is not a game: {why}. Get one from load(name).")


def traits_of(game: Game[S, A]) -> Traits:
    """Return a game's validated `Traits`. If it declares no teams, each seat is its own team."""
    traits = getattr(game, "traits", Traits())
    if not isinstance(traits, Traits):
        raise PluginError(
            f"The traits of {brief(game)} must be a Traits, not {brief(traits)}. If you mean "
            "something else by that name, rename it."
        )
    seats = list(range(game.players))
    if not traits.teams:
        return attrs.evolve(traits, teams=[[seat] for seat in seats])
    if sorted(itertools.chain(*traits.teams)) != seats or not all(traits.teams):
        raise PluginError(f"The teams {traits.teams} of {brief(game)} must hold each seat once.")
    return traits


def chance_verb(game: object) -> str:
    """Return the verb for a chance move in messages, such as "draw". The default is "roll"."""
    return str(getattr(game, "chance_verb", "roll"))


def require_waited_for(game: Game[S, A], state: S, seat: object) -> None:
    """Raise `IllegalActionError` unless `seat` is a seat number that may act in `state`."""
    require_game(game)
    waiting = waiting_for(game, state)
    if as_int(seat) not in waiting:
        raise out_of_turn_error(seat, waiting)


def waiting_for(game: Game[S, A], state: S) -> tuple[Actor, ...]:
    """Return the actors (seats or `CHANCE`) that may act in `state`."""
    if is_simultaneous(game):
        return tuple(cast("Simultaneous[S, A]", game).waiting_for(state))
    actor = game.to_act(state)
    return () if actor is None else (actor,)


def actions_for(game: Game[S, A], state: S, seat: Actor) -> Sequence[A]:
    """Return the legal actions of a seat or of `CHANCE`, in any game. Empty if it may not act now.

    A `Simultaneous` game has a method of this name, and other games have only `actions`. This
    function calls the right one, so that a bot can be written once for all games.
    """
    if is_simultaneous(game):
        return cast("Simultaneous[S, A]", game).actions_for(state, seat)
    return game.actions(state) if game.to_act(state) == as_actor(seat) else ()


def count_of(actions: Sequence[A]) -> int:
    """Return `len(actions)`. Raise `UnsupportedError` if the length overflows."""
    try:
        return len(actions)
    except OverflowError:
        raise UnsupportedError(
            f"The game lists more than {sys.maxsize:,} actions at once. Split that into several "
            "chance moves, such as one for each card of a shuffle."
        ) from None


def distinct(actions: Sequence[A]) -> Sequence[A]:
    """Return each action once. Chance lists an action several times to make it more likely."""
    if isinstance(actions, list | tuple):
        with contextlib.suppress(TypeError):  # The kit reports actions that are not hashable.
            return tuple(dict.fromkeys(actions))
    # A lazy sequence that has repeats, such as `Weighted`, has this attribute.
    return getattr(actions, "distinct", actions)


def random_action(actions: Sequence[A], rng: random.Random) -> A:
    """Return an item of `actions`, chosen uniformly at random."""
    try:
        return rng.choice(actions)
    except OverflowError:
        count_of(actions)
        raise


def apply_for(game: Game[S, A], state: S, seat: Actor, action: A) -> S:
    """Return the state after the action of a seat or of `CHANCE`, in any game.

    Raises:
        IllegalActionError: The action is illegal, or `seat` may not act now.
    """
    if is_simultaneous(game):
        return cast("Simultaneous[S, A]", game).apply_for(state, seat, action)
    actor = game.to_act(state)
    if actor is None or actor == as_actor(seat):
        return game.apply(state, action)
    try:
        game.apply(state, action)
    except IllegalActionError as error:
        # `not-an-action` takes priority over `not-your-turn`. But if its details name a seat, the
        # error is about the seat whose turn it is, and would mislead this caller.
        if error.code == "not-an-action" and "seat" not in error.details:
            raise
    raise out_of_turn_error(seat, (actor,))


def parse_action(game: Game[S, A], state: S, seat: Actor, text: str) -> A:
    """Parse `text` as an action. Without `Notation`, it must be `str()` of a legal action."""
    if isinstance(game, Notation):
        return cast("Notation[S, A]", game).parse_action(state, text)
    actions = actions_for(game, state, seat)
    if not actions:
        raise out_of_turn_error(seat, waiting_for(game, state))
    for spelling in (text, text.strip()):
        for action in distinct(actions):
            if str(action) == spelling:
                return action
    raise NotationError(
        f"{brief(text)} is not a legal action here; try {examples(actions)}.",
        details={"text": text, "examples": first_few(actions)},
    )


def first_few(actions: Sequence[object]) -> list[str]:
    """Return the first three actions as strings, for an error's details."""
    return list(map(str, itertools.islice(distinct(actions), 3)))


def examples(actions: Sequence[Any], most: int = 8) -> str:
    """Return the first `most` actions as a phrase for a message, such as "a, b or 5 more"."""
    actions = distinct(actions)
    shown = [printable(str(action)) for action in itertools.islice(actions, most)]
    rest = count_of(actions) - most
    return listing([*shown, f"{rest} more"] if rest > 0 else shown)


def render_text(game: Game[S, A], state: S, names: Sequence[str] | None = None) -> str:
    """Draw a state as text."""
    if isinstance(game, TextDrawable):
        return str(game.render_text(state, names=names))
    return str(state)


def share_of_win(outcome: Outcome, seat: int, teams: Sequence[Sequence[int]] = ()) -> float:
    """Return a seat's share of the win, from 0 to 1. Sides that tie split the win evenly.

    A side is a team, or a single seat if there are no `teams`. Each member of a team gets the
    team's whole share.
    """
    if seat not in outcome.winners:
        return 0.0
    winning = [team for team in teams if any(member in outcome.winners for member in team)]
    return 1 / len(winning or outcome.winners)


def payoff(outcome: Outcome | None, seat: int, teams: Sequence[Sequence[int]]) -> float:
    """Return `share_of_win`, except that all teams split a draw or an unfinished game evenly.

    A lone player or team that does not win gets 0.
    """
    if outcome is not None and outcome.winners:
        return share_of_win(outcome, seat, teams)
    return 1 / len(teams) if len(teams) > 1 else 0.0
