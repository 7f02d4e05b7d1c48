"""Writing a command so that it runs as pasted."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_PROGRAM = "tabletop-rules"


def command_line(arguments: Sequence[str]) -> str:
    """Return one line that runs this program with these arguments."""
    words = [*_program(), *arguments]
    if os.name == "nt":
        return subprocess.list2cmdline(words)
    return " ".join(map(_quoted, words))


def _program() -> list[str]:
    """Name this program as it was started, since it may not be on the path."""
    started = Path(sys.argv[0])
    if started == Path(__file__).with_name("__main__.py"):
        return [sys.executable, "-m", "tabletop_rules.cli"]
    on_path = shutil.which(_PROGRAM)
    is_on_path = on_path is not None and Path(on_path).parent == started.parent
    return [sys.argv[0] if started.stem == _PROGRAM and not is_on_path else _PROGRAM]


def _quoted(word: str) -> str:
    if word.isprintable() and _can_be_shown(word):
        return shlex.quote(word)
    return "$'" + "".join(map(_escaped, os.fsencode(word))) + "'"


def _can_be_shown(word: str) -> bool:
    try:
        word.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def _escaped(byte: int) -> str:
    character = chr(byte)
    is_plain = character.isascii() and character.isprintable() and character not in "'\\"
    return character if is_plain else f"\\{byte:03o}"
