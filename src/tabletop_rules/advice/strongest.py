"""Selects the strongest installed bot for a game.

The selection ignores which solutions are cached. Otherwise the same seed could give different games
on different runs. Compiled bots are imported lazily, since the `fast` extra may not be installed.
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
    """Return the strongest installed bot for `game`, excluding solutions that are slow to compute.

    This is [the command line's `auto` bot](../cli.md#bots). If the game supplies its own bot, that
    bot is returned. The result depends only on the game and the installed extras. With the `fast`
    extra, the first call for Quixo spends a few seconds compiling.
    """
    game = game_from(game)
    if (own_bot := traits_of(game).bot) is not None:
        return bot_from(own_bot)
    # 3x3 Quixo is the only game that can be solved in under a second.
    return strongest_shipped(game, solve=isinstance(game, Quixo) and game.size == 3)


def strongest_shipped(game: Game[Any, Any], *, solve: bool) -> Bot:
    """Return the strongest of this library's bots that supports `game`.

    The order is: the exact solution (only if `solve`), the expert, `QwixxBot` or `QuixoBot`, and
    finally `MctsBot`.
    """
    for find in (_solution_for, expert_for) if solve else (expert_for,):
        with contextlib.suppress(UnsupportedError, ImportError):
            return find(game)
    if isinstance(game, Qwixx | Series):
        return QwixxBot()
    return QuixoBot() if isinstance(game, Quixo) else MctsBot()


def expert_for(game: Game[Any, Any]) -> Bot:
    """Return a `QwixxExpert` or a compiled `QuixoExpert` for `game`.

    Raises:
        UnsupportedError: No expert supports the game.
        ImportError: The game is Quixo and the `fast` extra is not installed.
    """
    if isinstance(game, Quixo) and game.rules:
        raise UnsupportedError(f"The Quixo expert knows no rules, so not {brief(game)}.")
    if isinstance(game, Quixo):
        from tabletop_rules.advice.compiled import quixo_expert

        return quixo_expert(game)
    if not isinstance(game, Qwixx | Series):
        raise UnsupportedError(f"There are experts for Qwixx and Quixo, but not for {brief(game)}.")
    expert = QwixxExpert()
    model_for(expert, game)  # Raises UnsupportedError if no network fits the game.
    return expert


def _solution_for(game: Game[Any, Any]) -> Bot:
    """Return the game's solution, solving the game first if the solution is not cached.

    Raises:
        UnsupportedError: The game cannot be solved.
        ImportError: The `fast` extra is not installed.
    """
    # Numba is slow to import, so first reject games that certainly cannot be solved.
    is_solitaire = isinstance(game, Qwixx) and game.players == 1 and not game.rules
    if not (is_solitaire or (isinstance(game, Quixo) and not game.rules)):
        raise UnsupportedError(f"{brief(game)} has no solution.")
    from tabletop_rules.advice.compiled import solution

    return solution(game)
