"""Every Python example in the README and the docs runs alone. Docstrings run as doctests."""

import ast
import doctest
import re
import sys
import types

import pytest

from tabletop_rules import NotationError, UnsupportedError
from tabletop_rules.core import registry
from tabletop_rules.core.options import options_of
from tabletop_rules.core.registry import factory_of
from tabletop_rules.testing.laws import LAWS
from tests import pictures
from tests.helpers import ROOT, SHIPPED
from tests.manual import error_codes, part_about

BLOCK = re.compile(r"^(<!-- slow -->\n)?```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 32_000


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples():
    for page in PAGES:
        text = read(page)
        for block in BLOCK.finditer(text):
            slow, language, code = block.groups()
            line = text.count("\n", 0, block.start()) + 1
            name = f"{page.relative_to(ROOT).as_posix()}:{line}"
            yield pytest.param(language, code, id=name, marks=[pytest.mark.slow] if slow else [])


@pytest.mark.parametrize(("language", "code"), list(examples()))
def test_an_example_runs_alone(language, code, tmp_path, monkeypatch):
    script = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", script)
    monkeypatch.setattr(registry, "_registered", {})
    monkeypatch.chdir(tmp_path)
    if language == "python":
        exec(code, vars(script))
    else:
        session = doctest.DocTestParser().get_doctest(code, {}, "example", None, 0)
        session.globs = vars(script)
        assert doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed == 0
    for name, test in list(vars(script).items()):
        if name.startswith("test_"):
            test()


def test_the_manual_stays_short():
    pages = (ROOT / "docs").rglob("*.md")
    assert sum(len(read(page).split()) for page in pages) < MOST_WORDS


def codes_in_the_source():
    """Yield each text that is given as a `code`, or is the first argument of an illegal action."""
    for folder in ("src", "variants/tabletop_rules_variants"):
        for path in (ROOT / folder).rglob("*.py"):
            source = read(path)
            if "Error" not in source:
                continue
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and ast.unparse(node.func).lower().endswith("error"):
                    values = [each.value for each in node.keywords if each.arg == "code"]
                    if ast.unparse(node.func) in ("IllegalActionError", "_cell_error"):
                        values += node.args[:1]
                    yield from (each.value for each in values if isinstance(each, ast.Constant))


def test_every_error_code_is_explained_once():
    defaults = {NotationError.code, UnsupportedError.code}
    assert sorted(error_codes()) == sorted({*codes_in_the_source(), *defaults})


def test_every_code_of_a_hint_is_listed():
    folders = [ROOT / "src/tabletop_rules" / name for name in ("players", "fast", "studies")]
    source = "".join(read(path) for folder in folders for path in folder.rglob("*.py"))
    codes = set(re.findall(r'\bNote\(\s*(?:text|f?"[^"]*"), "([a-z-]+)"', source))
    assert "locks-row" in codes
    assert {code for code in codes if f"`{code}`" not in read("docs/events.md")} == set()


def test_the_pictures_are_what_the_library_draws():
    stale = [path.name for path, svg in pictures.drawn() if read(path) != svg]
    assert stale == [], "Look at the change, then run: python -m tests.pictures"


def test_every_shipped_game_has_a_picture_with_a_key_and_a_line_in_the_readme():
    for name in SHIPPED:
        page, _, part = part_about(name)
        caption = part.partition(f"pictures/{name}.svg)\n\n")[2].partition("\n\n")[0]
        assert "#the-key)" in caption, name
        assert f"[`{name}`](docs/games/{page.name}" in read("README.md")


def promised_options(name):
    """Return the options in a game's table, and those that its page says "you can set"."""
    _, opening, part = part_about(name)
    table = re.search(r"^\| Option \|.*?(?=^$|\Z)|\Z", part, re.M | re.S)[0]
    sentence = re.search(r"[Yy]ou can (also )?set [^.]*|\Z", opening + part)[0]
    return {*re.findall(r"^\| `(\w+)` \|", table, re.M), *re.findall(r"`(\w+)`", sentence)}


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
