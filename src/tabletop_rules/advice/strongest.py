"""Which bot is the strongest for a game, among those that are installed.

The choice never depends on what is cached, or one seed would give different games on different
days. The compiled bots are imported only on need, since the `fast` extra may be missing.
"""

import contextlib
from typing import Any

from tabletop_rules._support.wording import brief
from tabletop_rules.core.generic import traits_of
from tabletop_rules.core.protocols import Game
from tabletop_rules.core.registry import game_from
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.players.basic import Bot, bot_from
from tabletop_rules.players.quixo import QuixoBot
from tabletop_rules.players.qwixx.expert.bot import QwixxExpert, model_for
from tabletop_rules.players.qwixx.heuristic.bot import QwixxBot
from tabletop_rules.players.search import MctsBot
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series


def strongest(game: Game[Any, Any] | str) -> Bot:
    """Return the strongest installed bot for a game that needs no long solve.

    This is [what the command calls `auto`](../cli.md#bots). A game's own bot comes first. The same
    game and extras always give the same bot. With the `fast` extra, the first call for Quixo
    compiles for some seconds.
    """
    game = game_from(game)
    if (own_bot := traits_of(game).bot) is not None:
        return bot_from(own_bot)
    # Of the games that can be solved, only this one takes less than a second.
    return strongest_shipped(game, solve=isinstance(game, Quixo) and game.size == 3)


def strongest_shipped(game: Game[Any, Any], *, solve: bool) -> Bot:
    """Return the solution if `solve`, else the expert, else the game's plain bot, else MCTS."""
    for find in (_solution_for, expert_for) if solve else (expert_for,):
        with contextlib.suppress(UnsupportedError, ImportError):
            return find(game)
    if isinstance(game, Qwixx | Series):
        return QwixxBot()
    return QuixoBot() if isinstance(game, Quixo) else MctsBot()


def expert_for(game: Game[Any, Any]) -> Bot:
    """Return a game's expert, ready to play.

    Raises:
        UnsupportedError: No expert covers the game.
        ImportError: It needs the `fast` extra.
    """
    if isinstance(game, Quixo) and game.rules:
        raise UnsupportedError(f"The Quixo expert knows no rules, so not {brief(game)}.")
    if isinstance(game, Quixo):
        from tabletop_rules.advice.compiled import quixo_expert

        return quixo_expert(game)
    if not isinstance(game, Qwixx | Series):
        raise UnsupportedError(f"There are experts for Qwixx and Quixo, but not for {brief(game)}.")
    expert = QwixxExpert()
    model_for(expert, game)  # Refuses a game that it does not cover.
    return expert


def _solution_for(game: Game[Any, Any]) -> Bot:
    """Return a game's solution, from the cache or else after solving it.

    Raises:
        UnsupportedError: The game cannot be solved.
        ImportError: It needs the `fast` extra.
    """
    # Numba is slow to import, so it is not asked about games that surely have no solution.
    is_solitaire = isinstance(game, Qwixx) and game.players == 1 and not game.rules
    if not (is_solitaire or (isinstance(game, Quixo) and not game.rules)):
        raise UnsupportedError(f"{brief(game)} has no solution.")
    from tabletop_rules.advice.compiled import solution

    return solution(game)
