"""Every kind of event that a shipped game can send is in the manual and in a schema."""

import random
import re

import attrs
import pytest

from tabletop_rules import PluginError, playout, qwixx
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


def kinds_in(sources):
    kinds = set(re.findall(r'\b(?:Event|Announce)\(\s*"([a-z-]+)"', read(*sources)))
    return kinds - {"status"}  # Pictures make one to put names in a sentence. It is never sent.


@pytest.mark.parametrize("family", FAMILIES)
def test_every_kind_is_described(family):
    kinds = kinds_in(FAMILIES[family])
    manual = read(ROOT / "docs/events.md", ROOT / f"docs/games/{family}.md")
    schema = read(SCHEMAS / f"{family}-event.schema.json")
    assert kinds
    assert {kind for kind in kinds if f"`{kind}`" not in manual} == set()
    assert {kind for kind in kinds if f'"{kind}"' not in schema} == set()


@attrs.frozen
class Announces(qwixx.TurnRule):
    kind: str

    def after_roll(self, turn):
        yield qwixx.Announce(self.kind, "It happens.")


@pytest.mark.parametrize("kind", sorted(kinds_in(LIBRARY.glob("qwixx/engine/*.py"))))
def test_a_rule_cannot_announce_a_kind_that_the_engine_sends(kind):
    with pytest.raises(PluginError, match="own kinds of event"):
        playout(qwixx.Qwixx(rules=[Announces(kind)]), random.Random(1), max_moves=1)
