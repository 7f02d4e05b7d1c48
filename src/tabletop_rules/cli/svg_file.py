"""Writing the picture that `--svg` asks for, never over a record."""

import json
from pathlib import Path

from tabletop_rules._support.files import write_atomically
from tabletop_rules.cli.saving import content_of
from tabletop_rules.cli.screen import say
from tabletop_rules.errors import OptionError


def write_svg(path: Path, picture: str, record_path: Path) -> None:
    """Write a picture of a record to a file, or to standard output if the path is `-`."""
    if str(path) == "-":
        print(picture.encode("ascii", "xmlcharrefreplace").decode(), end="")
        return
    _require_other_file(path, record_path)
    write_atomically(path, picture.encode(), check=lambda: _require_no_record(path))
    say(f"Wrote {path}.")


def require_free_for_svg(path: Path, record_path: Path) -> None:
    """Refuse, ahead of long work, a file that `write_svg` would not replace."""
    if str(path) != "-" and path.is_file():
        _require_other_file(path, record_path)
        _require_no_record(path)


def _require_other_file(path: Path, record_path: Path) -> None:
    if path.exists() and path.samefile(record_path):
        raise OptionError(f"{path} is the record itself; give --svg another file.")


def _require_no_record(path: Path) -> None:
    """Refuse a file that starts as a record does: it may be a damaged one, or a newer one."""
    content = content_of(path) or b""
    if content.decode(json.detect_encoding(content), "replace").lstrip().startswith("{"):
        raise OptionError(f"{path} holds a record or other JSON; give --svg another file.")
