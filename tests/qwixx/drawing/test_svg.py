"""Qwixx's pictures: what can be clicked, what is marked, and how they fit a phone."""

import random
from xml.etree import ElementTree

import pytest

from tabletop_rules import Event, load, playout
from tests.helpers import play, qwixx_at
from tests.qwixx.svg_parts import TEXT, buttons, rings, texts

GAME = load("qwixx", players=2)
SEVEN = "3 4 1 1 1 1"


def picture(game, state, viewer=None, events=()):
    view = game.view(state, viewer=viewer)
    return ElementTree.fromstring(game.view_as_svg(view, names=None, events=events))


def rings_after(game, state, text):
    """Count the marks of the last move, once the seat to act has played."""
    events = game.events(state, game.to_act(state), game.parse_action(state, text))
    return rings(picture(game, play(game, state, text), events=events))


@pytest.mark.parametrize("name", ["qwixx", "qwixx-bonus-a", "qwixx-characters", "qwixx-x-change"])
def test_the_buttons_are_the_viewers_actions(name):
    game = load(name)
    for moves in range(1, 40, 3):
        state = playout(game, random.Random(1), max_moves=moves)
        for viewer in (None, 0, 1):
            root, actions = picture(game, state, viewer), game.view(state, viewer=viewer)["actions"]
            assert sorted(buttons(root)) == sorted(actions)
            assert root.get("role") == ("group" if actions else "img")


def test_buttons_say_what_they_do():
    state = play(GAME, qwixx_at(GAME, "R2 R3 R4 R5 R6"), "6 6 1 1 1 1")
    labels = buttons(picture(GAME, state, 0))
    assert (labels["R12"], labels["pass"]) == ("Cross red 12 and lock the row", "Pass")
    assert buttons(picture(GAME, play(GAME, state, "pass", "pass"), 0))["pass"] == "Pass: penalty"


def test_the_viewers_sheet_comes_first():
    shown = texts(picture(GAME, GAME.initial_state(), 1))
    assert shown.index("Seat 1") < shown.index("Seat 0 (active)")


def test_every_choice_of_dice_is_reached_by_toggling_them():
    game = load("qwixx-characters", players=2, characters=["double-dutch", None])
    state = play(game, game.initial_state(), SEVEN)
    root = picture(game, state, 0)
    groups = {e.get("data-after"): e for e in root.iter() if "data-after" in e.attrib}
    assert [step for step, group in groups.items() if group.get("display") != "none"] == [""]
    for action in game.view(state, viewer=0)["actions"]:
        if action != "keep":
            shown = groups[""]
            for die in reversed(action.split()[1:]):
                toggles = buttons(shown, "data-step").items()
                (step,) = (step for step, label in toggles if label.startswith(f"Select {die},"))
                shown = groups[step]
            assert list(buttons(shown)) == [action]
    assert buttons(groups["red"], "data-step")[""] == "Deselect red, showing 1"
    assert texts(picture(game, play(game, state, "reroll white1 red"))).count("?") == 2


def test_the_last_move_is_marked():
    state = play(GAME, qwixx_at(GAME, "R2 R3 R4 R5 R6"), "6 6 1 1 1 1")
    assert rings_after(GAME, state, "pass") == 0
    assert rings_after(GAME, state, "G12") == 1
    assert rings_after(GAME, state, "R12") == 2  # The cell and the padlock.
    assert rings_after(GAME, play(GAME, state, "pass", "pass"), "pass") == 1  # The penalty.


def test_a_forced_cross_is_marked_too():
    game = load("qwixx-bonus-a", players=2)
    assert rings_after(game, play(game, game.initial_state(), "1 2 1 1 1 1"), "R3") == 2


def test_a_series_fresh_sheets_carry_no_marks():
    series = load("qwixx-challenge", players=1)
    state = series.initial_state()
    for _ in range(3):
        state = play(series, state, SEVEN, "pass", "pass")
    last_turn = play(series, state, SEVEN, "pass")
    events = series.events(last_turn, 0, series.parse_action(last_turn, "pass"))
    assert events[-1].kind == "game-finished"
    fresh = play(series, last_turn, "pass")
    earlier = [Event("crossed", 0, {"cell": "R7", "forced": False}), *events]
    assert not rings(picture(series, fresh, events=earlier))


def test_a_long_status_is_wrapped_between_its_sentences():
    shown = texts(picture(GAME, play(GAME, GAME.initial_state(), SEVEN, "pass", "pass")))
    assert shown[:2] == ["Color phase: waiting for Seat 0.", "A pass costs a penalty."]


def test_a_second_cross_is_counted_on_its_cell():
    game = load("qwixx-double-a", players=2)
    once = play(game, game.initial_state(), "3 4 3 1 1 1", "R7", "pass")
    twice = "\N{MULTIPLICATION SIGN}2"
    assert twice not in texts(picture(game, once))
    assert twice in texts(picture(game, play(game, once, "R7")))


@pytest.mark.parametrize(
    "name", ["qwixx", "qwixx-big-points", "qwixx-connected-steps", "qwixx-bonus-b"]
)
def test_the_column_adds_up(name):
    game = load(name, players=1)
    state = playout(game, random.Random(2))
    total, *column = (
        e.text for e in picture(game, state).iter(TEXT) if e.get("text-anchor") == "end"
    )
    assert int(total.split()[0]) == sum(map(int, column)) == state.sheets[0].score


def test_text_is_legible_on_a_phone():
    root = picture(GAME, play(GAME, qwixx_at(GAME, "R2 R10"), SEVEN, "pass", "pass"), 0)
    smallest = min(float(element.get("font-size")) for element in root.iter(TEXT))
    assert smallest * 360 / float(root.get("width")) >= 11
