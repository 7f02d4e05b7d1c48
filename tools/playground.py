"""Add what the playground runs on to the manual: Pyodide, and the wheels of this library and attrs.

    python tools/playground.py site    # After `mkdocs build`.
    python tools/playground.py docs    # Before `mkdocs serve`. Git ignores what it adds there.

It needs npm and pip.
"""

import argparse
import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PYODIDE = "pyodide@314.0.8"
INTEGRITY = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]


def add_pyodide(folder: Path) -> None:
    """Unpack the files of the npm package that a browser needs."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("npm is not on PATH. Install Node.js, which has it, to fetch Pyodide.")
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([npm, "pack", "--loglevel=error", PYODIDE], cwd=scratch, check=True)
        [package] = Path(scratch).glob("*.tgz")
        if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != INTEGRITY:
            sys.exit(f"The download of {PYODIDE} does not have the pinned SHA-512.")
        with tarfile.open(package) as archive:
            for name in [*SCRIPTS, *DATA]:
                (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())


def add_wheels(folder: Path) -> list[str]:
    """Build the library's wheel, fetch those that it depends on, and return their names."""
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", folder, ROOT]
    subprocess.run(command, check=True)
    return sorted(path.name for path in folder.glob("*.whl"))


def game_names() -> list[str]:
    """Return the shipped games, so that the page can list them before Python has loaded."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return sorted(["qwixx", "quixo", *project["entry-points"]["tabletop_rules.games"]])


def main() -> None:
    """Fill playground/runtime, in the folder that the command names."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("manual", type=Path, help="the built site, or the docs folder")
    manual = parser.parse_args().manual
    if not (manual / "playground" / "worker.js").is_file():
        sys.exit(f"{manual} has no playground/worker.js. Give the built site, or the docs folder.")
    folder = manual / "playground" / "runtime"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    add_pyodide(folder)
    wheels = add_wheels(folder)
    size = sum((folder / name).stat().st_size for name in [*DATA, *wheels])
    # Written last: the page takes it as proof that the rest is there.
    contents = {"games": game_names(), "wheels": wheels, "bytes": size}
    (folder / "contents.json").write_text(json.dumps(contents), encoding="utf-8")


if __name__ == "__main__":
    main()
