"""What all kernels share: how they are compiled, and their random numbers."""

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
# Numba turns a mix of signed and unsigned 64-bit numbers into floats, so each is cast with this.
U64: Any = np.uint64

CACHE_LINE = 64  # The bytes in a line of the processor's cache.
STEP = U64(0x9E3779B97F4A7C15)  # What a random stream's counter goes up by for each draw.

# An option that is not given is inherited from the first caller, so all that matter are given.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function, keep it on disk, and let it run beside other threads."""
    return _compiled(function, fastmath=False)


def vectorized(function: F) -> F:
    """Make a kernel that may add floats in any order, so that it can add many at once."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz", "nnan"})


def _compiled(function: F, fastmath: bool | set[str]) -> F:
    compiled: Any = numba.njit(nogil=True, fastmath=fastmath, forceinline=False, **_OPTIONS)(
        function
    )
    # Numba has no public way to choose a cache. Where none can be set up, as when no folder can
    # be written to, the kernel runs without one.
    with contextlib.suppress(Exception):
        compiled._cache = KernelCache(compiled)  # noqa: SLF001 (Numba's own member)
    return cast("F", compiled)


def inlined(function: F) -> F:
    """Compile a helper once, and copy its machine code into each kernel that calls it."""
    return cast("F", numba.njit(fastmath=False, forceinline=True, **_OPTIONS)(function))


def pasted(function: F) -> F:
    """Compile a helper as part of its caller, as if its source stood there.

    Each call is compiled anew, so this suits a helper with one caller. It then compiles sooner than
    an `inlined` one, which would optimize all that it calls once more, and arrays cost it nothing.
    """
    return cast("F", numba.njit(inline="always")(function))


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """Return zeros that begin a line of the processor's cache, for `vectorized` kernels."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    return np.frombuffer(room[start : start + size].data, dtype).reshape(shape)


def key_of(seed: int) -> Any:
    """Return the 64 bits that stand for a seed of any size in compiled code."""
    return U64(int.from_bytes(hashlib.blake2b(f"{seed:x}".encode(), digest_size=8).digest()))


@inlined
def scramble(counter: Any) -> Any:
    """Return 64 random bits for a counter that goes up by STEP. This is SplitMix64."""
    bits = (counter ^ counter >> U64(30)) * U64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> U64(27)) * U64(0x94D049BB133111EB)
    return bits ^ bits >> U64(31)


@inlined
def first_counter(seed: Any, game: Any) -> Any:
    """Give each game its own stream, so that it does not matter which thread plays it."""
    return scramble(seed + U64(game) * STEP)


@inlined
def below(bits: Any, bound: Any) -> Any:
    """Return a random number below a bound, from the low 32 of some random bits."""
    return (bits & U64(0xFFFFFFFF)) * U64(bound) >> U64(32)
