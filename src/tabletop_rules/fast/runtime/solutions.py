"""A disk cache for the tables that the exact solvers compute."""

import contextlib
import hashlib
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

from tabletop_rules._support.files import write_atomically
from tabletop_rules.fast.runtime.compiled import Array
from tabletop_rules.fast.runtime.work import run_with_progress

# Increment this when a solver's table changes in meaning or in layout.
_VERSION = 1


def cache_folder() -> Path:
    """Return the folder for cached solutions, or raise `OSError` if none can be determined."""
    if chosen := os.environ.get("TABLETOP_RULES_CACHE"):
        return Path(chosen)
    # With no home folder, platformdirs raises or leaves "~" in the path, depending on its version.
    with contextlib.suppress(RuntimeError):
        folder = platformdirs.user_cache_path("tabletop-rules")
        if folder.is_absolute():
            return folder
    raise OSError("there is no home folder; set TABLETOP_RULES_CACHE to a folder")


def fill(
    table: Array, name: str, rules: str, solve: Callable[[], Iterable[float]], progress: bool
) -> None:
    """Load `table` from its cache file. If the file is missing or damaged, solve and save.

    `solve` must fill `table` in place, and yield its progress as a fraction. The file holds a
    checksum of `rules` and the table, followed by the table's bytes.
    """
    key = f"{_VERSION} {rules} {table.dtype.str} {table.shape}".encode()
    file_name = f"{name}-{hashlib.sha256(key).hexdigest()[:16]}.table"
    content = table.data.cast("B")

    def checksum() -> bytes:
        digest = hashlib.sha256(key)
        digest.update(content)
        return digest.digest()

    with contextlib.suppress(OSError), (cache_folder() / file_name).open("rb") as file:
        stored = file.read(hashlib.sha256().digest_size)
        if file.readinto(content) == len(content) and not file.read(1) and stored == checksum():
            return
    table.fill(0)
    run_with_progress(f"Solving {name}", solve(), progress)
    try:
        folder = cache_folder()
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / file_name, checksum(), content)
    except OSError as error:
        warnings.warn(f"The solution could not be cached: {error}", RuntimeWarning, stacklevel=4)
