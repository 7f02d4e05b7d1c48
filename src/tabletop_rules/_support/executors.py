"""Runs games on an `Executor`, with the same results as running them one after another."""

import collections
import contextlib
import itertools
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any, TypeVar

from tabletop_rules._support.wording import brief
from tabletop_rules.errors import OptionError, TabletopError

T = TypeVar("T")

_LARGEST_BATCH = 32
_IN_FLIGHT = 128  # Enough calls to keep a cluster busy, and few enough to bound memory.


def results_in_order(
    executor: Executor | None, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]
) -> Generator[T, None, None]:
    """Yield `function(*arguments)` for each tuple in `calls`, in the order of `calls`.

    The fixed order makes the results, and the first exception raised, the same for any executor.

    Closing the generator cancels the calls that are still queued.
    """
    if executor is None:
        yield from itertools.starmap(function, calls)
        return
    futures = (executor.submit(function, *arguments) for arguments in calls)
    in_flight: collections.deque[Future[T]] = collections.deque()
    try:
        with _explaining_a_broken_pool():
            in_flight.extend(itertools.islice(futures, _IN_FLIGHT))
            while in_flight:
                yield in_flight.popleft().result()
                in_flight.extend(itertools.islice(futures, 1))
    finally:
        for future in in_flight:
            future.cancel()


def games_in_order(
    executor: Executor | None, play: Callable[[int], T], games: int
) -> Generator[T, None, None]:
    """Yield `play(number)` for each number in `range(games)`. An executor runs them in batches."""
    size = 1 if executor is None else min(max(games // _IN_FLIGHT, 1), _LARGEST_BATCH)
    calls = ((play, range(first, min(first + size, games))) for first in range(0, games, size))
    with contextlib.closing(results_in_order(executor, _play_batch, calls)) as batches:
        for batch in batches:
            yield from batch


def _play_batch(play: Callable[[int], T], numbers: range) -> list[T]:
    return list(map(play, numbers))


def require_executor(executor: object, to_send: Mapping[str, object]) -> None:
    """Raise `OptionError` unless `executor` is an executor or `None`.

    For a process pool, also raise it if a value in `to_send` cannot be pickled; the value's key
    names it in the message. The pool itself pickles in the background, and can hang on a failure.
    """
    if executor is None:
        return
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise OptionError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    # The import can fail on a Python without multiprocessing, such as one in a browser.
    with contextlib.suppress(ImportError):
        from concurrent.futures import ProcessPoolExecutor

        if isinstance(executor, ProcessPoolExecutor):
            pickled = {name: _pickled(name, value) for name, value in to_send.items()}
            # A spawned worker lacks the definitions of a notebook or of `python -c`, and a pool
            # that fails to unpickle a call only reports that it is broken.
            with _explaining_a_broken_pool():
                executor.submit(_unpickle_all, pickled).result()


def _pickled(name: str, value: object) -> bytes:
    from multiprocessing.reduction import ForkingPickler

    with _explaining_a_pickle_error(name):
        pickle.loads(content := bytes(ForkingPickler.dumps(value)))
    return content


def _unpickle_all(pickled: Mapping[str, bytes]) -> None:
    for name, content in pickled.items():
        with _explaining_a_pickle_error(name):
            pickle.loads(content)


@contextlib.contextmanager
def _explaining_a_pickle_error(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise OptionError(
            f"{name} cannot be sent to another process ({type(error).__name__}: {error}). "
            "Make it picklable and define it in a module, or play in one process."
        ) from error


@contextlib.contextmanager
def _explaining_a_broken_pool() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise TabletopError(
            "A worker process died: a bot ended it, memory ran out, or the script that started it "
            "lacks `if __name__ == '__main__':`. Try playing in one process."
        ) from error
