"""Events, views, pictures and refusals, as a client without rules code uses them."""

import json
import random
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from tabletop_rules import IllegalActionError, load
from tabletop_rules.quixo import PASS, Move, Quixo
from tests.helpers import SCHEMAS, quixo_at

GAME, SMALL, TEAMS = Quixo(), Quixo(size=3), load("quixo-teams", size=3)
STUCK = quixo_at(TEAMS, "121", "3.3", "212")
GAMES = [GAME, SMALL, TEAMS, Quixo(size=8, seating="XOZ"), Quixo(size=4, seating="XOX")]


def schema(name):
    data = json.loads((SCHEMAS / f"quixo-{name}.schema.json").read_text())
    Draft202012Validator.check_schema(data)
    return Draft202012Validator(data)


VIEW, EVENT = schema("view"), schema("event")


def turns(game, most):
    rng, state = random.Random(1), game.initial_state()
    while most and game.outcome(state) is None:
        action = rng.choice(game.actions(state))
        after = game.apply(state, action)
        yield state, game.events(state, state.turn, action), after
        state, most = after, most - 1


def picture(game, state, viewer, **more):
    return ElementTree.fromstring(game.view_as_svg(game.view(state, viewer=viewer), **more))


def values(element, attribute):
    return [each.get(attribute) for each in element.iterfind(f".//*[@{attribute}]")]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_events_rebuild_the_board(game):
    board = dict.fromkeys(game.cells)
    for _, events, after in turns(game, 80):
        if events[0].kind == "moved":
            data = events[0].data
            for cube in data["slid"]:
                assert board[cube["from"]] == cube["seat"]
                board[cube["to"]] = board[cube["from"]]
            board[data["put"]] = data["seat"]
        assert board == {cell: after.owner(cell) for cell in game.cells}
        assert board == {cube["cell"]: cube["seat"] for cube in game.view(after)["cubes"]}
        assert (events[-1].kind == "game-over") == (game.outcome(after) is not None)


@pytest.mark.parametrize("game", [SMALL, TEAMS], ids=["two", "teams"])
def test_real_games_fit_the_schemas(game):
    for state, events, after in turns(game, 60):
        VIEW.validate(game.view(state, viewer=state.turn))
        VIEW.validate(game.view(after))
        for event in events:
            EVENT.validate(event.as_dict())
    assert events[-1].kind == "game-over"


def test_the_schemas_check_what_they_know_and_allow_the_rest():
    moved = GAME.events(GAME.initial_state(), 0, Move("a1", "e1"))[0].as_dict()
    assert EVENT.is_valid(moved | {"data": moved["data"] | {"new": 1}})
    assert EVENT.is_valid({"kind": "new", "seat": None, "data": {}})
    assert not EVENT.is_valid(moved | {"data": moved["data"] | {"put": 9}})
    assert not EVENT.is_valid(moved | {"kind": "game-over"})
    assert not EVENT.is_valid({"kind": "passed", "seat": None, "data": {}})
    view = SMALL.view(SMALL.initial_state(), viewer=0)
    assert VIEW.is_valid(view | {"new": 1})
    del view["cubes"][0]["ends"][0]["action"]
    assert not VIEW.is_valid(view)


def test_the_ending_names_only_the_winners_line():
    *_, over = GAME.events(quixo_at(GAME, "XXXXO", "OOOO."), 0, Move("e1", "e5"))
    assert (over.data["winners"], over.data["lines"]) == ([1], [["a4", "b4", "c4", "d4", "e4"]])


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_legal_move_is_two_clicks_away(game):
    for state, events, _ in turns(game, 8):
        root = picture(game, state, state.turn, events=events)
        legal = list(map(str, game.actions(state)))
        assert sorted(values(root, "data-action")) == sorted(legal)
        for take in {move[:2] for move in legal}:
            assert take in values(root, "data-step")
            group = root.find(f".//*[@data-after='{take}']")
            assert group.get("display") == "none"
            assert set(values(group, "data-action")) == {m for m in legal if m[:2] == take}
            assert "" in values(group, "data-step")
        for viewer in (None, (state.turn + 1) % game.players):
            assert values(picture(game, state, viewer), "role") == []


def test_a_pass_is_a_button_and_an_event():
    assert values(picture(TEAMS, STUCK, 0), "data-action") == ["pass"]
    (event,) = TEAMS.events(STUCK, 0, PASS)
    assert (event.kind, event.text()) == ("passed", "Seat 0 passes.")


def test_team_buttons_say_whom_the_cube_points_at():
    root = picture(TEAMS, TEAMS.initial_state(), 0, names=["A", "B", '<b>"Zoë"</b>', "D"])
    button = root.find(".//*[@data-action='a1-c1:partner']")
    assert button.get("aria-label") == 'Push a1 in at c1, pointing at <b>"Zoë"</b>'


def test_the_picture_marks_the_last_move():
    (_, first, _), (_, second, after) = turns(GAME, 2)
    root = picture(GAME, after, None, events=[*first, *second])
    data = second[0].data
    assert f"Last move: {data['take']}-{data['put']}" in root.itertext()
    assert len(values(root, "transform")) == len(data["slid"])


def test_a_state_draws_itself():
    for state in (SMALL.initial_state(), quixo_at(SMALL, "XXX", "O.O", turn=1)):
        assert state._repr_svg_() == SMALL.render_svg(state)


@pytest.mark.parametrize(
    ("action", "code", "details"),
    [
        ("a1-c1", "not-an-action", {"value": "'a1-c1'"}),
        (Move("a1", "e1"), "not-an-action", {"cell": "e1", "last": "c3"}),
        (Move("b2", "b1"), "inner-cube", {"cell": "b2"}),
        (Move("b3", "b1"), "opponent-cube", {"cell": "b3", "symbol": "O"}),
        (Move("c3", "c1"), "partner-cube", {"cell": "c3", "partner": 2}),
        (Move("a3", "a1"), "first-round", {"cell": "a3"}),
        (Move("a1", "a1"), "same-place", {"take": "a1", "put": "a1", "ends": ["c1", "a3"]}),
        (Move("a1", "b1"), "not-an-end", {"take": "a1", "put": "b1", "ends": ["c1", "a3"]}),
    ],
)
def test_refusals_carry_their_facts(action, code, details):
    with pytest.raises(IllegalActionError) as caught:
        TEAMS.events(quixo_at(TEAMS, "012", blank_turns=1), 0, action)
    assert (caught.value.code, caught.value.details) == (code, details)
