"""Which bots compile, and how compiled code is told of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tabletop_rules._support.wording import brief
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import RandomBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot, weights_of
from tabletop_rules.players.qwixx.heuristic.weights import STRATEGIES
from tabletop_rules.qwixx import Qwixx

NO_BOT, RANDOM_BOT, QWIXX_BOT, QWIXX_EXPERT = -1, 0, 1, 2


def lineup_of(tool: str, game: Game[Any, Any], bots: Sequence[object]) -> tuple[Array, Array]:
    """Return the kind of each seat's bot, and its weights.

    Raises:
        UnsupportedError: A bot does not compile, or does not play this game.
    """
    kinds = np.full(len(bots), RANDOM_BOT, np.int8)
    weights = np.ones((len(bots), len(STRATEGIES)))
    for seat, bot in enumerate(bots):
        if why := _why_not_compiled(game, bot):
            raise UnsupportedError(f"{tool} cannot compile {brief(bot)} in seat {seat}: {why}.")
        if isinstance(bot, QwixxBot):
            kinds[seat], weights[seat] = QWIXX_BOT, list(weights_of(bot).values())
        elif isinstance(bot, QwixxExpert):
            kinds[seat] = QWIXX_EXPERT
    return kinds, weights


def _why_not_compiled(game: Game[Any, Any], bot: object) -> str | None:
    if isinstance(bot, QwixxExpert):
        return None if isinstance(game, Qwixx) else "it plays only Qwixx"
    if not isinstance(bot, QwixxBot | RandomBot):
        return "only RandomBot, QwixxBot and QwixxExpert compile; run_match plays any bot"
    base = QwixxBot if isinstance(bot, QwixxBot) else RandomBot
    if type(bot).choose is not base.choose or "choose" in getattr(bot, "__dict__", {}):
        return f"it overrides choose of {base.__name__}"
    if base is QwixxBot and not isinstance(game, Qwixx):
        return "it plays only Qwixx"
    return None
