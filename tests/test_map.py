"""The contributors' map lists the real folders, in the order that import-linter enforces."""

import re
import tomllib

import pytest

from tests.helpers import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]


@pytest.mark.parametrize("package", ["tabletop_rules", "tabletop_rules.qwixx"])
def test_the_map_shows_the_layers_from_the_lowest_on(package):
    page = (ROOT / "docs" / "contributing.md").read_text("utf-8")
    folder = f"src/{package.replace('.', '/')}/"
    listing = re.search(rf"^{folder}\n((?:  .*\n)+)", page, re.MULTILINE)[1]
    lines = re.findall(r"^  ((?:\w+(?:/|\.py) *)+)", listing, re.MULTILINE)
    shown = [set(re.findall(r"(\w+)(?:/|\.py)", line)) for line in lines]
    # An exhaustive contract fails on any module or folder that it leaves out.
    [layers] = (
        contract["layers"]
        for contract in CONTRACTS["contracts"]
        if contract.get("containers") == [package] and contract["exhaustive"]
    )
    assert shown == [set(layer.split(" | ")) for layer in reversed(layers)]
