"""What any game can do, through an optional protocol or else through the six basic members."""

import itertools
import random
import sys
from collections.abc import Iterable, Sequence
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
    """Return `isinstance(game, Simultaneous)`, quickly enough to be asked at every move.

    On Python 3.11 that call takes as long as three moves, while `issubclass` caches its answers.
    """
    return hasattr(game, "apply_for") and (
        issubclass(type(game), Simultaneous) or isinstance(game, Simultaneous)
    )


def has_secrets(game: object) -> bool:
    """Return `isinstance(game, Concealed)`, quickly enough to be asked at every move."""
    return hasattr(game, "redeal") and (
        issubclass(type(game), Concealed) or isinstance(game, Concealed)
    )


def why_not_a_game(value: object) -> str | None:
    """Say why a value is not a game, or return None if it is one."""
    if isinstance(value, type):
        return f"it is the class {value.__name__}, not an instance"
    missing = [member for member in _MEMBERS if not hasattr(value, member)]
    return f"it lacks {listing(missing, 'and')}" if missing else None


def require_game(value: object) -> None:
    """Refuse an argument that is not a game."""
    if why := why_not_a_game(value):
        raise OptionError(f"{brief(value)} is not a game: {why}. Get one from load(name).")


def traits_of(game: Game[S, A]) -> Traits:
    """Return a game's traits, with every seat in a team."""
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
    """Return the game's word for a chance move: "roll", unless it has one such as "draw"."""
    return str(getattr(game, "chance_verb", "roll"))


def require_waited_for(game: Game[S, A], state: S, seat: object) -> None:
    """Refuse to choose for anything but a seat that the game waits for."""
    require_game(game)
    waiting = waiting_for(game, state)
    if as_int(seat) not in waiting:
        raise out_of_turn_error(seat, waiting)


def waiting_for(game: Game[S, A], state: S) -> tuple[Actor, ...]:
    """Return every actor that may act now."""
    if is_simultaneous(game):
        return tuple(cast("Simultaneous[S, A]", game).waiting_for(state))
    actor = game.to_act(state)
    return () if actor is None else (actor,)


def actions_for(game: Game[S, A], state: S, seat: Actor) -> Sequence[A]:
    """Return one actor's legal actions."""
    if is_simultaneous(game):
        return cast("Simultaneous[S, A]", game).actions_for(state, seat)
    return game.actions(state) if game.to_act(state) == as_actor(seat) else ()


def count_of(actions: Sequence[A]) -> int:
    """Return how many actions there are. Refuse more than `len` can count."""
    try:
        return len(actions)
    except OverflowError:
        raise UnsupportedError(
            f"The game lists more than {sys.maxsize:,} actions at once. Split that into several "
            "chance moves, such as one for each card of a shuffle."
        ) from None


def random_action(actions: Sequence[A], rng: random.Random) -> A:
    """Return any of some actions, each as likely as the next."""
    try:
        return rng.choice(actions)
    except OverflowError:
        count_of(actions)
        raise


def apply_for(game: Game[S, A], state: S, seat: Actor, action: A) -> S:
    """Return the state after one actor's action."""
    if is_simultaneous(game):
        return cast("Simultaneous[S, A]", game).apply_for(state, seat, action)
    actor = game.to_act(state)
    if actor is None or actor == as_actor(seat):
        return game.apply(state, action)
    try:
        game.apply(state, action)
    except IllegalActionError as error:
        # Only this code ranks before not-your-turn, unless it speaks of the seat that is to act.
        if error.code == "not-an-action" and "seat" not in error.details:
            raise
    raise out_of_turn_error(seat, (actor,))


def parse_action(game: Game[S, A], state: S, seat: Actor, text: str) -> A:
    """Read an action. A game without `Notation` reads only what `str` writes for a legal one."""
    if isinstance(game, Notation):
        return cast("Notation[S, A]", game).parse_action(state, text)
    actions = actions_for(game, state, seat)
    if not actions:
        raise out_of_turn_error(seat, waiting_for(game, state))
    for spelling in (text, text.strip()):
        for action in actions:
            if str(action) == spelling:
                return action
    raise NotationError(
        f"{brief(text)} is not a legal action here; try {examples(actions)}.",
        details={"text": text, "examples": first_few(actions)},
    )


def first_few(actions: Iterable[object]) -> list[str]:
    """Return some actions as text, for an error's details."""
    return list(map(str, itertools.islice(actions, 3)))


def examples(actions: Sequence[Any], most: int = 8) -> str:
    """List the first few actions."""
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

    Partners each get their team's whole share. Without `teams`, each seat is a side.
    """
    if seat not in outcome.winners:
        return 0.0
    winning = [team for team in teams if any(member in outcome.winners for member in team)]
    return 1 / len(winning or outcome.winners)
