"""A player's picture says what is asked, and where it may be cut."""

import random
from xml.etree import ElementTree

import pytest

from tabletop_rules import CHANCE, Table
from tests.helpers import SHIPPED


def title(table, seat):
    return ElementTree.fromstring(table.render_svg(seat)).findtext("{*}title")


def test_each_phase_of_qwixx_says_what_to_do():
    table = Table("qwixx", manual_dice=True)
    table.play(CHANCE, "W3 W4 R2 Y5 G1 B6")
    assert "The white dice make 7: cross R7, Y7, G7 or B7, or pass." in title(table, 1)
    table.play(1, "pass"), table.play(0, "pass")
    assert "one white die and one colored die" in title(table, 0)
    assert "pass and take a penalty" in title(table, 0)
    assert "or pass" not in title(table, 1) + title(table, None)


def test_a_player_who_can_only_pass_is_told_so():
    layout = {"rows": ["R2 R3 R4", "B4 B3 B2"], "crosses_to_lock": 1}
    table = Table("qwixx", {"layout": layout}, manual_dice=True)
    table.play(CHANCE, "W6 W6 R1 B1")
    assert "You can cross nothing, so pass." in title(table, 0)


def test_a_rules_question_is_what_is_asked():
    table = Table("qwixx-characters", seed=1)
    assert table.view(0)["sheets"][0]["question"]["prompt"] in title(table, 0)


def test_team_quixo_explains_the_two_buttons_at_each_end():
    table = Table("quixo-teams")
    assert "yourself or your partner" in title(table, 0)
    buttons = ElementTree.fromstring(table.render_svg(0)).iterfind(".//{*}g[@data-action]")
    labels = {each.get("data-action"): each.findtext("{*}text") for each in buttons}
    assert (labels["a1-e1"], labels["a1-e1:partner"]) == ("you", "partner")
    assert "partner" not in title(Table("quixo"), 0)
    assert "Take a cube" in title(Table("quixo"), 0)


def test_no_pass_is_spoken_of_while_a_rule_asks_which_row():
    table = Table("qwixx-bonus-b", {"players": 1}, manual_dice=True)
    for move in ["W4 W5 R1 Y6 G1 B1", "G9", "Y11"]:
        table.play(table.waiting_for[0], move)
    assert "pass" not in table.view(0)["actions"]
    assert "A pass" not in table.render_text(0) + table.render_text()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_pass_is_called_free_only_to_one_who_has_it(name):
    table, rng = Table(name, seed=1), random.Random(1)
    for _ in range(12):
        for seat in (0, 1):
            is_free = "A pass is free" in table.render_text(seat)
            assert not is_free or "pass" in table.view(seat)["actions"]
        seat = table.waiting_for[0]
        table.play(seat, rng.choice(table.actions(seat)))


def test_each_sheet_after_the_first_says_where_it_begins():
    picture = ElementTree.fromstring(Table("qwixx", {"players": 3}, seed=1).render_svg(1))
    sheets = picture.findall("{*}g[@data-top]")
    assert [sheet.findtext("{*}text") for sheet in sheets] == ["Seat 0 (active)", "Seat 2"]
    for sheet in sheets:
        assert sheet.find("{*}path").get("d").startswith(f"M8 {sheet.get('data-top')}H")


def test_the_last_move_says_that_it_points_at_the_partner():
    table = Table("quixo-teams")
    table.play(0, "c5-c1:partner")
    assert "Last move: c5-c1:partner" in table.render_svg()
