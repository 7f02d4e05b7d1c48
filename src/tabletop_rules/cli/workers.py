"""A process pool whose workers exit when the command does, even if it is killed.

The standard pool and `loky` both leave their workers running after the parent gets SIGKILL.
"""

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor's limit on Windows.
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}


@contextlib.contextmanager
def worker_pool(workers: int) -> Iterator[Executor | None]:
    """Yield a pool whose workers are killed on Ctrl-C, SIGTERM or an error, even in mid-game.

    Yields `None` if `workers` is 1, since no pool is needed.
    """
    if workers == 1:
        with _exit_on_sigterm():
            yield None
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    other_children = set(multiprocessing.active_children())
    # Forking is not safe while the progress bar's thread is running.
    context = multiprocessing.get_context("spawn")
    with _exit_on_sigterm(), _Pool(workers, context, initializer=_set_up_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - other_children:
                worker.kill()
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Schedule a call, and return a future that cannot be cancelled."""
        # A worker spawned here inherits the signal mask, so Ctrl-C cannot interrupt its imports.
        with _stop_signals_blocked():
            scheduled = super().submit(fn, *args, **kwargs)
        # Python 3.11's pool crashes if a worker dies while it holds a cancelled future.
        running: Future[T] = Future()
        running.set_running_or_notify_cancel()
        scheduled.add_done_callback(functools.partial(_copy_result, running))
        return running


def _copy_result(target: Future[T], source: Future[T]) -> None:
    if (error := source.exception()) is not None:
        target.set_exception(error)
    else:
        target.set_result(source.result())


@contextlib.contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into `SystemExit`, so that cleanup code runs."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _set_up_worker() -> None:
    # A terminal sends Ctrl-C to the workers too, but only the parent process should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Exit when the parent process ends. A parent that gets SIGKILL cannot stop its workers."""
    command = multiprocessing.parent_process()
    assert command is not None
    command.join()
    os._exit(1)
