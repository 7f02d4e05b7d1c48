"""Shaped tokens, labelled grids, titled dice, and seats' names in an author's text."""

from xml.etree import ElementTree

import attrs
import pytest

from tabletop_rules import Event, OptionError, Outcome, Table, quixo, qwixx
from tabletop_rules import authoring as a
from tabletop_rules.core.views import outcome_sentence
from tests.authoring.games import Nim
from tests.helpers import message

NAMES = ["Zoë", "Kai"]
TALL = a.Item(shape="square", size="large", color="black", hollow=True)
SHORT = a.Item(shape="circle", size="small", color="white")


def drawn(*pieces):
    """Return a seat's view of some pieces, their text, and the words of their picture."""
    game = type("Shown", (Nim, a.WithPictures), {"pieces": lambda *_: pieces})()
    view = game.view(game.initial_state(), viewer=0)
    svg = ElementTree.fromstring(game.view_as_svg(view, names=NAMES))
    return view, game.view_as_text(view, names=NAMES).splitlines()[:-1], " ".join(svg.itertext())


def test_tokens_read_well_as_text_and_aloud():
    _, lines, words = drawn(a.Grid([[TALL, ""], ["", SHORT]], columns="ab", row_labels="21"))
    assert [line.split() for line in lines] == [
        ["a", "b"],
        ["2", "large", "black", "."],
        ["hollow", "square"],
        ["1", ".", "small", "white"],
        ["circle"],
    ]
    assert "Row 2: large black hollow square, empty. Row 1: empty, small white circle." in words
    assert drawn(a.Cards("Left", [SHORT]))[1] == ["Left", "small white", "     circle"]


def test_a_color_and_a_label_are_apart():
    item = a.Item("TDRH", color="black")
    assert drawn(a.Grid([[item]]), a.Cards("Hand", [item]))[1] == [
        "k:TDRH",
        "k = black",
        "Hand: [K:TDRH]",
    ]


def test_dice_that_are_face_down_are_not_in_the_view():
    view, lines, words = drawn(a.DiceTray([4, 4], title="{1}'s cup", face_down=True))
    assert (view["pieces"][0]["faces"], lines) == ([None, None], ["Kai's cup: [#]  [#]"])
    assert "Kai's cup: 2 face down." in words


def test_bad_tokens_and_labels():
    assert "'diamond'" in message(OptionError, a.Item, shape="star")
    assert "row_labels" in message(OptionError, drawn, a.Grid([[1]], row_labels="ab"))


TEXT, FILLED = "{1} or {9}", "Kai or {9}"


@pytest.mark.parametrize(
    "piece",
    [
        a.Buttons([a.Item(TEXT, action="take 1")]),
        a.Grid([[TEXT]]),
        a.Cards(TEXT, []),
        a.ScoreTable({TEXT: [1, 2]}),
        a.Note(TEXT),
    ],
)
def test_one_rule_for_names_in_pieces(piece):
    assert FILLED in drawn(piece)[2]


def test_the_same_rule_holds_in_events_endings_and_notes():
    assert Event("said", sentence=TEXT).text(NAMES) == FILLED
    assert FILLED in outcome_sentence(Outcome(winners=[], reason="x", sentence=TEXT), NAMES)
    for family, game in ((qwixx, qwixx.Qwixx), (quixo, quixo.Quixo)):
        rule = attrs.make_class("Says", [], (family.Rule,), class_body={"notes": lambda *_: [TEXT]})
        table = Table(game(rules=[rule()]), meta={"names": NAMES})
        assert (FILLED in table.render_text(), FILLED in table.render_svg()) == (True, True)
