"""A disk cache for compiled kernels. A cache failure causes recompilation, never a wrong result.

Entries are validated by `fingerprint`, which hashes bytecode and values instead of source files. So
it detects a changed constant in any module, and ignores edits to `#` comments and to unused code.

Numba's own cache checks only the date of the file that defines a kernel, so it misses changes to
helpers and constants in other files. It also does not verify its files, and raises if writes fail.
"""

import contextlib
import hashlib
import os
import pickle
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any, get_origin

import llvmlite  # type: ignore[import-untyped]
import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.dispatcher import Dispatcher
from numba.core.serialize import dumps
from numba.core.types import BaseTuple

_VERSIONS = f"{numba.__version__} {llvmlite.__version__} {np.__version__}"
# These modules are not hashed: they change only with `_VERSIONS` or with the Python version.
_LIBRARIES = ("llvmlite", "math", "numba", "numpy")


def fingerprint(kernel: Dispatcher) -> bytes:
    """Return a hash that changes whenever the kernel's machine code could change.

    Raises:
        TypeError: The kernel refers to a value of a type that cannot be hashed reliably.
    """
    return hashlib.sha256(repr([_VERSIONS, *_hash_inputs(kernel, seen=set())]).encode()).digest()


def _hash_inputs(value: Any, seen: set[FunctionType]) -> Iterator[object]:
    """Yield the parts of `value` that affect machine code. `fingerprint` hashes their reprs."""
    if isinstance(value, NoneType | int | float | str | slice | np.number | np.dtype):
        yield type(value), value
    elif value is Any or get_origin(value):
        yield "An inner function's annotation, which Numba ignores."
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.strides, value.tobytes()
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", None), len(value)
        for item in value:
            yield from _hash_inputs(item, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_exceptiontable, value.co_names, value.co_varnames
        yield from _hash_inputs(value.co_consts, seen)
    elif isinstance(value, FunctionType):
        yield from _function_hash_inputs(value, seen)
    elif isinstance(value, Dispatcher):
        options = sorted(value.targetoptions.items())
        yield [(name, sorted(to) if isinstance(to, set) else to) for name, to in options]
        yield from _hash_inputs(value.py_func, seen)
    elif hasattr(value, "__wrapped__"):  # A Numba intrinsic.
        yield from _hash_inputs(value.__wrapped__, seen)
    elif isinstance(value, ModuleType) and value.__name__.split(".")[0] in _LIBRARIES:
        yield value.__name__
    elif isinstance(value, type) and value.__module__.split(".")[0] in _LIBRARIES:
        yield value
    else:
        raise TypeError(f"A kernel that uses {value!r} has no fingerprint.")


def _function_hash_inputs(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    yield function.__module__, function.__qualname__
    if function in seen:
        return
    seen.add(function)
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _hash_inputs((function.__code__, function.__defaults__, enclosed), seen)
    for name in _names_in(function.__code__):
        if name in function.__globals__:
            yield name
            yield from _hash_inputs(function.__globals__[name], seen)


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the names of the globals and attributes used by `code` and its inner functions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _VerifiedFiles(IndexDataCacheFile):
    """A kernel's index and code files. Each code file is verified when it is loaded.

    Numba writes the index first. After a failed write, or a race between two processes, the index
    may point to code that was compiled from older source or for other argument types.
    """

    def save(self, key: Any, data: Any) -> None:
        """Store compiled code with its checksum, the kernel's fingerprint and the cache key."""
        content = dumps((self._source_stamp, key, data))
        super().save(key, (hashlib.sha256(content).digest(), content))

    def load(self, key: Any) -> Any:
        """Return the stored code, or None if it is missing, damaged or not the code asked for."""
        stored = super().load(key)
        if stored is None:
            return None
        checksum, content = stored
        if checksum != hashlib.sha256(content).digest():
            return None
        stamp, stored_key, data = pickle.loads(content)
        return data if (stamp, stored_key) == (self._source_stamp, key) else None

    def _load_index(self) -> Any:
        # Saving also reads the index. Treat a damaged index as empty, so that saving replaces it.
        try:
            return super()._load_index()
        except Exception:  # A damaged pickle may raise anything.
            return {}


class _CacheImpl(CompileResultCacheImpl):
    """Skips the per-user cache if there is no home folder, where Numba would create "~" instead."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if os.path.expanduser("~") == "~":
            places = self._locator_classes
            self._locator_classes = [each for each in places if "UserWide" not in each.__name__]
        super().__init__(function)


class KernelCache(FunctionCache):
    """One kernel's disk cache. It stays valid until the kernel's fingerprint changes."""

    _impl_class = _CacheImpl

    def __init__(self, kernel: Any) -> None:
        super().__init__(kernel.py_func)
        self._kernel = kernel

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Return the compiled code, or None if it cannot be read."""
        try:
            self._open_files()
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle may raise anything.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        """Cache the compiled code. Do nothing if writing fails or the kernel has no fingerprint."""
        with contextlib.suppress(OSError, TypeError):
            self._open_files()
            super().save_overload(sig, data)

    def _open_files(self) -> None:
        # This cannot be done at import, since a kernel may call helpers that are defined below it.
        stamp = fingerprint(self._kernel)
        # Drop the line number from Numba's file name, so that moving a kernel keeps its cache.
        name = self._impl.filename_base.replace(f"-{self._py_func.__code__.co_firstlineno}.", ".")
        self._cache_file = _VerifiedFiles(self.cache_path, name, stamp)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), _field_names(sig)


def _field_names(types: Any) -> tuple[Any, ...]:
    """Return the fields of each named tuple in a signature. Numba compares only their types."""
    tuples = (each for each in types if isinstance(each, BaseTuple))
    return tuple((getattr(each, "fields", None), _field_names(each)) for each in tuples)
