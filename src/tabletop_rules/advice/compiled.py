"""The bots that this package offers to `bots.strongest`, with or without a wait."""

import contextlib
import random
import threading
from collections.abc import Iterator
from typing import Any

from numba.core import event
from rich.console import Console

from tabletop_rules.core.protocols import Game
from tabletop_rules.errors import UnsupportedError
from tabletop_rules.fast.quixo import solver as quixo_solver
from tabletop_rules.fast.quixo.expert.bot import QuixoExpert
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
    try:
        with _without_compiling():
            _try_out(game)
    except _NotCompiledError:
        if not wait:
            raise
        with _notice("Compiling QuixoExpert, which is needed only once"):
            _try_out(game)
    return QuixoExpert(nodes=_NODES)


def _try_out(game: Quixo) -> None:
    """Call every kernel of the expert, with next to no work."""
    expert, state = QuixoExpert(nodes=1), game.initial_state()
    expert.choose(game, state, state.turn, random.Random(0))
    expert.rank(game, state, state.turn)
    expert.win_chance(game, state, state.turn)


def _notice(text: str) -> contextlib.AbstractContextManager[object]:
    console = Console(stderr=True)
    return console.status(text) if console.is_terminal else contextlib.nullcontext()


class _NotCompiledError(UnsupportedError):
    pass


class _Refusal(event.Listener):
    """Stops any compilation in the thread that made it. Loading cached code is no compilation."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, event: object) -> None:
        if threading.current_thread() is self._thread:
            raise _NotCompiledError("The expert is not compiled yet.")

    def on_end(self, event: object) -> None:
        pass


@contextlib.contextmanager
def _without_compiling() -> Iterator[None]:
    with event.install_listener("numba:compile", _Refusal()):
        yield
