import json
import subprocess
import sys

import attrs
import pytest

from tabletop_rules import CHANCE, OptionError, Record, Table, load
from tabletop_rules.qwixx import Qwixx, Rule
from tabletop_rules_variants import XChange
from tests.helpers import QWIXX_GAMES, crossed, message, play, qwixx_at, registered
from tests.variants.playing import careful_game, check_the_white_phases_order, marked

MIXED = ["qwixx-bonus-b", ["qwixx-double-b", {"doubles": ["R3"]}], "qwixx-characters"]
SMALL = {"rows": ["R2 R3 R4 R5", "B5 B4 B3 B2"], "sides": 3, "crosses_to_lock": 2}


def combined(*variants, **options):
    return load("qwixx-combined", variants=variants, **options)


def pad(*variants):
    return combined(*variants).initial_state().sheets[0]


def test_the_default_is_plain_qwixx():
    assert load("qwixx-combined") == combined() == load("qwixx")


@pytest.mark.parametrize("name", [name for name in QWIXX_GAMES if name != "qwixx-challenge"])
def test_one_variant_is_that_game_for_eight(name):
    options = {"players": 8, "first_player": 7, "ending": "immediate"}
    assert combined(name, **options) == load(name, **options)


def test_a_variant_takes_options():
    assert marked(pad(*MIXED), "R3 Y3").row_scores == (3, 1, 0, 0)


@pytest.mark.parametrize(
    ("variants", "reason"),
    [
        ("qwixx-longo", "must be a list"),
        ([7], "a name or [name, options]"),
        ([["qwixx", {1: 2}]], "a name or [name, options]"),
        (["qwixx-nothing"], "must name Qwixx games"),
        (["quixo"], "quixo cannot be combined"),
        (["qwixx-challenge"], "qwixx-challenge cannot be combined"),
        (["qwixx-bonus-a", "QWIXX_BONUS_A"], "twice"),
        (["qwixx-longo", "qwixx-mixx-colors"], "each bring a sheet"),
        (["qwixx-mixx-numbers", "qwixx-big-points"], "do not fit together. Big Points needs"),
        ([["qwixx", {"players": 3}]], "players is an option of the combined game"),
        ([["qwixx-bonus-a", {"colour": 3}]], "colour"),
    ],
)
def test_refusals_give_the_reason(variants, reason):
    assert reason in message(OptionError, load, "qwixx-combined", variants=variants)


@attrs.frozen
class AtMostOne(Rule):
    def score_count(self, tally):
        return min(tally.crosses, 1)


def test_a_cap_does_not_limit_what_a_later_rule_adds():
    with registered("capped", lambda players: Qwixx(players=players, rules=[AtMostOne()])):
        pads = pad("capped", "qwixx-big-points"), pad("qwixx-big-points", "capped")
    assert [marked(sheet, "R2 R3 RY3").score_count("red") for sheet in pads] == [2, 1]


@pytest.mark.parametrize("step", [1, -1])
def test_big_points_and_double_stop_at_fifteen(step):
    sheet = pad(*["qwixx-big-points", "qwixx-double-a"][::step])
    assert marked(sheet, " ".join(f"R{n} R{n} RY{n}" for n in range(2, 12))).score_count(0) == 15


@pytest.mark.parametrize(("step", "spent"), [(1, True), (-1, False)])
def test_the_first_rule_to_offer_a_cell_gets_it(step, spent):
    longo = ["qwixx-longo", {"lucky_numbers": [[5, 8], [6, 11]]}]
    game = combined(*["qwixx-x-change", longo][::step])
    state = play(game, qwixx_at(game, "R4 Y4 G4 B4"), "4 4 1 1 1 1", "R5")
    assert bool(state.sheets[0].counters["swaps"]) == spent


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("bonus", "double", "cells", "expected"),
    [
        ("a", "b", "R3", "R3 R4"),
        ("b", "a", "R2 R4 Y2 G9 G8 Y11 Y11", "R2 R4 Y2 Y11 G9 G8 B12 B11"),
        ("b", "b", "R2 R4 Y2 G9 G8 Y11", "R2 R4 Y2 Y11 G9 G8 B12 B11"),
    ],
)
def test_a_second_cross_earns_no_second_bonus(step, bonus, double, cells, expected):
    sheet = marked(pad(*[f"qwixx-bonus-{bonus}", f"qwixx-double-{double}"][::step]), cells)
    assert (crossed(sheet), sheet.question) == (expected, None)


def test_the_white_phases_order_does_not_matter():
    game = combined(*MIXED, "qwixx-bonus-a", "qwixx-connected-chain", players=3)
    for seed in range(3):
        check_the_white_phases_order(game, careful_game(game, seed))


@pytest.mark.parametrize(
    ("name", "option", "value"), [("qwixx-combined", "variants", MIXED), ("qwixx", "layout", SMALL)]
)
def test_played_saved_and_resumed_from_the_command_line(name, option, value, tmp_path):
    pytest.importorskip("typer")
    path = tmp_path / "game.json"
    main = [sys.executable, "-c", "from tabletop_rules.cli import main; main()", "play", name]
    arguments = ["-o", f"{option}={json.dumps(value)}", "--seed", "1", "--save", str(path)]
    typed = b"keep\npass\nquit\n"
    subprocess.run([*main, *arguments], input=typed, capture_output=True, check=True)
    record = Record.open(path)
    assert record.options[option] == value
    assert (0, "pass") in record.moves
    table = Table.resume(record)
    assert table.game == load(name, **{option: value})
    assert table.state == list(record.states())[-1]


@pytest.mark.parametrize("step", [1, -1])
def test_a_chain_is_followed_before_a_bonus(step):
    sheet = pad(*["qwixx-bonus-a", "qwixx-connected-chain"][::step])
    assert crossed(marked(sheet, "R3 R6")) == "R3 R4 R6 Y6 Y7"


STEPS = "qwixx-connected-steps"


@pytest.mark.parametrize(
    "variants",
    [
        [STEPS, ["Qwixx_connected steps", {"sheets": ["C", "D"]}]],
        [STEPS, ["qwixx-combined", {"variants": ["qwixx-bonus-a", STEPS]}]],
        [
            ["QWIXX COMBINED", {"variants": [STEPS]}],
            ["qwixx-combined", {"variants": [STEPS, "qwixx-bonus-b"]}],
        ],
        [
            [
                "qwixx-combined",
                {"variants": [STEPS, ["qwixx-combined", {"variants": [STEPS, "qwixx-bonus-b"]}]]},
            ]
        ],
    ],
)
@pytest.mark.parametrize("wrapper", [{}, {"base": "qwixx-combined"}])
def test_a_variant_that_comes_twice_is_refused_but_a_record_scores_as_it_did(variants, wrapper):
    name, options = "qwixx-challenge" if wrapper else "qwixx-combined", {"variants": variants}
    assert f"has {STEPS} twice" in message(OptionError, Table, name, options | wrapper)
    record = Record(game=name, options=options | wrapper, moves=[(CHANCE, "W1 W1 R1 Y1 G1 B1")])
    table = Table.resume(record)
    assert [name for name, _ in table.state.sheets[0].score_lines].count("steps") == 2
    assert table.record == record


def test_a_rule_that_two_variants_share_is_refused():
    def with_steps(**options):
        return Qwixx(rules=[*load(STEPS).rules, XChange()], **options)

    with registered("my-steps", with_steps):
        assert "a rule in common" in message(OptionError, combined, STEPS, "my-steps")


def test_a_nested_combination_of_different_variants_is_allowed():
    assert len(combined(STEPS, ["qwixx-combined", {"variants": MIXED}]).rules) == 6
