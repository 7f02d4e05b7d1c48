"""Reading the moves that a kernel has written into its log."""

from typing import cast

from tabletop_rules.core.protocols import CHANCE
from tabletop_rules.qwixx import Qwixx, QwixxAction, QwixxState, Roll


def decoded(game: Qwixx, state: QwixxState, code: int) -> QwixxAction:
    """Return the action that a number in the log stands for in a state."""
    if game.to_act(state) is not CHANCE:
        return game.decode_action(code)
    first, second, *faces = int(code).to_bytes(6, "little")
    in_play = cast("Roll", game.actions(state)[0]).colored
    colored = (
        face if color in in_play else None for color, face in zip("RYGB", faces, strict=True)
    )
    return Roll((first, second), *colored)
