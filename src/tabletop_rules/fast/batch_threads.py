"""Sharing a batch's games among threads."""

import itertools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any


class Threads:
    """Threads that each take a range of games. They end when this object is dropped."""

    def __init__(self, size: int, count: int) -> None:
        self._size, self._count = size, min(count, size)
        bounds = [size * part // self._count for part in range(self._count + 1)]
        self._own_range, *self._other_ranges = itertools.pairwise(bounds)
        self._pools: dict[int, ThreadPoolExecutor] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Threads, (self._size, self._count)

    def run(self, work: Callable[..., None], *arguments: Any) -> None:
        """Call `work(first, stop, *arguments)` for each range, and wait for them all."""
        if not self._other_ranges:
            work(*self._own_range, *arguments)
            return
        pool = self._pool()
        others = [pool.submit(work, *games, *arguments) for games in self._other_ranges]
        try:
            work(*self._own_range, *arguments)
        finally:
            wait(others)
        for other in others:
            other.result()

    def _pool(self) -> ThreadPoolExecutor:
        # A forked process inherits its parent's pool, but none of the threads in it.
        process = os.getpid()
        if process not in self._pools:
            self._pools = {process: ThreadPoolExecutor(self._count - 1)}
        return self._pools[process]
