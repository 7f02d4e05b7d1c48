"""Numbers the turns of any game, so that a player can find a choice again."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletop_rules.core.protocols import CHANCE, Chance
from tabletop_rules.core.views import view_of


def turns_and_phases(
    game: Any, states: Sequence[Any], actors: Sequence[int | Chance]
) -> Iterator[tuple[int, str | None]]:
    """Yield each move's turn, from 1, and its phase if the game's view has one.

    A turn lasts while one seat is `active`, or in a game that does not say, while one seat plays.
    """
    turn, owner = 0, None
    phase: str | None = None
    for state, actor in zip(states, actors, strict=False):
        view, earlier_phase = view_of(game, state), phase
        phase = view["phase"] if isinstance(view.get("phase"), str) else None
        now = view.get("active", owner if actor is CHANCE else actor)
        starts_again = phase == "roll" != earlier_phase if phase else actor is not CHANCE
        turn += now != owner or (game.players == 1 and starts_again)
        owner = now
        yield max(turn, 1), phase
