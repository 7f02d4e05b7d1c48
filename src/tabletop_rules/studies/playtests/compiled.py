"""Plays playtest games of Qwixx without added rules in compiled code. Needs the `fast` extra."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import cast

import numpy as np

from tabletop_rules._support.cores import cores
from tabletop_rules.fast.qwixx.kernel import decoded
from tabletop_rules.fast.qwixx.tables import FACES
from tabletop_rules.fast.runtime.supported import lineup_of
from tabletop_rules.fast.runtime.work import split_range
from tabletop_rules.fast.simulation import run
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, network_for
from tabletop_rules.qwixx import Qwixx
from tabletop_rules.studies.matches.play import Match, PlayedGame, shared_index

_GAMES_AT_ONCE = 200


def qwixx_player(match: Match) -> Callable[[int], Iterator[PlayedGame]]:
    """Return a function that plays a given number of the match's games in compiled code.

    Each game gets the dice that `Match.play` would give it.

    Raises:
        UnsupportedError: One of the match's bots has no compiled version.
    """
    game = cast("Qwixx", match.game)
    lineup_of("playtest", game, match.bots)
    for bot in match.bots:
        if isinstance(bot, QwixxExpert):
            network_for(bot, game)
    # In every turn the active seat crosses a cell or takes a penalty, which bounds a game's length.
    most_turns = game.players * (game.action_count + game.layout.penalties)
    longest, roll_count = most_turns * (game.players + 2), game.layout.sides**FACES

    def play_with_one_seating(numbers: Sequence[int]) -> Iterator[PlayedGame]:
        seating, log = match.seating(numbers[0]), np.zeros((len(numbers), longest), np.int64)
        dice = [
            [shared_index(rng, roll_count) for _ in range(most_turns)]
            for rng in map(match.dice, numbers)
        ]
        seed = random.Random(f"{match.seed:x} {numbers[0]}").getrandbits(63)
        bots = [match.bots[bot] for bot in seating]
        found = run(game, len(numbers), seed, None, cores(), log, bots, np.array(dice, np.int64))
        # Compiled code does not report why a game ended, so replay it in the Python engine.
        for codes, length in zip(
            log, found.lengths.clip(max=match.max_moves or longest), strict=True
        ):
            state = game.initial_state()
            for code in codes[:length].tolist():
                state = game.apply(state, decoded(game, state, code))
            yield PlayedGame(seating=seating, outcome=game.outcome(state), moves=int(length))

    def play(games: int) -> Iterator[PlayedGame]:
        for first, stop in split_range(0, games, _GAMES_AT_ONCE):
            by_seating = defaultdict(list)
            for number in range(first, stop):
                by_seating[match.seating(number)].append(number)
            played: dict[int, PlayedGame] = {}
            for numbers in by_seating.values():
                played.update(zip(numbers, play_with_one_seating(numbers), strict=True))
            yield from (played[number] for number in range(first, stop))

    return play
