"""Writing a file so that it ends up either whole or untouched."""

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
    """Write a file, or replace one in a single step. A replaced file keeps its mode and owner."""
    target = Path(os.path.realpath(path))  # Write through a link, rather than replace the link.
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is not a regular file")
    with _temporary_file(path, chunks) as temporary:
        if target.exists():
            _require_writable(target)
            _copy_access(target, temporary)
        os.replace(temporary, target)


def write_new(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, and raise `FileExistsError` rather than replace one."""
    require_absent(path)
    with _temporary_file(path, [content]) as temporary:
        path.touch(exist_ok=False)  # Of two writers, only one can claim the name.
        try:
            os.replace(temporary, path)
        finally:
            if temporary.exists():  # It was not moved, so the claim is still an empty file.
                path.unlink()


def require_absent(path: Path) -> None:
    """Raise `FileExistsError` if anything has this name, even a link that leads nowhere."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


@contextlib.contextmanager
def _temporary_file(path: Path, chunks: Iterable[bytes | memoryview]) -> Iterator[Path]:
    """Write the chunks to disk in a private folder beside `path`. Any `OSError` names `path`."""
    beside = Path(os.path.realpath(path)).parent
    try:
        # In a folder, the file can have the user's usual mode. `mkstemp` would make it private.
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
    """Refuse a read-only file, even to root. A rename would ask only the folder's permission."""
    if not (target.stat().st_mode & _ANY_WRITE and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _copy_access(model: Path, copy: Path) -> None:
    """Give a file another's mode, group and owner, as far as the system allows."""
    wanted = model.stat()
    with contextlib.suppress(OSError):
        shutil.copymode(model, copy)
        if hasattr(os, "chown"):
            os.chown(copy, -1, wanted.st_gid)
            os.chown(copy, wanted.st_uid, -1)  # Last, since only root may give a file away.
