"""Every Python example in the README and the docs runs. Docstrings run as doctests."""

import doctest
import re
import sys
import types

import pytest

from tabletop_rules.core import registry
from tabletop_rules.core.options import options_of
from tabletop_rules.core.registry import factory_of
from tabletop_rules.testing.laws import LAWS
from tests import pictures
from tests.helpers import ROOT, SHIPPED
from tests.manual import part_about

BLOCK = re.compile(r"^(<!-- slow -->\n)?```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def cases():
    """A page runs as one program. Its slow blocks run only under the slow marker."""
    for page in PAGES:
        blocks, name = BLOCK.findall(read(page)), page.relative_to(ROOT).as_posix()
        if quick := [block for block in blocks if not block[0]]:
            yield pytest.param(quick, id=name)
        if quick != blocks:
            yield pytest.param(blocks, id=f"{name}-whole", marks=pytest.mark.slow)


@pytest.mark.parametrize("blocks", list(cases()))
def test_examples(blocks, tmp_path, monkeypatch):
    page = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", page)
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.chdir(tmp_path)
    for _, language, code in blocks:
        if language == "python":
            exec(code, vars(page))
            continue
        session = doctest.DocTestParser().get_doctest(code, {}, "example", None, 0)
        session.globs = vars(page)
        assert doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed == 0
    for name, test in list(vars(page).items()):
        if name.startswith("test_"):
            test()


def test_the_pictures_are_what_the_library_draws():
    stale = [path.name for path, svg in pictures.drawn() if read(path) != svg]
    assert stale == [], "Look at the change, then run: python -m tests.pictures"


def test_every_shipped_game_has_a_picture_and_a_line_in_the_readme():
    for name in SHIPPED:
        page, _, part = part_about(name)
        assert f"pictures/{name}.svg)" in part
        assert f"[`{name}`](docs/games/{page.name}" in read("README.md")


def promised_options(name):
    """Return the options in a game's table, and those of its base game that it does not deny."""
    _, opening, part = part_about(name)
    table = re.search(r"^\| Option \|.*?(?=^$|\Z)|\Z", part, re.M | re.S)[0]
    options = set(re.findall(r"^\| `(\w+)` \|", table, re.M))
    base = name.partition("-")[0]
    if name == base:
        return options
    denied = re.search(r"There is no [^.]*|\Z", opening + part)[0]
    return options | promised_options(base) - set(re.findall(r"`(\w+)`", denied))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_page_promises_the_options_that_its_game_takes(name):
    assert promised_options(name) == set(options_of(factory_of(name)))


def test_the_laws_are_listed_in_order():
    section = read("docs/how-to/playtest.md").partition("## The laws")[2]
    listed = re.findall(r"^\| `([a-z-]+)` \|", section, re.MULTILINE)
    assert listed == [law.name for law in LAWS]


def test_no_example_asks_an_index_for_this_projects_name():
    examples = [*ROOT.glob("docs/**/pyproject.toml"), *ROOT.glob("variants/*/pyproject.toml")]
    asks = re.compile(r"""(dependencies = .*|pip install .*?)["' ]tabletop.rules(?!\S* @ )""")
    assert [path.name for path in (*PAGES, *examples) if asks.search(read(path))] == []
