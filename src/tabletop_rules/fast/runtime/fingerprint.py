"""A hash of all that is compiled into a kernel: its code, and the helpers and constants it names.

It reads bytecode and values, not files. So it finds a constant in any module, and no edit to a
comment, or to code that the kernel does not use, can change it.
"""

import hashlib
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType, NoneType
from typing import Any, get_origin

import llvmlite  # type: ignore[import-untyped]
import numba
import numpy as np
from numba.core.dispatcher import Dispatcher

_VERSIONS = f"{numba.__version__} {llvmlite.__version__} {np.__version__}"
# What is in these changes only with the versions above, or with Python's.
_LIBRARIES = ("llvmlite", "math", "numba", "numpy")


def fingerprint(kernel: Dispatcher) -> bytes:
    """Return a hash that changes whenever the kernel's machine code may.

    Raises:
        TypeError: The kernel names a value of a kind whose changes might go unnoticed.
    """
    return hashlib.sha256(repr([_VERSIONS, *_facts(kernel, seen=set())]).encode()).digest()


def _facts(value: Any, seen: set[FunctionType]) -> Iterator[object]:
    """Yield what decides a value's part in machine code, as things that their repr tells apart."""
    if isinstance(value, NoneType | int | float | str | slice | np.number | np.dtype):
        yield type(value), value
    elif value is Any or get_origin(value):
        yield "An inner function's annotation, which Numba ignores."
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.strides, value.tobytes()
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", None), len(value)
        for item in value:
            yield from _facts(item, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_exceptiontable, value.co_names, value.co_varnames
        yield from _facts(value.co_consts, seen)
    elif isinstance(value, FunctionType):
        yield from _facts_of_function(value, seen)
    elif isinstance(value, Dispatcher):
        options = sorted(value.targetoptions.items())
        yield [(name, sorted(to) if isinstance(to, set) else to) for name, to in options]
        yield from _facts(value.py_func, seen)
    elif hasattr(value, "__wrapped__"):  # An intrinsic.
        yield from _facts(value.__wrapped__, seen)
    elif isinstance(value, ModuleType) and value.__name__.split(".")[0] in _LIBRARIES:
        yield value.__name__
    elif isinstance(value, type) and value.__module__.split(".")[0] in _LIBRARIES:
        yield value
    else:
        raise TypeError(f"A kernel that uses {value!r} has no fingerprint.")


def _facts_of_function(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    yield function.__module__, function.__qualname__
    if function in seen:
        return
    seen.add(function)
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _facts((function.__code__, function.__defaults__, enclosed), seen)
    for name in _names_in(function.__code__):
        if name in function.__globals__:
            yield name
            yield from _facts(function.__globals__[name], seen)


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the names of the globals and attributes that some code uses, inner functions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
