"""A saved expert knows its game by how the rules behave."""

import json
import textwrap

import attrs
import pytest

from tabletop_rules import OptionError, UnsupportedError, load
from tabletop_rules.bots import QwixxExpert
from tabletop_rules.players.qwixx.expert.sheets.identity import behaviors
from tabletop_rules.qwixx import AddToCounter, Counter, ForSeats, Qwixx, ToSeat, TurnRule
from tests.helpers import ROOT, message

SAVED = ROOT / "tests" / "fixtures" / "expert" / "format-3.json"
SOURCE = """
    from tabletop_rules.qwixx import *

    CAP = 9

    def bonus(row):
        return row == 0

    class Coins(TurnRule):
        def counters(self, setup):
            yield Counter("coins", 6, points=2, worth=1)

        def marks(self, setup):
            yield "R5", "c"

        def after_cross(self, crossing):
            if crossing.cell.number == 5:
                yield AddToCounter("coins")

        def offers(self, turn):
            return ["B11"] if turn.white_sum == 12 else []

        def lock_count(self, tally):
            return tally.crosses

        def score_count(self, tally):
            return min(tally.crosses + bonus(tally.row), CAP)

        def after_penalty(self, turn):
            return []
"""


def game_of(old="", new="", module="my_variant", **options):
    names = {"__name__": module}
    assert old in SOURCE
    exec(textwrap.dedent(SOURCE.replace(old, new)), names)
    return Qwixx(rules=[names["Coins"]()], **options)


def chance_in(game, path=SAVED):
    return QwixxExpert.load(path).win_chance(game, game.initial_state(), 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CAP = 9", "CAP = 10"),
        ("row == 0", "row == 3"),
        ('"coins", 6', '"coins", 7'),
        ("points=2", "points=3"),
        ("worth=1", "worth=4"),
        ('"R5", "c"', '"R6", "c"'),
        ("number == 5", "number == 5 and crossing.cell.color != 'G'"),
        ('["B11"]', '["B10"]'),
        ("return tally.crosses\n", "return tally.crosses - 1\n"),
        ("return []\n", "return [AddToCounter('coins')]\n"),
    ],
)
def test_a_changed_rule_is_refused_wherever_the_change_lies(old, new):
    assert "train it again" in message(UnsupportedError, chance_in, game_of(old, new))


def test_a_comment_a_move_and_the_games_own_options_are_harmless():
    assert chance_in(game_of()) == pytest.approx(0.50596911)
    assert chance_in(game_of("CAP = 9", "CAP = 3 * 3  # Nine.", "moved")) == chance_in(game_of())
    assert 0 < chance_in(game_of(first_player=1, ending="immediate")) < 1
    assert "only for 2 players" in message(UnsupportedError, chance_in, game_of(players=3))


def test_a_field_counts_even_if_no_game_shows_it():
    @attrs.frozen
    class Rare(TurnRule):
        threshold: int

    assert behaviors(Qwixx(rules=[Rare(500)])) != behaviors(Qwixx(rules=[Rare(501)]))


def test_a_seats_rules_are_known_in_any_company():
    one = behaviors(load("qwixx-characters", characters=["miss-take", "chris-cross"]))
    other = behaviors(load("qwixx-characters", characters=["chris-cross", "miss-take"]))
    assert (len(set(one)), one) == (2, other[::-1])


def test_rules_that_need_each_other_are_played_together():
    class Giver(TurnRule):
        def after_cross(self, crossing):
            yield ToSeat(1, AddToCounter("gifts"))

    class Taker(TurnRule):
        def counters(self, setup):
            yield Counter("gifts", 99, points=1)

    assert len(set(behaviors(Qwixx(rules=[ForSeats([0], Giver()), ForSeats([1], Taker())])))) == 2


def test_the_file_is_saved_again_as_it_was(tmp_path):
    QwixxExpert.load(SAVED).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == SAVED.read_bytes()


@pytest.mark.parametrize("damaged", [[], "abc", ["abc"], [[1]], [["a"], ["b"]]])
def test_damaged_digests_are_refused(damaged, tmp_path):
    data = json.loads(SAVED.read_bytes())
    data["networks"][0]["behaviors"] = damaged
    (tmp_path / "bad.json").write_text(json.dumps(data))
    assert "behaviors" in message(OptionError, QwixxExpert.load, tmp_path / "bad.json")
