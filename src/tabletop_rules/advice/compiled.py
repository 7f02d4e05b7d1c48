"""The compiled bots that `strongest` may pick, and compiled games for a playtest."""

import contextlib
import math
import random
from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from rich.console import Console

from tabletop_rules._support.cores import cores
from tabletop_rules.core.protocols import Game
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert, compile_search, searchable
from tabletop_rules.fast.quixo.solver import QuixoSolution, solve_quixo
from tabletop_rules.fast.qwixx.kernel import decoded
from tabletop_rules.fast.qwixx.solver import QwixxSolution, solve_qwixx
from tabletop_rules.fast.runtime.supported import lineup_of
from tabletop_rules.fast.runtime.work import shares
from tabletop_rules.fast.simulation import run
from tabletop_rules.players.matches.match import Match
from tabletop_rules.players.matches.results import PlayedGame
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, network_for
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx

_GAMES_IN_A_CALL = 50


def solution(game: Game[Any, Any]) -> QuixoSolution | QwixxSolution:
    """Return a game's solution, or raise `UnsupportedError` if it cannot be solved."""
    return solve_quixo(game) if isinstance(game, Quixo) else solve_qwixx(game)


def quixo_expert(game: Quixo) -> QuixoExpert:
    """Return the expert with its machine code loaded, or raise `UnsupportedError`."""
    searchable(game)
    with _notice("Getting QuixoExpert ready. The first time, this takes some seconds"):
        compile_search()
    return QuixoExpert()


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
