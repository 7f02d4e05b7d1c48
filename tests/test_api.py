"""The public names and signatures. What a release had, in tests/released, may only be extended.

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
RELEASES = sorted((ROOT / "tests" / "released").glob("api-*.txt"))
PARAMETER = re.compile(r"(?:[^, (]|\([^)]*\))+")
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


def parameters_in(line):
    """Return a line's positional parameters, and its keyword-only ones or flags."""
    if line.startswith("tabletop-rules "):
        words = line.split()[2:]
        flags = {word for word in words if word.startswith("-")}
        return [word for word in words if word not in flags], flags
    inside = line.partition("(")[2].removesuffix(")")
    positional, _, keywords = f", {inside}".partition(", *, ")
    return PARAMETER.findall(positional), set(PARAMETER.findall(keywords))


def extends(line, released):
    """Return whether a line only adds optional arguments or flags to a released one."""
    (positional, keywords), (old_positional, old_keywords) = map(parameters_in, (line, released))
    kept, added = positional[: len(old_positional)], positional[len(old_positional) :]
    optional = all("=" in new or new[0] == "-" for new in [*added, *(keywords - old_keywords)])
    still_called = "(" in line or "(" not in released
    still_taken = keywords | set(added) >= old_keywords
    return kept == old_positional and still_taken and optional and still_called


def broken(released, lines):
    def name(line):
        return re.match(r"(tabletop-rules )?[\w.]+", line)[0]

    today = {name(line): line for line in lines}
    return [old for old in released if name(old) not in today or not extends(today[name(old)], old)]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_no_released_line_has_gone_or_changed(release):
    assert broken(release.read_text().splitlines(), api()) == []


@pytest.mark.parametrize(
    ("released", "today", "is_kept"),
    [
        ("m.f(a, *, b=1)", "m.f(a, *, c=(1, 2), b=1)", True),
        ("m.f(a)", "m.f(a, b=None)", True),
        ("m.f()", "m.f(*, b=None)", True),
        ("m.f(*, b=1)", "m.f(b=1)", True),
        ("tabletop-rules play name --seed", "tabletop-rules play name --new --seed", True),
        ("m.f(a)", "m.g(a)", False),
        ("m.f(a)", "m.f", False),
        ("m.f(a)", "m.f(b)", False),
        ("m.f(a)", "m.f(a, b)", False),
        ("m.f(a)", "m.f(a, /)", False),
        ("m.f(a)", "m.f(a, *, b)", False),
        ("m.f(a, b=1)", "m.f(a, c=1, b=1)", False),
        ("m.f(a, b=1)", "m.f(a, *, b=1)", False),
        ("m.f(*, b=1)", "m.f(*, b=2)", False),
        ("tabletop-rules play name --seed", "tabletop-rules play name", False),
    ],
)
def test_what_counts_as_a_change(released, today, is_kept):
    assert broken([released], [today]) == ([] if is_kept else [released])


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
    public["tabletop_rules._compat.sealed"] = ["sealed"]  # Only for subclasses from 0.2.0.
    for path in (ROOT / "variants").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "tabletop_rules":
                assert {alias.name for alias in node.names} <= set(public[node.module]), path
            assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_")), path


def test_the_modules_that_look_public_stay_importable():
    names = {"errors": "OptionError", "table": "Table", "record": "Record", "registry": "load"}
    for module, name in (names | {"protocol": "Game", "play": "playout"}).items():
        assert getattr(getattr(PACKAGES[0], module), name) is getattr(PACKAGES[0], name)
        assert importlib.import_module(f"tabletop_rules.{module}") is getattr(PACKAGES[0], module)


@pytest.mark.slow
def test_a_users_code_keeps_its_types(tmp_path):
    program = ROOT / "tests" / "typed_user.py"
    command = [sys.executable, "-m", "mypy", "--strict", program]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("Success"), done.stdout + done.stderr


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in api()))
