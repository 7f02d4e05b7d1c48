"""Solved tables on disk."""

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

# Raise this when a solver's table changes in meaning or in layout.
_VERSION = 1


def cache_folder() -> Path:
    """Return where solutions are kept, or raise an OSError if there is no such place."""
    if chosen := os.environ.get("TABLETOP_RULES_CACHE"):
        return Path(chosen)
    # Without a home, platformdirs raises or leaves "~" in the path, depending on its version.
    with contextlib.suppress(RuntimeError):
        folder = platformdirs.user_cache_path("tabletop-rules")
        if folder.is_absolute():
            return folder
    raise OSError("there is no home folder; set TABLETOP_RULES_CACHE to a folder")


def fill(
    table: Array, name: str, rules: str, solve: Callable[[], Iterable[float]], progress: bool
) -> None:
    """Fill a table from its file. If that is missing or damaged, solve the game and write it.

    `solve` fills the table, and yields the fraction that is done as it goes. A file is a checksum
    of the rules and the table, and then the table.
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
