"""Which bot is the strongest for a game, among those that are installed.

The compiled bots are imported only when they are wanted, since the `fast` extra may be missing.
"""

import contextlib
from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.basic import Bot, bot_from
from tabletop_rules.players.quixo.bot import QuixoBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, model_for
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.search.mcts import MctsBot
from tabletop_rules.quixo import Quixo, QuixoVariant
from tabletop_rules.qwixx import Qwixx, Series


def strongest(game: Game[Any, Any] | str) -> Bot:
    """Return the strongest installed bot for a game that needs no long wait.

    This is [what the command calls `auto`](../cli.md#bots). A game's own bot comes first.
    """
    game = game_from(game)
    if (own_bot := traits_of(game).bot) is not None:
        return bot_from(own_bot)
    return strongest_shipped(game, wait=False)


def strongest_shipped(game: Game[Any, Any], *, wait: bool) -> Bot:
    """Return the perfect solution, else the expert, else the plain bot of the game, else MCTS.

    Without `wait`, a bot that would first have to be solved or compiled is passed over.
    """
    for find in (_solution_for, expert_for):
        with contextlib.suppress(UnsupportedError, ImportError):
            return find(game, wait=wait)
    if isinstance(game, Qwixx | Series):
        return QwixxBot()
    return QuixoBot() if isinstance(game, Quixo | QuixoVariant) else MctsBot()


def expert_for(game: Game[Any, Any], *, wait: bool) -> Bot:
    """Return a game's expert, ready to play.

    Raises:
        UnsupportedError: No expert covers the game, or it is not compiled and `wait` is false.
        ImportError: It needs the `fast` extra.
    """
    if isinstance(game, Quixo):
        from tabletop_rules.advice.compiled import quixo_expert

        return quixo_expert(game, wait=wait)
    if not isinstance(game, Qwixx | Series):
        raise UnsupportedError(f"There are experts for Qwixx and Quixo, but not for {brief(game)}.")
    expert = QwixxExpert()
    model_for(expert, game)  # Refuses a game that it does not cover.
    return expert


def _solution_for(game: Game[Any, Any], *, wait: bool) -> Bot:
    # Numba is slow to import, so it is not asked about games that surely have no solution.
    is_solitaire = isinstance(game, Qwixx) and game.players == 1 and not game.rules
    if not (is_solitaire or isinstance(game, Quixo)):
        raise UnsupportedError(f"{brief(game)} has no solution.")
    from tabletop_rules.advice.compiled import solution

    return solution(game, wait=wait)
