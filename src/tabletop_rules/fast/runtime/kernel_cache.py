"""Machine code on disk. Trouble with it costs a compilation, and never a result.

Numba's own cache looks only at the file that defines a kernel, although helpers and constants from
other files are compiled in. It also trusts what it reads, and raises when it cannot write.
"""

import contextlib
import functools
import hashlib
import os
import pickle
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps


def _digest_of_sources(folder: Traversable) -> bytes:
    digest = hashlib.sha256()
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.endswith(".py") and entry.is_file():
            digest.update(hashlib.sha256(entry.read_bytes()).digest())
        elif entry.name != "__pycache__" and entry.is_dir():
            digest.update(_digest_of_sources(entry))
    return digest.digest()


@functools.cache
def _library_digest() -> bytes:
    return _digest_of_sources(files("tabletop_rules"))


class _CheckedFiles(IndexDataCacheFile):
    """A kernel's index and code files, of which each code file proves what it holds.

    The index is written first. After a failed write, or a race between two processes, it may name
    a file with the code of an older source or of other argument types.
    """

    def save(self, key: Any, data: Any) -> None:
        """Store compiled code with its checksum, and with what it was compiled from."""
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
        # Saving reads the index too, so a damaged one must count as empty to be replaced.
        try:
            return super()._load_index()
        except Exception:  # A damaged pickle may raise anything.
            return {}


class _RealFolders(CompileResultCacheImpl):
    """Where code may be kept. Without a home, Numba would make a folder called "~"."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if os.path.expanduser("~") == "~":
            places = self._locator_classes
            self._locator_classes = [each for each in places if "UserWide" not in each.__name__]
        super().__init__(function)


class KernelCache(FunctionCache):
    """The cache of one kernel, which holds only while no source file of the library changes."""

    _impl_class = _RealFolders

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # In a frozen program there is no source, and Numba's stamp is that of the executable.
        stamp = (_library_digest(), self._impl.locator.get_source_stamp(), numba.__version__)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Return the compiled code, or None if it cannot be read."""
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle may raise anything.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        """Keep the compiled code, if the disk allows."""
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)
