"""Decorators and a random number generator for kernels, the functions that Numba compiles."""

import contextlib
import hashlib
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from tabletop_rules.fast.runtime.kernel_cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
# Numba promotes a mix of signed and unsigned 64-bit integers to float, so cast operands with this.
U64: Any = np.uint64

CACHE_LINE = 64  # The size of a CPU cache line, in bytes.
STEP = U64(0x9E3779B97F4A7C15)  # Added to a random stream's counter for each random number.

# Numba copies unset options from a function's first caller, so set every option that matters.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile `function` with Numba. The result is cached on disk and releases the GIL."""
    return _compiled(function, fastmath=False)


def vectorized(function: F) -> F:
    """Like `kernel`, but let the compiler reorder float arithmetic so that it can use SIMD."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz", "nnan"})


def _compiled(function: F, fastmath: bool | set[str]) -> F:
    compiled: Any = numba.njit(nogil=True, fastmath=fastmath, forceinline=False, **_OPTIONS)(
        function
    )
    # Numba has no public way to choose a cache. If the cache cannot be set up, for example
    # because no folder is writable, the kernel runs uncached.
    with contextlib.suppress(Exception):
        compiled._cache = KernelCache(compiled)  # noqa: SLF001 (Numba's own member)
    return cast("F", compiled)


def inlined(function: F) -> F:
    """Compile a helper once, and copy its machine code into each kernel that calls it."""
    return cast("F", numba.njit(fastmath=False, forceinline=True, **_OPTIONS)(function))


def pasted(function: F) -> F:
    """Inline a helper before compilation, as if its source were pasted into the caller.

    Each call site is compiled separately, so use this for a helper with one caller. That compiles
    faster than `inlined`, which optimizes the helper's callees an extra time. Passing arrays to a
    pasted helper also has no overhead.
    """
    return cast("F", numba.njit(inline="always")(function))


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """Return an array of zeros that is aligned to a CPU cache line, for `vectorized` kernels."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    return np.frombuffer(room[start : start + size].data, dtype).reshape(shape)


def key_of(seed: int) -> Any:
    """Hash a seed of any size to a 64-bit key that compiled code can use."""
    return U64(int.from_bytes(hashlib.blake2b(f"{seed:x}".encode(), digest_size=8).digest()))


@inlined
def scramble(counter: Any) -> Any:
    """Return 64 random bits for a counter that goes up by STEP. This is SplitMix64."""
    bits = (counter ^ counter >> U64(30)) * U64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> U64(27)) * U64(0x94D049BB133111EB)
    return bits ^ bits >> U64(31)


@inlined
def first_counter(seed: Any, game: Any) -> Any:
    """Return the start of a game's own random stream, so results do not depend on threading."""
    return scramble(seed + U64(game) * STEP)


@inlined
def below(bits: Any, bound: Any) -> Any:
    """Return a random integer in `range(bound)`, computed from the low 32 bits of `bits`."""
    return (bits & U64(0xFFFFFFFF)) * U64(bound) >> U64(32)
