"""What a state holds."""

from typing import TypeAlias

import attrs

from tabletop_rules.core.protocols import Outcome
from tabletop_rules.quixo.tables import Turn

History: TypeAlias = tuple[tuple[int, int], ...]
"""Earlier positions, each as its `cubes` and the seat that was to move."""


@attrs.define(unsafe_hash=True, weakref_slot=False)
class Snapshot:
    """What a `QuixoState` holds, for this package alone.

    Nothing changes one once a state holds it. It is not frozen, as that is slow to build.
    """

    cubes: int  # Laid out as `tables` describes.
    turn: Turn
    moves: int = 0  # Counted only under a move limit, so that equal positions are equal states.
    history: History = ()  # Kept only where repetitions are counted.
    outcome: Outcome | None = attrs.field(default=None, eq=False)
    judged_by: object = attrs.field(default=None, eq=False)  # The seal of the game that said so.
