"""Plays playtest games of Qwixx without added rules in compiled code. Needs the `fast` extra."""

import math
import random
from collections.abc import Callable, Iterator
from typing import cast

import numpy as np

from tabletop_rules._support.cores import cores
from tabletop_rules.fast.qwixx.kernel import decoded
from tabletop_rules.fast.runtime.supported import lineup_of
from tabletop_rules.fast.runtime.work import split_range
from tabletop_rules.fast.simulation import run
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, network_for
from tabletop_rules.qwixx import Qwixx
from tabletop_rules.studies.matches.play import Match, PlayedGame

_GAMES_IN_A_CALL = 50


def qwixx_player(match: Match) -> Callable[[int], Iterator[PlayedGame]]:
    """Return a function that plays a given number of the match's games in compiled code.

    Raises:
        UnsupportedError: One of the match's bots has no compiled version.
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
        for number, (first, stop) in enumerate(split_range(0, games, size)):
            seating, log = match.seating(number), np.zeros((stop - first, longest), np.int64)
            seed = random.Random(f"{match.seed:x} {number}").getrandbits(63)
            found = run(game, len(log), seed, None, cores(), log, [match.bots[n] for n in seating])
            # Compiled code does not report why a game ended, so replay it in the Python engine.
            for codes, length in zip(log, found.lengths.clip(max=match.max_moves), strict=True):
                state = game.initial_state()
                for code in codes[:length].tolist():
                    state = game.apply(state, decoded(game, state, code))
                yield PlayedGame(seating=seating, outcome=game.outcome(state), moves=int(length))

    return play
