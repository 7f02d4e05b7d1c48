"""Long work, cut into shares. Python notices Ctrl-C only between two calls of a kernel."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed


def shares(first: int, stop: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut a range into parts of at most some length, and yield the first and the stop of each."""
    for start in range(first, stop, most):
        yield start, min(start + most, stop)


def share_out(work: Callable[[int, int], None], count: int, most: int, threads: int) -> None:
    """Call `work(first, stop)` for each share of `range(count)`, on whichever thread is free."""
    # Ctrl-C waits for each thread's share, and threads without a core would draw that out.
    threads = min(threads, cores())
    if threads == 1 or count <= most:
        for share in shares(0, count, most):
            work(*share)
        return
    work(0, 0)  # Compiles the kernel in this thread, the only one that Ctrl-C reaches.
    # Unlike a generator, a range's iterator may be read by several threads.
    firsts, stopped = iter(range(0, count, most)), threading.Event()

    def take_shares() -> None:
        for first in firsts:
            if stopped.is_set():
                return
            work(first, min(first + most, count))

    with ThreadPoolExecutor(threads) as pool:
        try:
            for taker in as_completed([pool.submit(take_shares) for _ in range(threads)]):
                taker.result()
        finally:
            stopped.set()


def cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
