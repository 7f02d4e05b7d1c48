"""What a batch asks of the engine that holds its games, and how threads share those games."""

import itertools
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple, Protocol

import numpy as np

from tabletop_rules.fast.runtime.compiled import Array, first_counter, kernel
from tabletop_rules.fast.runtime.supported import Lineup
from tabletop_rules.fast.runtime.work import split_range

# How a step left a game.
GOES_ON, TERMINATED, TRUNCATED = range(3)
NO_ACTION = -1  # An id that leaves its game as it is.
OWN_SEAT = -1  # As an observer: the seat that is to act, or at the end the one that just acted.
GAMES_IN_A_CALL = 50_000  # Few enough for Ctrl-C to be noticed at once.


class Decisions(NamedTuple):
    """What each game is waiting for. An engine fills every row that it is asked for."""

    seats: Array  # The seat to act.
    observations: Array
    masks: Array  # Of the seat to act, whoever observes.


class Results(NamedTuple):
    """How a step left each game. They start as zeros, and an engine fills only games that end."""

    ended: Array  # GOES_ON, TERMINATED or TRUNCATED.
    winners: Array
    scores: Array
    observations: Array


class Engine(Protocol):
    """Many games, each at a decision, and each with its own stream of random numbers.

    Arrays have a row for each game. A call touches only the games and rows from `first` up to
    `stop`, so threads can share the work.

    Attributes:
        game_bytes: The least memory that each game fills.
    """

    game_bytes: int

    def begin(self, size: int, key: Any, /) -> None:
        """Make the games. This comes before any other call."""

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int, /) -> None:
        """Fill in each game's decision."""

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int, /) -> None:
        """Play ids that are legal or NO_ACTION, roll any dice, and restart the games that end."""

    def restart(self, first: int, stop: int, chosen: Array, /) -> None:
        """Begin anew each game for which `chosen` is true. Its random stream carries on."""

    def state(self, index: int, /) -> Any:
        """Return one game as a checked state."""

    def final_state(self, index: int, /) -> Any:
        """Return the checked state in which a step last ended one game."""


class CompiledEngine(Engine, Protocol):
    """An engine whose calls release the GIL, and which has bots of its own."""

    def choose(self, first: int, stop: int, lineup: Lineup, ids: Array, /) -> None:
        """Fill in an id for each game whose seat to act has a bot."""


@kernel
def _seed(counters: Array, first: int, stop: int, key: Any) -> None:
    for index in range(first, stop):
        counters[index] = first_counter(key, index)


def first_counters(size: int, key: Any) -> Array:
    """Return the counter at which each game's random stream begins."""
    counters = np.empty(size, np.uint64)
    for first, stop in split_range(0, size, GAMES_IN_A_CALL):
        _seed(counters, first, stop, key)
    return counters


class _Job(NamedTuple):
    """One thread's part of a call. It answers with what went wrong, or with None."""

    work: Callable[..., None]
    games: Sequence[tuple[int, int]]
    arguments: tuple[Any, ...]
    answers: SimpleQueue[BaseException | None]


class Threads:
    """Threads that each take a range of games. They end when this object is dropped.

    A range always goes to the same thread, so work that Ctrl-C left running is done before the
    next work on those games. `concurrent.futures` promises no such order, and Ctrl-C can leave its
    locks held.
    """

    def __init__(self, size: int, count: int) -> None:
        self._size, self._count = size, min(count, size)
        bounds = [size * part // self._count for part in range(self._count + 1)]
        self._own_games, *self._other_games = (
            list(split_range(first, stop, GAMES_IN_A_CALL))
            for first, stop in itertools.pairwise(bounds)
        )
        self._inboxes: dict[int, list[SimpleQueue[_Job | None]]] = {}
        self._may_be_running = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Threads, (self._size, self._count)

    def run(self, work: Callable[..., None], *arguments: Any) -> None:
        """Call `work(first, stop, *arguments)` until it has had every game, and wait for that."""
        if not self._other_games:
            _work_through(work, self._own_games, arguments)
            return
        answers: SimpleQueue[BaseException | None] = SimpleQueue()
        self._may_be_running = True
        for inbox, games in zip(self._started_inboxes(), self._other_games, strict=True):
            inbox.put(_Job(work, games, arguments, answers))
        _work_through(work, self._own_games, arguments)
        for _ in self._other_games:
            if (error := answers.get()) is not None:
                raise error
        self._may_be_running = False

    def wait(self) -> None:
        """Wait for any work that Ctrl-C, or an error, left running."""
        if self._may_be_running:
            self.run(lambda first, stop: None)

    def _started_inboxes(self) -> list[SimpleQueue[_Job | None]]:
        # A forked process inherits its parent's inboxes, but none of the threads that read them.
        process = os.getpid()
        if process not in self._inboxes:
            self._inboxes = {process: [self._start_thread() for _ in self._other_games]}
        return self._inboxes[process]

    def _start_thread(self) -> SimpleQueue[_Job | None]:
        inbox: SimpleQueue[_Job | None] = SimpleQueue()
        weakref.finalize(self, inbox.put, None).atexit = False
        threading.Thread(target=_serve, args=(inbox,), daemon=True).start()
        return inbox


def _serve(inbox: SimpleQueue[_Job | None]) -> None:
    while job := inbox.get():
        try:
            _work_through(job.work, job.games, job.arguments)
        except BaseException as error:  # The caller would otherwise wait for ever.
            job.answers.put(error)
        else:
            job.answers.put(None)
        del job  # Its arrays may be large.


def _work_through(
    work: Callable[..., None], games: Sequence[tuple[int, int]], arguments: tuple[Any, ...]
) -> None:
    for first, stop in games:
        work(first, stop, *arguments)
