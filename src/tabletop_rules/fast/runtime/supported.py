"""Which games and bots the compiled code knows, and the refusal of the others."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import attrs
import numpy as np

from tabletop_rules._compat.gained import ours
from tabletop_rules._support.wording import brief, listing
from tabletop_rules.core.generic import overridden, require_game
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.players.basic import RandomBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot, weights_of
from tabletop_rules.players.qwixx.heuristic.weights import STRATEGIES
from tabletop_rules.quixo import Quixo, judge_lines
from tabletop_rules.qwixx import Qwixx

G = TypeVar("G", Qwixx, Quixo)

# The kind of bot in a seat.
NO_BOT, RANDOM_BOT, QWIXX_BOT, QWIXX_EXPERT = -1, 0, 1, 2


class Lineup(NamedTuple):
    """The bots at one table, by seat."""

    kinds: Array
    weights: Array  # Of a `QwixxBot`'s strategies.


def unsupported(tool: str, game: object, why: str) -> UnsupportedError:
    """Return the refusal of a game."""
    return UnsupportedError(f"{tool} cannot handle {brief(game)}: {why}.")


def plain_qwixx(tool: str, game: Any) -> Qwixx:
    """Return a Qwixx game that is only a layout."""
    qwixx = _unchanged(tool, game, Qwixx)
    if qwixx.rules:
        names = listing((type(rule).__name__ for rule in qwixx.rules), "and")
        raise unsupported(tool, game, f"compiled code knows layouts, but not the rule {names}")
    return qwixx


def plain_quixo(tool: str, game: Any, *, allow_repetitions: bool = False) -> Quixo:
    """Return a Quixo game that only a line, a move limit or an allowed repetition ends."""
    given = _unchanged(tool, game, Quixo)
    # A subclass may mean something else by `cells` and the like, so kernels are given no subclass.
    options = {
        field.name: getattr(given, field.name) for field in attrs.fields(Quixo) if field.init
    }
    options["repetitions"] = ours(Quixo, given, "repetitions")
    quixo = given if type(given) is Quixo else Quixo(**options)
    if quixo.judge is not judge_lines:
        raise unsupported(tool, game, "compiled code knows only the standard judge")
    if quixo.repetitions is not None and not allow_repetitions:
        raise unsupported(tool, game, "compiled code does not count repetitions")
    return quixo


def two_sided_quixo(tool: str, game: Any, *, allow_repetitions: bool = False) -> Quixo:
    """Return a plain Quixo game in which two players, or two teams of two, take turns."""
    quixo = plain_quixo(tool, game, allow_repetitions=allow_repetitions)
    teams = tuple(map(quixo.seating.team, range(quixo.players)))
    if teams not in (((0,), (1,)), ((0, 2), (1, 3)) * 2):
        raise unsupported(tool, game, "compiled code knows only the seatings XO and XOXO")
    return quixo


def _unchanged(tool: str, game: Any, base: type[G]) -> G:
    require_game(game)
    if not isinstance(game, base):
        raise unsupported(tool, game, f"it is not a single game of {base.__name__}")
    if changed := overridden(game, base):
        raise unsupported(tool, game, f"it overrides {listing(changed, 'and')} of {base.__name__}")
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
            kinds[seat], weights[seat] = QWIXX_BOT, list(weights_of(bot).values())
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
