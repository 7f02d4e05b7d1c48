"""The parts that other games on Qwixx's rows share with it."""

import pytest

from tabletop_rules import CHANCE, InvalidStateError, OptionError, load, qwixx
from tabletop_rules.qwixx import PASS, Cross, Roll
from tests.helpers import play, qwixx_at

GAME = load("qwixx", players=2)
SIXES = Roll((6, 6), red=1, yellow=2, green=3, blue=4)


def test_the_event_makers_give_the_events_of_the_base_game():
    state, happened = qwixx_at(GAME, "R2 R3 R4 R5 R6"), []
    for actor, action in [(CHANCE, SIXES), (0, PASS), (1, PASS), (0, PASS), (CHANCE, SIXES)]:
        happened += GAME.events(state, actor, action)
        state = GAME.apply_for(state, actor, action)
    happened += GAME.events(play(GAME, state, "pass"), 0, Cross("R", 12))
    assert happened == [
        qwixx.roll_event(0, SIXES),
        *map(qwixx.pass_event, (0, 1, 0)),
        qwixx.penalty_event(0),
        qwixx.roll_event(1, SIXES),
        qwixx.cross_event(0, Cross("R", 12)),
        qwixx.lock_event(0, 0),
        qwixx.close_event(0),
    ]
    assert qwixx.lock_event(1, 2).text(["Zoë", "Kai"]) == "Kai locks the green row."


@pytest.mark.parametrize("row", [-1, 4, "R"])
def test_an_event_needs_a_row_that_exists(row):
    with pytest.raises(OptionError, match="row must be a whole number from 0 to 3"):
        qwixx.close_event(row)


def test_dice_are_viewed_and_stored_as_in_the_base_game():
    state = GAME.apply(GAME.initial_state(), SIXES)
    assert qwixx.dice_view(SIXES) == GAME.view(state)["dice"]
    assert qwixx.dice_view(None) == []
    assert qwixx.dump_roll(SIXES) == GAME.dump_state(state)["dice"]
    assert qwixx.load_roll(qwixx.dump_roll(SIXES)) == SIXES


def test_a_stored_roll_has_only_the_dice_in_play():
    with pytest.raises(InvalidStateError, match="unknown key 'red'"):
        qwixx.load_roll(qwixx.dump_roll(SIXES), closed_rows=[0])
