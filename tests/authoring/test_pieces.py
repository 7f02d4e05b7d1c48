"""Text and SVG from a list of pieces."""

from xml.etree import ElementTree

import pytest

from tabletop_rules import Event, OptionError, authoring
from tabletop_rules.authoring import Buttons, Cards, DiceTray, Grid, Item, Note, ScoreTable
from tests.authoring.games import FiveDice, FourInARow, Heap, Nim
from tests.helpers import after, message

NAMES = ["<b>Zoë</b>", "Kai"]


def showing(*pieces):
    return type("Shown", (Nim, authoring.WithPictures), {"pieces": lambda *_: pieces})()


def elements(game, state, viewer=0, **keywords):
    svg = game.view_as_svg(game.view(state, viewer=viewer), names=NAMES, **keywords)
    return list(ElementTree.fromstring(svg).iter())


def buttons(game, state, viewer=0):
    found = elements(game, state, viewer)
    return {it.get("data-action"): it.get("aria-label") for it in found if it.get("data-action")}


EVERY_PIECE = showing(
    Grid([[Item(seat=1), Item("x", "take 1", name="a2")], ["", Item(color="red")]]),
    DiceTray([3, None]),
    Cards("{0}'s hand", [Item(7, "take 2", color="green"), Item(9, color="red", face_down=True)]),
    ScoreTable({"total": [12, None]}),
    Note("{1} is next."),
)


def test_every_piece_as_text():
    assert EVERY_PIECE.render_text(Heap(), names=["Zoë", "Kai"]).splitlines() == [
        "B x",
        ". r",
        "A = Zoë, B = Kai, r = red",
        "Dice: a=3  b=?",
        "Zoë's hand: [G7] [?9]",
        "       Zoë  Kai",
        "total   12    .",
        "Kai is next.",
        "Waiting for Zoë.",
    ]


def test_only_the_viewers_legal_actions_can_be_clicked_and_none_is_left_out():
    assert set(buttons(EVERY_PIECE, Heap())) == {"take 1", "take 2", "take 3"}
    assert buttons(EVERY_PIECE, Heap(1)) == {"take 1": "take 1: a2, x"}
    assert buttons(EVERY_PIECE, Heap(), viewer=1) == {}


def test_a_button_may_have_a_label():
    game = showing(Buttons([Item("Be modest", "take 1"), Item("Be greedy", "take 3")]))
    assert buttons(game, Heap(2)) == {"take 1": "Be modest", "take 2": "take 2"}


def test_a_screen_reader_is_told_the_whole_table_but_no_hidden_color():
    [told] = (it.text for it in elements(EVERY_PIECE, Heap()) if it.tag.endswith("desc"))
    assert told == (
        "Waiting for <b>Zoë</b>. "
        "Row 1: Kai, x. Row 2: empty, red. Dice: 3, rolling. <b>Zoë</b>'s hand: green 7, "
        "face-down 9. total: <b>Zoë</b> 12, Kai empty. Kai is next."
    )
    assert EVERY_PIECE.view(Heap())["pieces"][2]["cards"][1]["color"] is None


def test_dice_are_toggles_with_one_action_on_show_at_a_time():
    game = FiveDice()
    groups = [it for it in elements(game, after(game, "1 2 3 4 5")) if "data-after" in it.attrib]
    shown = [group for group in groups if group.get("display") != "none"]
    assert [len([it for it in group.iter() if "data-step" in it.attrib]) for group in shown] == [5]
    rerolls = [[it for it in group.iter() if it.get("data-action")] for group in groups]
    assert sorted(map(len, rerolls)) == [0] + [1] * 31


def test_an_event_marks_the_item_of_its_cell():
    def rings(*events):
        found = elements(EVERY_PIECE, Heap(), events=events)
        return sum(it.get("class") == "last-move" for it in found)

    assert (rings(), rings(Event("moved", 0, {"cell": "a2"}))) == (0, 1)


def test_a_full_column_cannot_be_clicked():
    game = FourInARow()
    assert list(buttons(game, after(game, *"444444"))) == [*"123567"]


@pytest.mark.parametrize(
    ("piece", "problem"),
    [
        ("a grid", "is not a piece"),
        (ScoreTable({"total": [1]}), "has 2 items"),
        (Grid([[Item(seat=2)]]), "seat must be"),
    ],
)
def test_a_bad_piece_is_explained(piece, problem):
    assert problem in message(OptionError, showing(piece).render_text, Heap())
