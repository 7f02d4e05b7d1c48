"""Both sheets of Qwixx 15."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import CHANCE, load
from tabletop_rules.bots import QwixxBot
from tabletop_rules.testing import playthroughs
from tests.effort import effort
from tests.helpers import RED_5, after, choices, play, qwixx_at, refusal
from tests.qwixx.plain_model import play_alongside
from tests.variants.plain_15 import ConnectModel, LuckyModel
from tests.variants.playing import marked

LUCKY, CONNECT = load("qwixx-lucky-15"), load("qwixx-connect-15")
FIFTEEN = "W5 W5 R5 Y2 G2 B2"


def fields(state, seat=0):
    return " ".join(text for text in map(str, CONNECT.actions_for(state, seat)) if "X" in text)


def test_only_the_active_seat_may_cross_the_next_lucky_field():
    state = after(LUCKY, FIFTEEN)
    assert choices(LUCKY, state) == "R10 Y10 G10 B10 L5 pass"
    assert refusal(play, LUCKY, state, "L11") == (
        "not-next: The track is crossed in order, and L5 is next."
    )
    assert refusal(play, LUCKY, state, "pass", "L5").startswith("not-rolled: L5 is for the active")
    assert refusal(play, LUCKY, state, "pass", "pass", "L5").startswith("not-rolled")


def test_a_lucky_field_stands_for_both_actions():
    state = after(LUCKY, FIFTEEN, "L5", "R10")
    assert (LUCKY.to_act(state), state.active, state.sheets[0].score) == (CHANCE, 1, 5)


def test_only_the_highest_lucky_field_scores():
    pad = LUCKY.initial_state().sheets[0]
    assert marked(pad, "L5 L11 R2").score == 12
    assert refusal(pad.cross, "L18").startswith("not-next")
    assert "L" not in choices(LUCKY, play(LUCKY, qwixx_at(LUCKY, "L5 L11 L18 L25"), FIFTEEN))


@pytest.mark.parametrize(
    ("roll", "colors"),
    [("2 3 1 5 2 2", "RY"), ("1 2 5 3 5 1", "RGB"), ("5 1 2 2 2 2", "RYGB"), ("1 1 1 2 3 4", "")],
)
def test_a_one_and_a_five_give_fields_to_every_seat(roll, colors):
    state = after(CONNECT, roll)
    for seat in range(2):
        assert "".join(text[0] for text in fields(state, seat).split()[::3]) == colors


def test_a_field_loses_what_is_left_of_it_and_spares_the_penalty():
    state = play(CONNECT, qwixx_at(CONNECT, "R2 R3"), "1 5 2 2 2 2", "RX6", "pass", "pass")
    sheet = state.sheets[0]
    statuses = {cell["cell"]: cell["status"] for cell in sheet.view()["rows"][0]["cells"]}
    assert [cell for cell in statuses if statuses[cell] == "lost"] == ["RX3", "R4", "R5", "R6"]
    assert "red      X   X  --  --  --  --   X   7   8   9  10  ()  11  12" in sheet.render_text()
    assert refusal(sheet.cross, "R5") == (
        "already-passed: Red 5 was skipped; choose a cell right of RX6."
    )
    assert (sheet.score, sheet.penalties) == (6, 0)


def test_fields_score_but_do_not_help_to_lock():
    state = play(CONNECT, qwixx_at(CONNECT, "R2 R3 RX3 R4 R5"), "6 6 1 1 1 1")
    assert refusal(play, CONNECT, state, "R12").startswith("too-few-to-lock")
    pad = CONNECT.initial_state().sheets[0]
    assert marked(pad, "R2 R3 RX3 R4 R5 R6 RX6 R7 R8 R9 R10 RX10 R11 R12").score == 120


def test_fields_close_with_their_row():
    state = play(CONNECT, qwixx_at(CONNECT, "", f"{RED_5} R12", closed=[0]), "1 5 2 2 2")
    assert refusal(play, CONNECT, state, "RX10").startswith("row-closed: RX10 is in the red row")


def test_a_hint_counts_the_fields_that_are_skipped():
    state = play(CONNECT, qwixx_at(CONNECT, "R2 R3"), "2 2 6 6 6 6")
    reasons = {str(each.action): each.reason for each in QwixxBot().rank(CONNECT, state, 0)}
    assert reasons["R4"].startswith("skips 1 cell")


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
@pytest.mark.parametrize(("name", "model"), [("lucky", LuckyModel), ("connect", ConnectModel)])
def test_it_plays_as_the_plain_model_does(name, model, ending):
    game, own = load(f"qwixx-{name}-15", players=3, first_player=1, ending=ending), []

    @settings(max_examples=effort(quick=10, thorough=60))
    @given(st.data())
    def side_by_side(data):
        played = data.draw(playthroughs(game, max_moves=900))
        play_alongside(model(3, 1, ending), game, played)
        own.extend(action for _, action in played.moves if {"L", "X"} & set(str(action)))

    side_by_side()
    assert len(own) > 3
