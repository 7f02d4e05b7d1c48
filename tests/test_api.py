"""The public names and signatures, so that every change to them shows in a diff.

Run this module to write the snapshot of today's API, api.txt, again.
"""

import ast
import enum
import importlib
import inspect
import re
import subprocess
import sys

import pytest
import typer.main

from tabletop_rules.cli.app import app
from tests.helpers import ROOT

SNAPSHOT = ROOT / "tests" / "api.txt"
PARTS = [
    "",
    ".qwixx",
    ".quixo",
    ".authoring",
    ".types",
    ".testing",
    ".bots",
    ".fast",
    ".adapters",
    "_variants",
]
PACKAGES = [importlib.import_module(f"tabletop_rules{part}") for part in PARTS]
MADE_BY_THE_LIBRARY = re.compile(r".*(State|Solution)$|Check$")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    text = re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))
    return re.sub(r"Layout\(rows=\('R2 R3[^)]*\)\)", "CLASSIC", text)


def described(path, value):
    if not isinstance(value, type):
        yield path + (signature(value) if inspect.isfunction(value) else "")
        return
    ours = [base for base in value.__mro__ if base.__module__.startswith("tabletop_rules")]
    init = vars(value).get("__init__")
    hidden = MADE_BY_THE_LIBRARY.match(value.__name__) or getattr(value, "_is_protocol", False)
    yield path + (signature(init) if init and not hidden else "")
    names = (
        value.__members__ if issubclass(value, enum.Enum) else {n for b in ours for n in vars(b)}
    )
    for name in sorted(name for name in names if not name.startswith("_")):
        yield from described(f"{path}.{name}", getattr(value, name))


def api():
    for package in PACKAGES:
        for name in sorted(package.__all__):
            yield from described(f"{package.__name__}.{name}", getattr(package, name))
    for name, command in typer.main.get_command(app).commands.items():
        yield " ".join(["tabletop-rules", name, *(o for each in command.params for o in each.opts)])


def test_the_api_matches_its_snapshot():
    assert list(api()) == SNAPSHOT.read_text().splitlines()


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.__name__)
def test_every_public_name_is_in_the_reference_and_has_a_docstring(package):
    pages = (page.read_text() for page in (ROOT / "docs" / "api").iterdir())
    [page] = (page for page in pages if page.startswith(f"::: {package.__name__}\n"))
    assert sorted(re.findall(r"- (\w+)", page)) == sorted(package.__all__)
    values = [getattr(package, name) for name in package.__all__]
    assert [value for value in values if callable(value) and not value.__doc__] == []


def test_variants_import_and_touch_public_names_only():
    public = {package.__name__: package.__all__ for package in PACKAGES}
    public["tabletop_rules"] = [*public["tabletop_rules"], "authoring", "qwixx"]
    for path in (ROOT / "variants").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "tabletop_rules":
                assert {alias.name for alias in node.names} <= set(public[node.module]), path
            assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_")), path


@pytest.mark.slow
def test_a_users_code_keeps_its_types(tmp_path):
    programs = ROOT / "tests/typed_user.py", ROOT / "docs/examples/games/five_dice.py"
    command = [sys.executable, "-m", "mypy", "--strict", *programs]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("Success"), done.stdout + done.stderr


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in api()))
