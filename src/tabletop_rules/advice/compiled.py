"""Creates the compiled bots for `strongest`. Importing this module needs the `fast` extra."""

import contextlib
from typing import Any

from rich.console import Console

from tabletop_rules.core.protocols import Game
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert, compile_search, searchable
from tabletop_rules.fast.quixo.solver import QuixoSolution, solve_quixo
from tabletop_rules.fast.qwixx.solver import QwixxSolution, solve_qwixx
from tabletop_rules.quixo import Quixo


def solution(game: Game[Any, Any]) -> QuixoSolution | QwixxSolution:
    """Return a game's solution, or raise `UnsupportedError` if it cannot be solved."""
    return solve_quixo(game) if isinstance(game, Quixo) else solve_qwixx(game)


def quixo_expert(game: Quixo) -> QuixoExpert:
    """Compile and return a `QuixoExpert`. Raise `UnsupportedError` if it cannot play `game`."""
    searchable(game)
    with _spinner("Getting QuixoExpert ready. The first time, this takes some seconds"):
        compile_search()
    return QuixoExpert()


def _spinner(text: str) -> contextlib.AbstractContextManager[object]:
    console = Console(stderr=True)
    return console.status(text) if console.is_terminal else contextlib.nullcontext()
