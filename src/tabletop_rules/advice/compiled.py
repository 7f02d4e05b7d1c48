"""The compiled bots that `strongest` may pick, and compiled games for a playtest.

A bot may first have to be solved or compiled, which takes from seconds to minutes. `wait` says
whether to do that, or to refuse.
"""

import contextlib
import math
import random
from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from rich.console import Console

from tabletop_rules._support.cores import cores
from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.quixo import solver as quixo_solver
from tabletop_rules.fast.quixo.expert.analysis import compile_search, search_is_compiled
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert, searchable
from tabletop_rules.fast.qwixx.moves import decoded
from tabletop_rules.fast.qwixx.solver import solution as qwixx_solver
from tabletop_rules.fast.runtime.supported import lineup_of
from tabletop_rules.fast.runtime.work import shares
from tabletop_rules.fast.simulation import run
from tabletop_rules.players.matches.match import Match
from tabletop_rules.players.matches.results import PlayedGame
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, network_for
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

# A fixed amount of work, and not the clock, so that a seed decides a game on any machine.
_NODES = 1_000_000
_GAMES_IN_A_CALL = 50


def solution(
    game: Game[Any, Any], *, wait: bool
) -> quixo_solver.QuixoSolution | qwixx_solver.QwixxSolution:
    """Return a game's solution.

    Raises:
        UnsupportedError: It cannot be solved, or it is not in the cache and `wait` is false.
    """
    if isinstance(game, Quixo):
        return quixo_solver.solution_of(game, may_solve=wait, progress=True)
    return qwixx_solver.solution_of(game, may_solve=wait, progress=True)


def quixo_expert(game: Quixo, *, wait: bool) -> QuixoExpert:
    """Return the expert, with its machine code loaded.

    Raises:
        UnsupportedError: It does not cover the game, or is not compiled and `wait` is false.
    """
    searchable(game)
    if search_is_compiled():
        compile_search()
    elif wait:
        with _notice("Compiling QuixoExpert, which is needed only once"):
            compile_search()
    else:
        raise UnsupportedError("The expert is not compiled yet.")
    return QuixoExpert(nodes=_NODES)


def _notice(text: str) -> contextlib.AbstractContextManager[object]:
    console = Console(stderr=True)
    return console.status(text) if console.is_terminal else contextlib.nullcontext()


def qwixx_player(match: Match) -> Callable[[int], Iterator[PlayedGame]]:
    """Return what plays so many games of a match of plain Qwixx.

    Raises:
        UnsupportedError: A bot does not compile.
    """
    game = cast("Qwixx", match.game)
    lineup_of("playtest", game, match.bots)
    for bot in match.bots:
        if isinstance(bot, QwixxExpert):
            network_for(bot, game)
    # In every turn the active seat crosses a cell or takes a penalty, which bounds a game's length.
    longest = game.players * (game.action_count + game.layout.penalties) * (game.players + 2)

    def play(games: int) -> Iterator[PlayedGame]:
        size = min(_GAMES_IN_A_CALL, math.ceil(games / len(match.bots) / 4))
        for number, (first, stop) in enumerate(shares(0, games, size)):
            seating, log = match.seating(number), np.zeros((stop - first, longest), np.int64)
            seed = random.Random(f"{match.seed:x} {number}").getrandbits(63)
            found = run(game, len(log), seed, None, cores(), log, [match.bots[n] for n in seating])
            # Only the engine tells why a game ended.
            for codes, length in zip(log, found.lengths.clip(max=match.max_moves), strict=True):
                state = game.initial_state()
                for code in codes[:length].tolist():
                    state = game.apply(state, decoded(game, state, code))
                yield PlayedGame(seating=seating, outcome=game.outcome(state), moves=int(length))

    return play
