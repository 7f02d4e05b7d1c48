"""For subclasses of Duel and the card game from 0.2.0, when those were not on `BaseGame`."""

import weakref
from typing import TypeVar

C = TypeVar("C", bound=type)

SEALED = weakref.WeakSet[type]()


def sealed(game_class: C) -> C:
    """Decorate a game whose subclasses are older than its move to `BaseGame`.

    Their members are then never taken for hooks, whatever their names. They change the game as they
    always did, by overriding `apply` and the other methods of the protocols.
    """
    SEALED.add(game_class)
    return game_class
