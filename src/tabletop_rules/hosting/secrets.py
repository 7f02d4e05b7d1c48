"""Whether some moves showed a seat something hidden, so that it may not take them back.

The moves are made again in redeals of the state before them. If the seat would have seen anything
else in one of those, then what it did see told it something.
"""

import itertools
import random
from collections.abc import Iterable, Sequence
from typing import Any

from tabletop_rules.core.generic import actions_for, apply_for, implements, random_action
from tabletop_rules.core.protocols import CHANCE, Concealed, Encodable
from tabletop_rules.core.turns import Actor
from tabletop_rules.core.views import events_of, view_of
from tabletop_rules.errors import IllegalActionError
from tabletop_rules.hosting.trails import digest

# A card that may have either of two colors passes all of them once in 2**64 times.
REDEALS = 64
_ROLLS_TO_COMPARE = 256  # More than a deck has cards. Six dice have too many rolls to list.


def showed_a_secret(game: Any, seat: int, state: Any, moves: Iterable[tuple[Actor, Any]]) -> bool:
    """Return whether a play in a state, or the chance moves after it, showed a seat a secret."""
    if not implements(game, Concealed):
        return False
    # Seeded by what the seat saw, so the answer tells it nothing and is the same after a restart.
    rng = random.Random(digest(view_of(game, state, seat)))
    redeals = [game.redeal(state, seat, rng) for _ in range(REDEALS)]
    try:
        for actor, action in moves:
            is_roll = actor is CHANCE
            tried = _rolls_in(game, redeals, action, rng) if is_roll else [action] * REDEALS
            state, seen = _watched(game, state, actor, action, seat)
            for index, redeal in enumerate(redeals):
                redeals[index], seen_there = _watched(game, redeal, actor, tried[index], seat)
                if seen_there != seen:
                    return True
    except IllegalActionError:  # That the move could be made at all was news.
        return True
    return False


def _watched(
    game: Any, state: Any, actor: Actor, action: Any, viewer: int | None
) -> tuple[Any, list[object]]:
    """Return the state after a move, and all that a viewer is given of the move and that state."""
    after = apply_for(game, state, actor, action)
    events = events_of(game, state, actor, action, viewer)
    seen: list[object] = [view_of(game, after, viewer), [(each, each.text()) for each in events]]
    if viewer is not None and implements(game, Encodable):
        seen.append(list(game.observe(after, viewer)))
    return after, seen


def _rolls_in(game: Any, redeals: Sequence[Any], roll: Any, rng: random.Random) -> list[Any]:
    """Return a chance move for each redeal: the real one if it is an open roll, or else any.

    An open roll is no more a secret here than in a game that hides nothing. Its outcomes are the
    same wherever the cards lie, and a spectator sees which of them came up.
    """
    options = [actions_for(game, redeal, CHANCE) for redeal in redeals]
    drawn = [random_action(each, rng) for each in options]
    if len({tuple(itertools.islice(each, _ROLLS_TO_COMPARE)) for each in options}) > 1:
        return drawn
    looks = [_watched(game, redeals[0], CHANCE, each, None)[1] for each in set(drawn)]
    is_open = all(one != other for one, other in itertools.combinations(looks, 2))
    return [roll] * REDEALS if is_open else drawn
