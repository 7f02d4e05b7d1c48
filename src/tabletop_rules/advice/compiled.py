"""The compiled bots that `strongest` may pick.

A bot may first have to be solved or compiled, which takes from seconds to minutes. `wait` says
whether to do that, or to refuse.
"""

import contextlib
from typing import Any

from rich.console import Console

from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.quixo import solver as quixo_solver
from tabletop_rules.fast.quixo.expert.analysis import compile_search, search_is_compiled
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert, searchable
from tabletop_rules.fast.qwixx.solver import solution as qwixx_solver
from tabletop_rules.quixo import Quixo

# A fixed amount of work, and not the clock, so that a seed decides a game on any machine.
_NODES = 1_000_000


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
