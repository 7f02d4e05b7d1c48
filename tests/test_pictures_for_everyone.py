"""What a screen reader is told, and names that are written from right to left."""

import random
from xml.etree import ElementTree

import pytest

from tabletop_rules import Event, Outcome, Table
from tests.effort import effort, slow_except
from tests.helpers import SHIPPED

# What a view holds that is neither part of the position nor drawn.
NOT_DRAWN = ("ticket", "cursor", "can_undo", "pile_size", "white_cell", "run")


@pytest.mark.parametrize("name", slow_except(SHIPPED, "qwixx", "qwixx-duel", "quixo"))
def test_no_two_positions_are_described_alike(name):
    told = {}
    for seed in range(effort(quick=3, thorough=12)):
        table, rng = Table(name, seed=1), random.Random(seed)
        for _ in range(effort(quick=4, thorough=14)):
            if not table.waiting_for:
                break
            table.play(table.waiting_for[0], rng.choice(table.actions(table.waiting_for[0])))
            title, description, *_ = ElementTree.fromstring(table.render_svg())
            assert description.tag.endswith("desc")
            view = table.view() | dict.fromkeys(NOT_DRAWN)
            assert told.setdefault((title.text, description.text), view) == view


def test_right_to_left_words_are_isolated_once_and_a_users_own_controls_are_spelled_out():
    names = ["نور الدين", "\u2068Kai"]
    table = Table("qwixx-challenge", seed=1, meta={"names": names})
    table.end(Outcome(winners=[0], scores=[-7, -9], reason="agreed"))
    for picture in (table.render_text(), table.render_svg()):
        assert "\u2068نور الدين\u2069 -7," in picture
        assert "\\u2068Kai" in picture
    assert Event("won", 0, sentence="{seat} -7").text(names) == "\u2068نور الدين\u2069 -7"


def test_a_choice_of_six_dice_keeps_the_picture_small():
    assert len(Table("qwixx-characters", seed=1).render_svg(0)) < 120_000
