"""Atomic file writes: a file is either written completely or left unchanged."""

import contextlib
import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_atomically(path: Path, *chunks: bytes | memoryview) -> None:
    """Create or replace a file atomically. A replaced file keeps its mode and owner."""
    target = Path(os.path.realpath(path))  # Replace a symlink's target, not the symlink.
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is not a regular file")
    with _temporary_file(path, chunks) as temporary:
        if target.exists():
            _require_writable(target)
            _copy_access(target, temporary)
        os.replace(temporary, target)


def write_new(path: Path, content: bytes) -> None:
    """Create a file atomically. Raise `FileExistsError` if `path` already exists."""
    require_absent(path)
    with _temporary_file(path, [content]) as temporary:
        path.touch(exist_ok=False)  # Reserve the name, so that a concurrent writer fails.
        try:
            os.replace(temporary, path)
        finally:
            if temporary.exists():  # The move failed, so remove the empty placeholder.
                path.unlink()


def require_absent(path: Path) -> None:
    """Raise `FileExistsError` if `path` exists, even as a broken symlink."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


@contextlib.contextmanager
def _temporary_file(path: Path, chunks: Iterable[bytes | memoryview]) -> Iterator[Path]:
    """Yield a file that holds `chunks`, in a temporary directory next to `path`.

    Any `OSError` is re-raised with `path` as its file name.
    """
    beside = Path(os.path.realpath(path)).parent
    try:
        # Not `mkstemp`, which forces mode 0600. A file in a directory gets the user's usual mode.
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=beside) as folder:
            temporary = Path(folder, "content")
            with temporary.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            yield temporary
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error


def _require_writable(target: Path) -> None:
    """Raise `PermissionError` if `target` is read-only, even for root.

    `os.replace` would overwrite the file, since it checks only the directory's permissions.
    """
    if not (target.stat().st_mode & _ANY_WRITE and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _copy_access(model: Path, copy: Path) -> None:
    """Copy the mode, group and owner of `model` to `copy`, as far as the system allows."""
    wanted = model.stat()
    with contextlib.suppress(OSError):
        shutil.copymode(model, copy)
        if hasattr(os, "chown"):
            os.chown(copy, -1, wanted.st_gid)
            os.chown(copy, wanted.st_uid, -1)  # Last, since it fails unless we are root.
