"""The errors page has an entry for each code in the source, and no other."""

import ast

from tests.error_codes import documented_codes
from tests.helpers import ROOT

REFUSALS = ("IllegalActionError", "_cell_error")


def codes_in_the_source():
    folders = [ROOT / "src", ROOT / "variants" / "tabletop_rules_variants"]
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if not any(name in source for name in REFUSALS):
            continue
        for node in ast.walk(ast.parse(source)):
            name = getattr(getattr(node, "func", None), "id", None)
            if name in REFUSALS and node.args:
                code = getattr(node.args[0], "value", None)
                if isinstance(code, str):
                    yield code


def test_each_code_has_one_entry():
    assert sorted(documented_codes()) == sorted(set(codes_in_the_source()))
