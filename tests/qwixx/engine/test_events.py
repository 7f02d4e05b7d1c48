"""Events, views and details: all that a client needs."""

import copy
import json
import pickle
import random

import jsonschema
import pytest

from tabletop_rules import (
    CHANCE,
    Event,
    IllegalActionError,
    InvalidStateError,
    OptionError,
    PluginError,
    Record,
    Table,
    load,
)
from tabletop_rules.qwixx import PASS, Announce, Qwixx, Sheet
from tests.helpers import (
    GREEN_5,
    QWIXX_GAMES,
    RED_5,
    SCHEMAS,
    YELLOW_5,
    message,
    play,
    qwixx_at,
    refusal,
)
from tests.qwixx.custom_rules import solitaire
from tests.qwixx.turn_rules import Pawn

GAME = Qwixx()


def told(game, state, *texts):
    """Play some actions, and return the last one's events."""
    state = play(game, state, *texts[:-1])
    return game.events(state, game.to_act(state), game.parse_action(state, texts[-1]))


def brief(events):
    def facts(data):
        return [value for key, value in data.items() if key not in ("color", "number")]

    return [(event.kind, event.seat, *facts(event.data)) for event in events]


def validator(name):
    path = SCHEMAS / f"{name}.schema.json"
    return jsonschema.Draft202012Validator(json.loads(path.read_text()))


def test_a_lock_a_closed_row_a_penalty_and_the_end():
    state = qwixx_at(GAME, f"{GREEN_5} G2", RED_5, closed=[2])
    assert brief(told(GAME, state, "6 6 1 1 1", "pass", "R12")) == [
        ("crossed", 1, "R12", False),
        ("locked", 1, 0),
        ("closed", None, 0),
    ]
    last = told(GAME, state, "6 6 1 1 1", "pass", "R12", "pass")
    assert [event.text(["Zoë", "{0}\x1b"]) for event in last] == [
        "Zoë passes.",
        "Zoë takes a penalty.",
        "Two rows are locked. {0}\\x1b wins, 28 to 23.",
    ]
    assert last[-1].data["scores"] == [23, 28]


def test_a_rules_effects():
    game = load("qwixx-bonus-a", players=1)
    assert brief(told(game, qwixx_at(game, "R2"), "2 3 1 1 1 1", "Y5")) == [
        ("crossed", 0, "Y5", False),
        ("counted", 0, "bar", 1),
        ("crossed", 0, "R3", True),
        ("counted", 0, "bar", 2),
        ("crossed", 0, "Y6", True),
    ]
    game = load("qwixx-characters", characters=["tina-turner", None])
    assert brief(told(game, game.initial_state(), "3 3 1 1 1 1", "turn white2")) == [
        ("chose", 0, "turn", "turn white2"),
        ("turned", 0, "white2", 4),
    ]
    game = Qwixx(rules=[Pawn()])
    assert brief(told(game, game.initial_state(), "3 3 1 1 1 1", "R6", "pass")) == [
        ("passed", 1),
        ("counted", None, "pawn", 1),
    ]


def test_a_rules_own_kinds():
    game = load("qwixx-bonus-b", players=1)
    _, bonus = told(game, qwixx_at(game, "R6"), "2 2 1 1 1 1", "B4")
    assert (bonus.text(), bonus.data["bonus"]) == ("Seat 0 earns 13 points.", "thirteen")
    for wrong in (Announce("crossed", "Fake."), Announce("own", "Odd.", {"set": {1}})):
        game = solitaire(after_roll=lambda turn, wrong=wrong: wrong)
        assert "bad effect" in message(PluginError, play, game, game.initial_state(), "1 1 1 1 1 1")


def test_a_series_tells_each_finished_game_with_its_sheets():
    game = load("qwixx-challenge", players=1, games=2)
    turn = ["1 1 1 1 1 1", "pass", "pass"]
    *_, finished = told(game, game.initial_state(), *turn * 4)
    assert (finished.kind, finished.text()) == ("game-finished", "Game 1 is finished: Seat 0 -20.")
    assert finished.data["sheets"][0]["penalties"] == {"taken": 4, "boxes": 4}
    *_, finished, over = told(game, game.initial_state(), *turn * 8)
    assert (finished.data["scores"], over.data["scores"]) == ([-20], [-40])


def test_events_are_only_for_legal_actions_and_real_viewers():
    assert refusal(GAME.events, GAME.initial_state(), 0, PASS).startswith("not-your-turn")
    assert "viewer must be" in message(OptionError, GAME.view, GAME.initial_state(), viewer=2)


def test_an_event_is_a_value():
    data = {"cells": ("R2",)}
    event = Event("own", 1, data)
    event.as_dict()["data"]["cells"].clear()
    assert {event} == {pickle.loads(pickle.dumps(event))} == {Event("own", 1, {"cells": ["R2"]})}
    assert event.text() == "Seat 1: own."
    assert "for seat 1" in message(OptionError, event.text, ["Zoë"])
    for arguments in ([""], ["own", -1], ["own", 0, [1]]):
        assert "event's" in message(OptionError, Event, *arguments)


def test_the_view_gives_each_cells_status_and_the_viewers_actions():
    state = play(GAME, qwixx_at(GAME, "R3", f"{GREEN_5} G2", closed=[2]), "2 2 1 1 1")
    view = GAME.view(state, viewer=0)
    red, _, green, _ = view["sheets"][0]["rows"]
    assert [(cell["status"], cell["action"]) for cell in red["cells"][:4]] == [
        ("lost", None),
        ("crossed", None),
        ("open", "R4"),
        ("open", None),
    ]
    assert (green["status"], view["sheets"][1]["rows"][2]["status"]) == ("closed", "locked")
    assert not any(cell["action"] for row in view["sheets"][1]["rows"] for cell in row["cells"])
    assert (view["scores"], view["white_sum"], GAME.view(state)["actions"]) == ([1, 28], 4, [])


@pytest.mark.parametrize(
    ("character", "answers", "costs"),
    [(None, [], False), (None, ["pass"], True), (None, ["R2"], False)]
    + [(name, ["pass"] * n, n == 2) for name in ("chris-cross", "miss-take") for n in (1, 2)],
)
def test_the_view_says_when_a_pass_costs_a_penalty(character, answers, costs):
    game = load("qwixx-characters", players=1, characters=[character])
    state = play(game, game.initial_state(), "1 1 1 1 1 1", *answers)
    assert game.view(state)["pass_costs_penalty"] is costs


@pytest.mark.parametrize("name", QWIXX_GAMES)
def test_views_and_events_fit_their_schemas(name):
    game, rng = load(name), random.Random(1)
    state, events = game.initial_state(), {}
    while (actor := game.to_act(state)) is not None:
        action = rng.choice(game.actions(state))
        events |= {event.kind: event.as_dict() for event in game.events(state, actor, action)}
        if actor is not CHANCE and rng.randrange(40) == 0:
            validator("qwixx-view").validate(game.view(state, viewer=actor))
        state = game.apply(state, action)
    for family in ("", "qwixx-"):
        validator(f"{family}view").validate(game.view(state))
        for event in events.values():
            validator(f"{family}event").validate(event)


def test_the_schemas_refuse_what_is_wrong_and_allow_what_is_new():
    view = copy.deepcopy(GAME.view(GAME.initial_state()))
    view["sheets"][0]["rows"][0]["cells"][0]["status"] = "maybe"
    assert not validator("qwixx-view").is_valid(view)
    assert not validator("qwixx-event").is_valid({"kind": "crossed", "seat": 0, "data": {}})
    assert validator("qwixx-event").is_valid({"kind": "novel", "seat": 0, "data": {}})


@pytest.mark.parametrize(
    ("name", "texts", "details"),
    [
        ("qwixx", ["6 6 1 1 1 1", "R12"], {"cell": "R12", "row": 0, "needed": 5, "have": 1}),
        ("qwixx", ["1 1 1 1 1 1", "R2"], {"cell": "R2", "row": 0, "crossed": False, "last": "R3"}),
        (
            "qwixx",
            ["1 2 4 1 1 1", "pass", "R9"],
            {"cell": "R9", "row": 0, "phase": "color", "sums": [5, 6]},
        ),
        ("qwixx", ["W1 W1 R1 Y1"], {"problem": "missing", "dice": ["green", "blue"]}),
        ("qwixx", ["1 1 7 1 1 1"], {"problem": "face", "die": "red", "face": 7, "sides": 6}),
        ("qwixx", ["pass"], {"phase": "roll"}),
        (
            "qwixx-big-points",
            ["2 2 1 1 1 1", "RY4"],
            {"cell": "RY4", "row": 4, "neighbors": ["R4", "Y4"]},
        ),
    ],
)
def test_a_refusal_has_the_facts_of_its_sentence(name, texts, details):
    game = load(name, players=1)
    with pytest.raises(IllegalActionError) as caught:
        play(game, qwixx_at(game, "R3"), *texts)
    assert pickle.loads(pickle.dumps(caught.value)).details == details


def test_a_seat_out_of_turn_is_told_who_is_waited_for():
    with pytest.raises(IllegalActionError) as caught:
        GAME.apply_for(GAME.initial_state(), 1, PASS)
    assert caught.value.details == {"seat": 1, "waiting_for": ["chance"]}


def blank(name):
    return load(name).initial_state().sheets[0]


def test_a_score_pad_spends_a_swap():
    sheet = blank("qwixx-x-change").cross("R4", white_sum=7).cross("Y7", white_sum=7)
    assert sheet.counters["swaps"] == 4
    assert "swap 8/5 is spent" in refusal(lambda: sheet.cross("G5", white_sum=8))
    assert "white_sum must be" in message(OptionError, sheet.cross, "G5", white_sum=13)


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet().cross("R3").take_penalty().close_row("blue"),
        blank("qwixx-bonus-b").cross("Y11").cross("G9"),
        blank("qwixx-double-a").cross("R3").cross("R3"),
        blank("qwixx-x-change").cross("R4", white_sum=7),
    ],
    ids=["plain", "asked", "double", "swapped"],
)
def test_a_score_pad_is_stored_and_drawn(sheet):
    assert Sheet.load(json.loads(json.dumps(sheet.dump())), like=sheet) == sheet
    assert sheet.render_text(name="Zoë").startswith(f"Zoë: {sheet.score} point")
    assert "&lt;b&gt;" in sheet.render_svg(name="<b>")
    assert all(f'data-action="{text}"' in sheet._repr_svg_() for text in sheet.view()["actions"])


def test_a_stored_score_pad_is_checked():
    asked = blank("qwixx-bonus-b").cross("Y11").cross("G9")
    assert "unknown key 'pending'" in message(InvalidStateError, Sheet.load, asked.dump())
    assert "JSON object" in message(InvalidStateError, Sheet.load, [])
    for change in ({"closed_rows": [4]}, {"pending": [{"effect": "force", "cell": "R2"}]}):
        assert message(InvalidStateError, Sheet.load, asked.dump() | change, like=asked)
    assert "like must be" in message(OptionError, Sheet.load, {}, like="qwixx")


@pytest.mark.parametrize("name", ["qwixx", "qwixx-challenge"])
def test_a_state_draws_itself(name):
    game = load(name)
    assert "sum 7" in play(game, game.initial_state(), "3 4 1 1 1 1")._repr_svg_()


def test_the_ending_tells_the_true_number_of_locked_rows():
    start = qwixx_at(Qwixx(players=3), RED_5, YELLOW_5, f"{GREEN_5} G2", closed=[2])
    table = Table("qwixx", {"players": 3}, start=start, manual_dice=True)
    for move in [(CHANCE, "W6 W6 R1 Y1 B1"), (0, "R12"), (1, "Y12"), (2, "pass"), (0, "pass")]:
        table.play(*move)
    for ended in (table, Table.resume(Record.from_json(table.record.to_json()))):
        stored = ended.game.load_state(ended.game.dump_state(ended.state))
        texts = [ended.events()[-1].text(), ended.render_svg(0), ended.game.render_text(stored)]
        assert all("Three rows are locked." in text for text in texts)
