"""The library needs only attrs, and names the extra that anything else needs."""

import subprocess
import sys

import pytest


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_importing_needs_only_attrs_and_listing_imports_no_plugin():
    done = python(
        "import sys; before = set(sys.modules)\n"
        "import tabletop_rules, tabletop_rules.bots, tabletop_rules.adapters\n"
        "tabletop_rules.available()\n"
        "new = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*sorted(n for n in new - sys.stdlib_module_names if not n.startswith('_')))"
    )
    assert done.stdout == "attr attrs tabletop_rules\n"


@pytest.mark.parametrize(
    ("missing", "code", "extra"),
    [
        ("hypothesis", "import tabletop_rules.testing", "testing"),
        ("cattrs", "from tests.authoring.games import *; FourInARow().load_state(0)", "authoring"),
        ("numba", "from tabletop_rules import fast", "fast"),
        ("pettingzoo", "from tabletop_rules.adapters import *; pettingzoo_env('quixo')", "rl"),
        ("gymnasium", "from tabletop_rules.adapters import *; gymnasium_env('quixo')", "rl"),
        ("pyspiel", "from tabletop_rules.adapters import *; openspiel_game('quixo')", "openspiel"),
    ],
)
def test_a_missing_extra_is_named(missing, code, extra):
    last = python(f"import sys; sys.modules['{missing}'] = None; {code}").stderr.splitlines()[-1]
    assert last.startswith(f"ImportError: This needs the '{extra}' extra")


def test_without_its_extra_the_command_prints_one_line():
    done = python(
        "import sys; sys.modules['typer'] = None; import tabletop_rules.cli as c; c.main()"
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 'pip install ".[cli]"' in done.stderr
