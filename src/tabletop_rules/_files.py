"""Writing a file so that it is either whole or untouched."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, *chunks: bytes | memoryview) -> None:
    """Write beside the file, flush to disk, then take its place in one step."""
    target = Path(os.path.realpath(path))  # Write through a link, rather than replace it.
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is not a regular file")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        # Name the user's file, not the draft.
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
