"""Checks that compiled code supports a game or bot, and raises `UnsupportedError` if not."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.generic import require_game
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import RandomBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.qwixx.heuristic.weights import STRATEGIES
from tabletop_rules.quixo import Quixo, judge_lines
from tabletop_rules.qwixx import Qwixx

G = TypeVar("G", Qwixx, Quixo)

# The kind of bot in a seat.
NO_BOT, RANDOM_BOT, QWIXX_BOT, QWIXX_EXPERT = -1, 0, 1, 2


class Lineup(NamedTuple):
    """The bots of one game, as arrays that are indexed by seat."""

    kinds: Array
    weights: Array  # The strategy weights, for seats that have a `QwixxBot`.


def unsupported(tool: str, game: object, why: str) -> UnsupportedError:
    """Return the error that says why the feature named `tool` cannot handle `game`."""
    return UnsupportedError(f"{tool} cannot handle {brief(game)}: {why}.")


def plain_qwixx(tool: str, game: Any) -> Qwixx:
    """Return `game` if it is Qwixx without added rules. Otherwise raise `UnsupportedError`."""
    return _without_rules(tool, game, Qwixx)


def plain_quixo(tool: str, game: Any, *, allow_repetitions: bool = False) -> Quixo:
    """Return `game` if it is Quixo with the standard judge and no added rules.

    Raises:
        UnsupportedError: It is not, or it has a repetition limit and `allow_repetitions` is false.
    """
    quixo = _without_rules(tool, game, Quixo)
    if quixo.judge is not judge_lines:
        raise unsupported(tool, game, "compiled code knows only the standard judge")
    if quixo.repetitions is not None and not allow_repetitions:
        raise unsupported(tool, game, "compiled code does not count repetitions")
    return quixo


def two_sided_quixo(tool: str, game: Any, *, allow_repetitions: bool = False) -> Quixo:
    """Like `plain_quixo`, but also require two players, or two teams of two that alternate."""
    quixo = plain_quixo(tool, game, allow_repetitions=allow_repetitions)
    teams = tuple(map(quixo.seating.team, range(quixo.players)))
    if teams not in (((0,), (1,)), ((0, 2), (1, 3)) * 2):
        raise unsupported(tool, game, "compiled code knows only the seatings XO and XOXO")
    return quixo


def _without_rules(tool: str, game: Any, kind: type[G]) -> G:
    require_game(game)
    if not isinstance(game, kind):
        raise unsupported(tool, game, f"it is not a single game of {kind.__name__}")
    if game.rules:
        names = listing((type(rule).__name__ for rule in game.rules), "and")
        raise unsupported(tool, game, f"compiled code does not know the rule {names}")
    return game


def lineup_of(tool: str, game: Game[Any, Any], bots: Sequence[object]) -> Lineup:
    """Describe the bot of each seat for compiled code.

    Raises:
        UnsupportedError: A bot does not compile, or does not play this game.
    """
    kinds = np.full(len(bots), RANDOM_BOT, np.int8)
    weights = np.ones((len(bots), len(STRATEGIES)))
    for seat, bot in enumerate(bots):
        if why := _why_not_compiled(game, bot):
            raise UnsupportedError(f"{tool} cannot compile {brief(bot)} in seat {seat}: {why}.")
        if isinstance(bot, QwixxBot):
            kinds[seat], weights[seat] = QWIXX_BOT, list(bot.weights.values())
        elif isinstance(bot, QwixxExpert):
            kinds[seat] = QWIXX_EXPERT
    return Lineup(kinds, weights)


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
