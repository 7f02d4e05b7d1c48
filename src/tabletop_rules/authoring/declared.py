"""What the base class knows of a game. It is kept apart, to take none of the game's names."""

import weakref
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from tabletop_rules._compat.sealed import SEALED
from tabletop_rules.authoring.actions import Actions
from tabletop_rules.core.turns import foreign_state_error

G = TypeVar("G")

# By the game's id, since a game need not be hashable.
_DECLARED: dict[int, "Declared"] = {}


class Declared:
    """What is worked out once for a game.

    Attributes:
        above_seal: In a subclass of a sealed game, the last class whose members are not hooks.
        seats: The actions of the seats.
        chance: Those of chance.
        state_type: The class of the first state.
        latest: The state and the actor that were last asked about, and their legal actions.
    """

    def __init__(self, game: Any) -> None:
        classes = type(game).__mro__
        seal = next((place for place, kind in enumerate(classes) if kind in SEALED), 0)
        self.above_seal = classes[seal - 1] if seal else None
        hooks: Any = super(self.above_seal, game) if self.above_seal else game
        self.seats, self.chance = Actions(hooks.all_actions), Actions(hooks.chance_actions)
        self.state_type = type(game.initial_state())
        self.latest: tuple[object, object, Sequence[Any]] = (self, None, ())


def declared(game: object) -> Declared:
    """Return what is known of a game."""
    if (known := _DECLARED.get(id(game))) is None:
        known = _DECLARED[id(game)] = Declared(game)
        weakref.finalize(game, _DECLARED.pop, id(game), None)
    return known


def hooks_of(game: G) -> G:
    """Return where a game's hooks are found: in itself, or from its sealed base class on."""
    above_seal = declared(game).above_seal
    return game if above_seal is None else cast("G", super(above_seal, game))


def hooks_for(game: G, state: object) -> G:
    """Return a game's hooks, once it is sure that they can be given this state."""
    hooks = hooks_of(game)
    if not cast("Any", hooks).is_state(state):
        raise foreign_state_error(state)
    return hooks
