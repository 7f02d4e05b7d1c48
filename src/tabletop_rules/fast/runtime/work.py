"""Running a large piece of work: its shares, its threads, its progress bar and its memory.

Work is cut into shares because Python notices Ctrl-C only between two calls of a kernel.
"""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed

import numpy as np
from rich.console import Console
from rich.progress import Progress

from tabletop_rules._support.cores import cores
from tabletop_rules.errors import OptionError


def split_range(first: int, stop: int, most: int) -> Iterator[tuple[int, int]]:
    """Cut a range into parts of at most some length, and yield the first and the stop of each."""
    for start in range(first, stop, most):
        yield start, min(start + most, stop)


def share_out(work: Callable[[int, int], None], count: int, most: int, threads: int) -> None:
    """Call `work(first, stop)` for each share of `range(count)`, on whichever thread is free."""
    # Ctrl-C waits for each thread to finish its share, which takes longer if threads share cores.
    threads = min(threads, cores())
    if threads == 1 or count <= most:
        for share in split_range(0, count, most):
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


def run_with_progress(title: str, steps: Iterable[float], show: bool) -> None:
    """Run some steps, each of which yields the fraction done. Only a terminal gets a bar."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not (show and console.is_terminal)
    ) as bar:
        task = bar.add_task(title, total=1)
        for done in steps:
            bar.update(task, completed=done)


@contextlib.contextmanager
def room_for(size_in_bytes: int, refusal: str) -> Iterator[None]:
    """Run a block that needs so many bytes, or raise an OptionError if there are too few."""
    try:
        # The system would grant too much in several parts, and kill the process as it filled them.
        np.empty(min(size_in_bytes, sys.maxsize), np.uint8)
        yield
    except MemoryError:
        raise OptionError(refusal) from None
