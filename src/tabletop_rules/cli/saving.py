"""Saves games and pictures to files, without overwriting a game that was saved elsewhere."""

import contextlib
import itertools
import json
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs
import filelock

from tabletop_rules._support.files import write_atomically, write_new
from tabletop_rules._support.json import MAX_BYTES
from tabletop_rules.cli.screen import say, say_unwrapped
from tabletop_rules.errors import OptionError, RecordError
from tabletop_rules.hosting.record import Record
from tabletop_rules.hosting.table import Table

_LOCK_FILE = ".tabletop-rules.lock"
_SECONDS_TO_WAIT = 5


class ChangedElsewhereError(RecordError):
    """The save file has changed since this program last read or wrote it."""


def content_of(path: Path) -> bytes | None:
    """Read a file, up to one byte past the size limit of a record. Return `None` if missing."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None


@attrs.define
class SaveFile:
    """A save file, with its `content` when last read or written here, or `None` if it is new."""

    path: Path
    content: bytes | None = None

    def write(self, record: Record) -> None:
        """Save a record, unless the file has changed meanwhile.

        Raises:
            ChangedElsewhereError: Another program changed the file. Nothing is written.
            OSError: The file cannot be written.
        """
        content = record.to_json().encode()
        require_writable_folder(self.path)  # Otherwise FileLock would create a missing folder.
        folder = self.path.resolve().parent
        # Another terminal must not save between the comparison and the write.
        with filelock.FileLock(folder / _LOCK_FILE, timeout=_SECONDS_TO_WAIT):
            if content_of(self.path) not in (self.content, None):
                raise ChangedElsewhereError(
                    f"{self.path} was changed elsewhere, and is left as it is."
                )
            write_atomically(self.path, content)
        self.content = content

    def holds_all_of(self, record: Record) -> bool:
        """Return whether the file holds this game, perhaps with further moves."""
        try:
            found = Record.open(self.path)
        except (OSError, RecordError):
            return False
        so_far = found.moves[: len(record.moves)]
        ours = {name: getattr(record, name) for name in ("outcome", "meta", "manual_dice")}
        return attrs.evolve(found, moves=so_far, **ours) == record


class Saver:
    """Saves a table as it changes, and once more when the players leave.

    Args:
        table: The game.
        file: Where to save. If `None`, an unfinished game is saved to a new file on leaving.
        interval: The minimum number of seconds between saves. Each save writes the whole game.
    """

    def __init__(self, table: Table[Any, Any], file: SaveFile | None, interval: float) -> None:
        self._table, self._file, self._interval = table, file, interval
        self._opening_moves = len(table.record.moves)
        self._next_save = time.monotonic() + interval

    def autosave(self) -> None:
        """Save, if there is a file and `interval` has passed. A failure is printed, not raised."""
        if self._file is None or time.monotonic() < self._next_save:
            return
        record = self._table.record
        try:
            self._file.write(record)
        except ChangedElsewhereError as error:
            if (rescued := _save_as_new(record)) is None:
                say(f"{error} This game cannot be saved.", "red")
            else:
                self._file = rescued
                say(f"{error} This game goes on in {rescued.path}.", "red")
        except OSError as error:
            say(_cannot_save(self._file, error), "red")
        self._next_save = time.monotonic() + self._interval

    def leave(self, resume_command: Callable[[Path], str]) -> None:
        """Save on exit, to a fallback file if necessary, and tell the players where the game is."""
        record = self._table.record
        finished = record.outcome is not None
        if self._file is None and (finished or len(record.moves) == self._opening_moves):
            return
        # Save before printing anything, since printing fails if the terminal was closed.
        file, problem = self._save_somewhere(record)
        if problem:
            say(problem, "red")
        if file is None:
            say_unwrapped(f"The game cannot be saved, so here is its record:\n{record.to_json()}")
        elif finished:
            say(f"Saved to {file.path}.")
        else:
            say_unwrapped(f"Saved. Resume with: {resume_command(file.path)}")

    def _save_somewhere(self, record: Record) -> tuple[SaveFile | None, str]:
        """Save the game. Return the file used, and a message if the chosen file was not written."""
        file = self._file
        if file is None:
            return _save_as_new(record), ""
        try:
            file.write(record)
        except ChangedElsewhereError as error:
            if file.holds_all_of(record):
                return file, f"{error} It holds every move that was made here."
            return _save_as_new(record), str(error)
        except OSError as error:
            return _save_as_new(record), _cannot_save(file, error)
        return file, ""


def _cannot_save(file: SaveFile, error: OSError) -> str:
    return f"Cannot save to {file.path}: {error.strerror or error}."


def _save_as_new(record: Record) -> SaveFile | None:
    content = record.to_json().encode()
    path = save_under_a_free_name(content, Path(f"{file_stem(record.game)}.json"))
    return None if path is None else SaveFile(path, content)


def file_stem(name: str) -> str:
    """Make a game's name safe to use as a file name. A plugin's name may hold any character."""
    return re.sub(r"[^\w-]", "-", name)


def save_under_a_free_name(content: bytes, model: Path) -> Path | None:
    """Write a new file that is named like `model` with a number added, and return its path.

    Tries the folder of `model`, then the current folder, then the temporary folder. Returns `None`
    if none of them is writable.
    """
    folders = [model.parent, Path()]
    with contextlib.suppress(OSError):  # There may be no temporary folder that can be used.
        folders.append(Path(tempfile.gettempdir()))
    for folder in folders:
        with contextlib.suppress(OSError):
            for number in itertools.count(1):
                path = folder / f"{model.stem}-{number}{model.suffix}"
                with contextlib.suppress(FileExistsError):
                    write_new(path, content)
                    return path
    return None


def require_writable_folder(path: Path) -> None:
    """Raise `OSError` if no file can be created in `path`'s folder. Call it before slow work."""
    try:
        with tempfile.TemporaryFile(dir=path.parent) as trial:
            trial.write(b"trial")
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from error


def write_svg(path: Path, picture: str, record_path: Path | None = None) -> None:
    """Write an SVG to `path`, or to standard output for `-`. A record is never overwritten."""
    if str(path) == "-":
        print(picture.encode("ascii", "xmlcharrefreplace").decode(), end="")
        return
    _require_other_file(path, record_path)
    if path.is_file():
        _require_no_record(path)
    write_atomically(path, picture.encode())
    say(f"Wrote {path}.")


def require_free_for_svg(path: Path, record_path: Path | None = None) -> None:
    """Raise now if `write_svg` would fail for this path, so that no slow work is wasted."""
    if str(path) == "-":
        return
    require_writable_folder(path)
    if path.is_file():
        _require_other_file(path, record_path)
        _require_no_record(path)


def _require_other_file(path: Path, record_path: Path | None) -> None:
    if record_path and path.exists() and path.samefile(record_path):
        raise OptionError(f"{path} is the record itself; give --svg another file.")


def _require_no_record(path: Path) -> None:
    """Raise `OptionError` if the file starts with `{`. It may be a damaged or newer record."""
    content = content_of(path) or b""
    if content.decode(json.detect_encoding(content), "replace").lstrip().startswith("{"):
        raise OptionError(f"{path} holds a record or other JSON; give --svg another file.")
