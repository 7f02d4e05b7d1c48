"""Sharing a batch's games among threads."""

import itertools
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple

from tabletop_rules.fast.batch.engine import GAMES_IN_A_CALL
from tabletop_rules.fast.runtime.work import shares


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
            list(shares(first, stop, GAMES_IN_A_CALL)) for first, stop in itertools.pairwise(bounds)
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
