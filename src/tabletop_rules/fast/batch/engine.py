"""The interface of a batch's engine, and the threads that divide a batch's games among them."""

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

# A game's status after a step.
GOES_ON, TERMINATED, TRUNCATED = range(3)
NO_ACTION = -1  # The action id that makes `step` skip a game.
OWN_SEAT = -1  # As `observer`, means the seat to act or, in a finished game, the last to act.
GAMES_IN_A_CALL = 50_000  # Keeps kernel calls short, since Ctrl-C cannot interrupt them.


class Decisions(NamedTuple):
    """The output arrays of `Engine.observe`, which fills every row from `first` up to `stop`."""

    seats: Array  # The seat to act.
    observations: Array
    masks: Array  # Always the legal actions of the seat to act, even if another seat observes.


class Results(NamedTuple):
    """The output arrays of `Engine.step`. They start as zeros; only games that end are written."""

    ended: Array  # GOES_ON, TERMINATED or TRUNCATED.
    winners: Array
    scores: Array
    observations: Array


class Engine(Protocol):
    """Stores and advances a batch's games. Each has a seat to act and its own random stream.

    Arrays have a row for each game. A call touches only the games and rows from `first` up to
    `stop`, so threads can share the work.

    Attributes:
        game_bytes: A lower bound on the memory used per game.
    """

    game_bytes: int

    def begin(self, size: int, key: Any, /) -> None:
        """Create `size` games, seeded from `key`. Call this before any other method."""

    def observe(self, first: int, stop: int, decisions: Decisions, observer: int, /) -> None:
        """Write each game's seat to act, observation and action mask to `decisions`."""

    def step(self, first: int, stop: int, ids: Array, results: Results, observer: int, /) -> None:
        """Play `ids`, roll any dice, and restart games that end. Ids must be legal or NO_ACTION."""

    def restart(self, first: int, stop: int, chosen: Array, /) -> None:
        """Restart each game for which `chosen` is true, without reseeding its random stream."""

    def state(self, index: int, /) -> Any:
        """Return game `index` as a regular state object."""

    def final_state(self, index: int, /) -> Any:
        """Return the final state of the last game that ended at `index`."""


class CompiledEngine(Engine, Protocol):
    """An engine whose calls release the GIL, and which runs bots in compiled code."""

    def choose(self, first: int, stop: int, lineup: Lineup, ids: Array, /) -> None:
        """In each game where a bot is to act, write the bot's action id to `ids`."""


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
    """One thread's part of a `Threads.run` call. Its exception, or `None`, is put in `answers`."""

    work: Callable[..., None]
    games: Sequence[tuple[int, int]]
    arguments: tuple[Any, ...]
    answers: SimpleQueue[BaseException | None]


class Threads:
    """Worker threads that each own a range of games, and exit when this object is collected.

    A range always goes to the same thread, so a job that is still running after Ctrl-C finishes
    before the next job on those games starts. `concurrent.futures` does not guarantee that order,
    and Ctrl-C can leave its locks held.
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
        """Call `work(first, stop, *arguments)` for every range of games, and wait for all calls."""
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
        except BaseException as error:  # Without an answer, `Threads.run` would block forever.
            job.answers.put(error)
        else:
            job.answers.put(None)
        del job  # Free the job's large arrays while waiting for the next job.


def _work_through(
    work: Callable[..., None], games: Sequence[tuple[int, int]], arguments: tuple[Any, ...]
) -> None:
    for first, stop in games:
        work(first, stop, *arguments)
