"""Which games and bots a batch can run in compiled code."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.batch.engine import CompiledEngine
from tabletop_rules.fast.batch.quixo import QuixoEngine
from tabletop_rules.fast.batch.qwixx import QwixxEngine
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.fast.runtime.lineup import NO_BOT, QWIXX_EXPERT, lineup_of
from tabletop_rules.fast.runtime.supported import plain_qwixx, two_sided_quixo, unsupported
from tabletop_rules.players.basic import Bot, RandomBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

_TOOL = "A compiled batch"
_MOST_MOVES = 2**31 - 1  # No game gets this far, and a kernel's counter holds it.


class CompiledBots(NamedTuple):
    """The bot of each seat, as `CompiledEngine.choose` takes them."""

    kinds: Array
    weights: Array


def compiled_bots(game: Any, bots: Mapping[int, Bot]) -> CompiledBots:
    """Describe the bots of some seats, or raise an UnsupportedError that says why not."""
    seats = range(game.players)
    kinds, weights = lineup_of(_TOOL, game, [bots.get(seat, RandomBot()) for seat in seats])
    if QWIXX_EXPERT in kinds:
        raise UnsupportedError(f"{_TOOL} cannot seat a QwixxExpert; only fast.playouts can.")
    kinds[[seat not in bots for seat in seats]] = NO_BOT
    return CompiledBots(kinds, weights)


def compiled_engine(problem: LearningProblem) -> CompiledEngine:
    """Return a game's compiled engine, or raise an UnsupportedError that says why it has none."""
    game, max_moves = problem.game, min(problem.max_moves, _MOST_MOVES)
    if isinstance(game, Quixo):
        return QuixoEngine(two_sided_quixo(_TOOL, game), max_moves)
    if isinstance(game, Qwixx):
        return QwixxEngine(plain_qwixx(_TOOL, game), max_moves)
    raise unsupported(_TOOL, game, "it is not a single game of Qwixx or Quixo")
