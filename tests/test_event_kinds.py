"""Every kind of event that a shipped game can send is in the manual and in a schema."""

import re

import pytest

from tests.helpers import ROOT, SCHEMAS

LIBRARY, VARIANTS = ROOT / "src/tabletop_rules", ROOT / "variants/tabletop_rules_variants"
# For each family of games, the source that makes its events.
FAMILIES = {
    "qwixx": [*LIBRARY.glob("qwixx/**/*.py"), *VARIANTS.glob("*.py")],
    "quixo": [*LIBRARY.glob("quixo/**/*.py")],
    "qwixx-duel": [*VARIANTS.glob("duel/*.py")],
    "qwixx-cards": [*VARIANTS.glob("cards/*.py")],
}


def read(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_kind_is_described(family):
    sources = FAMILIES[family]
    kinds = set(re.findall(r'\b(?:Event|Announce)\(\s*"([a-z-]+)"', read(*sources)))
    kinds.discard("status")  # Pictures make one to put names in a sentence. It is never sent.
    manual = read(ROOT / "docs/events.md", ROOT / f"docs/games/{family}.md")
    schema = read(SCHEMAS / f"{family}-event.schema.json")
    assert kinds
    assert {kind for kind in kinds if f"`{kind}`" not in manual} == set()
    assert {kind for kind in kinds if f'"{kind}"' not in schema} == set()
