"""The pictures of other games on Qwixx's rows: a shared board, and cards."""

import copy
import functools
import itertools
import json
import operator
import random
from xml.etree import ElementTree

import jsonschema
import pytest

from tabletop_rules import Event, OptionError, load, playout
from tabletop_rules.qwixx import draw_svg, draw_text, lock_event, penalty_event
from tests.helpers import SCHEMAS
from tests.qwixx.svg_parts import buttons, rings, texts
from tests.qwixx.views import board_view, cards_view, group

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((SCHEMAS / "qwixx-drawing.schema.json").read_text(encoding="utf-8"))
)
NAMES = ["Zoë", "Kai"]
LEFT_OUT = object()


def picture(view, events=()):
    return ElementTree.fromstring(draw_svg(view, events=events))


def changed(view, path, value):
    view = copy.deepcopy(view)
    holder = functools.reduce(operator.getitem, path[:-1], view)
    if value is LEFT_OUT:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return view


@pytest.mark.parametrize("name", ["qwixx", "qwixx-bonus-a", "qwixx-characters", "qwixx-double-a"])
def test_qwixxs_own_views_are_drawn_as_it_draws_them(name):
    game = load(name)
    for moves in (1, 2, 30, 900):
        view = game.view(playout(game, random.Random(1), max_moves=moves), viewer=0)
        assert (draw_text(view), draw_svg(view)) == (
            game.view_as_text(view),
            game.view_as_svg(view),
        )
    SCHEMA.validate(view)


@pytest.mark.parametrize("view", [board_view(), cards_view()])
def test_each_action_is_one_button_and_the_text_fits_a_terminal(view):
    SCHEMA.validate(view)
    played = [e.get("data-action") for e in picture(view).iter() if "data-action" in e.attrib]
    assert sorted(played) == sorted(view["actions"])
    lines = draw_text(view).splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80


def test_a_board_in_text_shows_tokens_under_their_numbers():
    lines = draw_text(board_view(), NAMES).splitlines()
    assert lines[0] == "A = Zoë (active): -1 points, 18 tokens left"
    assert lines[3:5] == [
        "  red       2    3    4    5    6    7    8    9   10   11   12          1   6",
        "                 A                 Bx3",
    ]
    assert lines[-4].endswith("B lock B")
    assert lines[-3].split() == ["penalties", "[A][B][B][", "]", "-5", "-10"]
    assert lines[-1] == "Zoë may place a token."


def test_tokens_differ_in_shape_and_stacks_show_their_height():
    root = picture(board_view())
    first, second = (
        {e.tag for e in root.iter() if e.get("class") == f"token seat-{seat}"} for seat in (0, 1)
    )
    assert len(first) == len(second) == 1
    assert first != second
    heights = [text[1:] for text in texts(root) if text[0] == "\N{MULTIPLICATION SIGN}"]
    assert heights == ["3", "2", "12"]
    assert texts(root).count("7") == 4
    assert buttons(root)["R9"] == "Put a token on red 9"


def test_a_board_marks_the_last_move_of_any_seat():
    events = [Event("placed", 1, {"cell": "R7"}), lock_event(1, 3), penalty_event(1)]
    marked = [rings(picture(board_view(), events[:count])) for count in range(4)]
    assert marked == [0, 1, 2, 3]


def test_cards_letter_their_color_unless_it_is_hidden():
    lines = draw_text(cards_view()).splitlines()
    assert lines[0] == "Display: [?12] [?6] [?8] [?9]   Pile: [?4]   Played: [G3] [G4]"
    assert lines[-2:] == ["  Hand: [R2] [Y11] [G7] [B12] [J5]", "Waiting for Seat 0."]
    cards = {e.get("aria-label"): texts(e) for e in picture(cards_view()).iter()}
    assert cards["take 12: face-down 12"] == ["12"]
    assert cards["play R2: red 2"] == ["2"]
    shown = texts(picture(cards_view()))
    assert ("2", "R") in itertools.pairwise(shown)
    assert shown[shown.index("12") + 1] == "6"


def test_many_cards_and_a_long_status_wrap():
    view = cards_view() | {
        "cards": [group("Played", *[(12, "G")] * 30)],
        "status": "{2} sits. " * 20,
    }
    assert max(map(len, draw_text(view).splitlines())) <= 80
    assert draw_text(view).count("[G12]") == 30
    root = picture(view)
    edges = [float(e.get("x")) + float(e.get("width")) for e in root.iter() if e.get("rx") == "6"]
    assert max(edges) <= float(root.get("width"))


def test_an_authors_text_stays_text():
    view = changed(cards_view(), ["cards", 0, "title"], "<b>\x1b")
    view["sheets"][0]["rows"][0]["name"] = view["status"] = "\x1b[2J"
    assert "\x1b" not in draw_text(view)
    assert any(text.startswith("<b>") for text in texts(picture(view)))


@pytest.mark.parametrize(
    ("view", "path", "value", "message"),
    [
        (board_view, ["sheets"], LEFT_OUT, "KeyError: 'sheets'"),
        (board_view, ["sheets", 0, "rows", 0, "lock_token"], 9, "must fit the schema"),
        (cards_view, ["sheets", 2, "hand"], "x", "must fit the schema"),
    ],
)
@pytest.mark.parametrize("draw", [draw_text, draw_svg])
def test_a_view_that_cannot_be_drawn_is_refused(draw, view, path, value, message):
    with pytest.raises(OptionError) as caught:
        draw(changed(view(), path, value))
    assert message in str(caught.value)


def paths_in(value, path=()):
    """Yield the path to each key, and to the first two items of each list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value[:2])):
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


@pytest.mark.parametrize("view", [board_view(), cards_view()])
def test_a_key_that_the_schema_lets_a_view_leave_out_is_not_needed(view):
    last_of_each_kind = {
        tuple(key for key in path if isinstance(key, str)): path
        for path in paths_in(view)
        if isinstance(path[-1], str)
    }
    smaller = [changed(view, path, LEFT_OUT) for path in last_of_each_kind.values()]
    smaller = [each for each in smaller if SCHEMA.is_valid(each)]
    assert len(smaller) > 5
    for each in smaller:
        assert draw_text(each)
        assert texts(picture(each))


def test_names_and_events_are_checked():
    with pytest.raises(OptionError, match="each of 3 seats"):
        draw_text(cards_view(), NAMES)
    with pytest.raises(OptionError, match="events must be a list of Event"):
        draw_svg(board_view(), NAMES, [{"kind": "penalty"}])
