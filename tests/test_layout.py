"""Tests share code through helper modules, so any test file can be moved or run alone."""

import re

from tests.helpers import ROOT

# A pattern also finds the imports in programs that tests hand to another process.
IMPORT_OF_A_TEST = re.compile(r"\b(?:from|import) [\w.]*\btest_|\bfrom [\w.]+ import .*\btest_")


def test_nothing_imports_from_a_test_file():
    importers = [
        path.relative_to(ROOT).as_posix()
        for path in sorted((ROOT / "tests").rglob("*.py"))
        if IMPORT_OF_A_TEST.search(path.read_text(encoding="utf-8"))
    ]
    assert importers == []
