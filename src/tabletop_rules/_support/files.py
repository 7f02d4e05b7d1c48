"""Writing a file so that it is either whole or untouched, whoever else writes it.

A writer makes a draft, deletes every other draft of that file, checks the file, and renames its
draft over it. Of two writers that overlap, one deletes the other's draft, so the other's rename
fails and it starts again: no write slips in between a check and its rename. Unlike a lock, this
needs nothing from the system, and a writer that is suspended or killed holds nobody up.

A file's drafts have a hidden folder beside it, so that finding them costs the same however many
neighbours the file has.
"""

import contextlib
import errno
import hashlib
import os
import random
import secrets
import stat
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

_MOST_ATTEMPTS = 1000
_LONGEST_PAUSE = 0.01  # Seconds.
_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_atomically(
    path: Path, *chunks: bytes | memoryview, check: Callable[[], object] = lambda: None
) -> None:
    """Write beside the file, flush to disk, then take its place in one step.

    `check` may raise to call the write off. What it saw of the file is what is replaced, as long
    as all writers use this function. It may be called more than once.
    """
    target = Path(os.path.realpath(path))  # Write through a link, rather than replace it.
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is not a regular file")
    try:
        for attempt in range(1, _MOST_ATTEMPTS + 1):
            try:
                _write_once(target, chunks, check)
                return
            except FileNotFoundError:  # Most likely, another writer deleted the draft.
                if attempt == _MOST_ATTEMPTS or not target.parent.is_dir():
                    raise
            time.sleep(random.SystemRandom().uniform(0, _LONGEST_PAUSE))
    except OSError as error:
        # Name the user's file, not the draft.
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error


def write_new(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, and raise `FileExistsError` rather than replace one."""
    require_absent(path)
    write_atomically(path, content, check=lambda: require_absent(path))


def require_absent(path: Path) -> None:
    """Raise `FileExistsError` if anything has this name, even a link that leads nowhere."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


def _write_once(
    target: Path, chunks: Sequence[bytes | memoryview], check: Callable[[], object]
) -> None:
    _require_writable(target)
    with _new_draft(target) as draft:
        with draft.open("xb") as file:
            _copy_access(target, file.fileno())
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        _delete_other_drafts(draft)
        check()
        os.replace(draft, target)


@contextlib.contextmanager
def _new_draft(target: Path) -> Iterator[Path]:
    """Yield a name that no draft ever had, and clear up afterwards."""
    # Some systems ignore case. A hash fits however long the file's name is.
    digest = hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()
    folder = target.with_name(f".saving-{digest[:16]}.tmp")
    _make_folder(folder, target)
    draft = folder / secrets.token_hex(8)
    try:
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
        with contextlib.suppress(OSError):  # The last writer to leave removes it.
            folder.rmdir()


def _make_folder(folder: Path, target: Path) -> None:
    """Make the drafts' folder, open to those who may write beside it, or join the existing one."""
    try:
        folder.mkdir()
    except FileExistsError:
        if not _is_safe_to_share(folder, target):
            raise OSError(errno.EEXIST, f"{folder.name} is in the way of saving it") from None
        return
    if hasattr(os, "O_NOFOLLOW"):
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
            _copy_access(folder.parent, descriptor)
            os.close(descriptor)


def _is_safe_to_share(folder: Path, target: Path) -> bool:
    found, parent = folder.lstat(), folder.parent.stat()
    if parent.st_mode & stat.S_ISVTX:
        # In a public folder such as /tmp, a stranger who owned this one could swap the draft.
        files_owner = target.stat().st_uid if target.exists() else None
        if found.st_uid not in (os.geteuid(), parent.st_uid, files_owner):
            return False
    return stat.S_ISDIR(found.st_mode)


def _copy_access(model: Path, descriptor: int) -> None:
    """Give an open file another's group, owner and mode, as far as the system allows."""
    try:
        wanted = model.stat()
    except OSError:
        return
    if hasattr(os, "fchown"):
        # One at a time, since only root may give a file away.
        for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.fchown(descriptor, owner, group)
    if os.chmod in os.supports_fd:
        with contextlib.suppress(OSError):
            os.chmod(descriptor, stat.S_IMODE(wanted.st_mode))


def _delete_other_drafts(draft: Path) -> None:
    for other in draft.parent.iterdir():
        if other != draft:
            # Windows refuses while the other is being written. That writer's check is yet to come.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                other.unlink()


def _require_writable(target: Path) -> None:
    """Refuse a read-only file, even to root. A rename would ask only the folder's permission."""
    if target.exists() and not (target.stat().st_mode & _ANY_WRITE and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
