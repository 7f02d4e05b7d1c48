"""What a bot says of one option."""

from typing import Any, final

import attrs


@final
@attrs.frozen
class Advice:
    """One of a player's options, as a bot's `rank` sees it.

    Attributes:
        action: The option.
        cost: How much worse it is than the best. An expert gives the chance of winning that it
            loses, from 0 to 1. `QwixxBot` gives points, and adds 1,000 for throwing away a win or
            for ending the game with a loss.
        reason: A short phrase for the player.
    """

    action: Any
    cost: float
    reason: str
