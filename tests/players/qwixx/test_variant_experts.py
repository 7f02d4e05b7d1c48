"""The experts that ship with the variants."""

import random
import subprocess
import sys
import zlib

import attrs
import pytest

from tabletop_rules import CHANCE, Table, UnsupportedError, load, playout
from tabletop_rules.bots import QwixxBot, QwixxExpert, run_match
from tabletop_rules.players.qwixx.expert.bot import model_for
from tabletop_rules.players.qwixx.expert.sheets.identity import signatures
from tabletop_rules.qwixx import Qwixx, Rule
from tabletop_rules_variants import BonusBar
from tests.effort import slow_except
from tests.helpers import ROOT, SHIPPED, message

EXPERT = QwixxExpert()
VARIANTS = [name for name in SHIPPED if isinstance(load(name), Qwixx) and load(name) != Qwixx()]


@pytest.mark.parametrize("name", VARIANTS)
def test_the_models_cover_every_size_of_table_and_both_endings(name):
    games = [load(name, players=n, ending=["immediate", "finish-turn"][n % 2]) for n in range(2, 9)]
    assert len({model_for(EXPERT, game) for game in games}) == (1 if games[0].rules else 2)


@pytest.mark.parametrize("name", slow_except(VARIANTS, "qwixx-bonus-b", "qwixx-connect-15"))
def test_its_ranking_choice_and_chances_agree_through_a_game(name):
    game, rng = load(name, players=3), random.Random(1)
    state = game.initial_state()
    while (seat := game.to_act(state)) is not None:
        assert sum(EXPERT.win_chance(game, state, each) for each in range(3)) == pytest.approx(1)
        action = rng.choice(game.actions(state))
        if seat is not CHANCE:
            ranked = EXPERT.rank(game, state, seat)
            costs = [advice.cost for advice in ranked]
            assert {advice.action for advice in ranked} == set(game.actions(state))
            assert (costs, 0 == costs[0] <= costs[-1] <= 1) == (sorted(costs), True)
            assert ranked[0].action == EXPERT.choose(game, state, seat, rng)
            action = ranked[0].action if seat else action
        state = game.apply(state, action)
    assert EXPERT.win_chance(game, state, game.outcome(state).winners[0]) > 0.3


@pytest.mark.slow
def test_it_beats_the_plain_bot_where_that_misjudges_the_rules():
    result = run_match("qwixx-bonus-b", [EXPERT, QwixxBot()], games=200, seed=1)
    assert result.standings[0].win_interval[0] > 0.5


def test_a_model_is_matched_by_layout_and_rules_and_never_by_name():
    shipped = model_for(EXPERT, load("qwixx-bonus-a"))
    assert model_for(EXPERT, Qwixx(rules=[BonusBar()])) is shipped
    assert model_for(EXPERT, load("qwixx-combined", variants=["qwixx-bonus-a"])) is shipped
    namesake = type("BonusBar", (Rule,), {})()
    for other in (Qwixx(rules=[namesake]), load("qwixx-bonus-a", layout={"penalties": 3})):
        assert "has not learned" in message(UnsupportedError, model_for, EXPERT, other)
    dealt_otherwise = load("qwixx-characters", characters=["miss-take", "chris-cross"])
    assert (
        EXPERT.win_chance(
            dealt_otherwise, playout(dealt_otherwise, random.Random(1), max_moves=5), 0
        )
        > 0
    )


def test_a_signature_holds_no_address_and_no_order_of_a_set():
    @attrs.frozen
    class Mine(Rule):
        cells: frozenset = frozenset({"R3", "B4", "G5"})
        thing: object = attrs.field(factory=object)
        score: object = max

    [written] = signatures(Qwixx(players=1, rules=[Mine()]))
    assert written.endswith(
        "(cells={'B4', 'G5', 'R3'}, score=builtins.max, thing=builtins.object())"
    )


def test_they_are_small_load_on_first_use_and_need_only_attrs():
    files = ROOT.glob("variants/*/experts/*.json")
    assert sum(len(zlib.compress(path.read_bytes())) for path in files) < 2_200_000
    program = """
import sys
sys.modules["numpy"] = None
from tabletop_rules.bots import QwixxExpert, run_match
for name in ("qwixx", "qwixx-x-change"):
    run_match(name, [QwixxExpert()], games=1, max_moves=4)
    print("tabletop_rules_variants.experts" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("False\nTrue\n", "")


def test_a_file_of_format_2_gives_the_chances_that_it_gave():
    expert = QwixxExpert.load(ROOT / "tests" / "fixtures" / "expert" / "format-2.json")
    table = Table("qwixx-x-change", manual_dice=True)
    chances = [expert.win_chance(table.game, table.state, 0)]
    for move in ["W3 W4 R2 Y5 G1 B6", "R7", "pass", "Y8"]:
        table.play(table.waiting_for[0], move)
    chances.append(expert.win_chance(table.game, table.state, 0))
    assert chances == pytest.approx([0.52234465, 0.05906481])
