"""Helpers for long computations: chunking, threads, a progress bar and a memory check.

Work is split into chunks because Python notices Ctrl-C only between kernel calls.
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
    """Split `range(first, stop)` into chunks of up to `most` items, and yield their bounds."""
    for start in range(first, stop, most):
        yield start, min(start + most, stop)


def share_out(work: Callable[[int, int], None], count: int, most: int, threads: int) -> None:
    """Call `work(first, stop)` for each chunk of `range(count)`, on whichever thread is free."""
    # Ctrl-C waits for each thread to finish its chunk, which takes longer if threads share cores.
    threads = min(threads, cores())
    if threads == 1 or count <= most:
        for chunk in split_range(0, count, most):
            work(*chunk)
        return
    work(0, 0)  # An empty call compiles the kernel in this thread, where Ctrl-C can interrupt it.
    # Unlike a generator, a range's iterator may be read by several threads.
    firsts, stopped = iter(range(0, count, most)), threading.Event()

    def run_chunks() -> None:
        for first in firsts:
            if stopped.is_set():
                return
            work(first, min(first + most, count))

    with ThreadPoolExecutor(threads) as pool:
        try:
            for future in as_completed([pool.submit(run_chunks) for _ in range(threads)]):
                future.result()
        finally:
            stopped.set()


def run_with_progress(title: str, steps: Iterable[float], show: bool) -> None:
    """Exhaust `steps`, which yields the fraction done. If `show`, draw a bar on a terminal."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not (show and console.is_terminal)
    ) as bar:
        task = bar.add_task(title, total=1)
        for done in steps:
            bar.update(task, completed=done)


@contextlib.contextmanager
def room_for(size_in_bytes: int, message: str) -> Iterator[None]:
    """Raise `OptionError(message)` if `size_in_bytes` or the `with` block exceeds the memory."""
    try:
        # Try the total as one allocation. The OS may grant several smaller allocations that do not
        # fit together, and then kill the process when they are filled.
        np.empty(min(size_in_bytes, sys.maxsize), np.uint8)
        yield
    except MemoryError:
        raise OptionError(message) from None
