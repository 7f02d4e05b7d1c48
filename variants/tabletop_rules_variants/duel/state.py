"""A moment in a duel."""

from typing import final

import attrs

from tabletop_rules.qwixx import Cross, Phase, Roll
from tabletop_rules_variants.duel.board import Board


@final
@attrs.frozen(kw_only=True)
class DuelState:
    """The board, and where the turn stands. Get one from the game, and do not build it yourself.

    Attributes:
        board: Where the tokens lie.
        active: The seat whose turn it is, or was when the game ended.
        phase: The part of the turn.
        dice: The dice in play, in the white and the color phase.
        white_cell: In the color phase, the cell that the white sum was used on, if any.
    """

    board: Board
    active: int
    phase: Phase
    dice: Roll | None = None
    white_cell: Cross | None = None
