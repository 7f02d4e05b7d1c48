"""A view's `prompt` says what its viewer is asked, and what each rule offers."""

import random

import pytest

from tabletop_rules import CHANCE, Outcome, PluginError, Table, load, quixo, qwixx
from tests.authoring.games import TUTORIAL_GAMES
from tests.helpers import SHIPPED, after, play, qwixx_at

DEFAULT = "A rule of this game"
OPTIONS = {
    "qwixx-longo": {"lucky_numbers": [[8, 9], [7, 10]]},
    "qwixx-characters": {"players": 5},
}


def prompt(game, state, seat=0):
    return game.view(state, viewer=seat)["prompt"]


@pytest.mark.parametrize("name", SHIPPED)
def test_exactly_the_seats_that_are_asked_have_a_prompt_which_names_every_cell(name):
    table, rng = Table(name, OPTIONS.get(name), seed=3), random.Random(3)
    for _ in range(120):
        for viewer in (None, *range(table.game.players)):
            view = table.view(viewer)
            assert bool(view["prompt"]) == (viewer in table.waiting_for)
            assert DEFAULT not in view["prompt"]
            assert "Your turn. Choose" not in view["prompt"]
            assert "{" not in view["prompt"]
            if viewer is None or any(sheet.get("question") for sheet in view.get("sheets", ())):
                continue
            for action in table.actions(viewer):
                if isinstance(action, qwixx.Cross):
                    assert str(action) in view["prompt"]
        if table.outcome:
            break
        seat = table.waiting_for[0]
        table.play(seat, rng.choice(table.actions(seat)))


@pytest.mark.parametrize(
    ("name", "options", "texts", "sentence"),
    [
        (
            "qwixx",
            {},
            ["W4 W5 R1 Y1 G6 B1"],
            "The white dice make 9: cross R9, Y9, G9 or B9, or pass.",
        ),
        ("qwixx", {}, ["W4 W5 R1 Y1 G6 B1", "pass", "pass"], "or pass and take a penalty."),
        (
            "qwixx-lucky-15",
            {},
            ["W4 W5 R1 Y1 G6 B1"],
            "The white dice and green make 15: you may cross the next field of the track in place "
            "of both actions.",
        ),
        (
            "qwixx-x-change",
            {},
            ["W4 W5 R1 Y1 G6 B1"],
            "uses the swap 9/7, and loses the 1 before it.",
        ),
        ("qwixx-connect-15", {}, ["W1 W5 R2 Y2 G2 B2"], "does not count toward a lock"),
        ("qwixx-longo", OPTIONS["qwixx-longo"], ["W4 W5 R1 Y1 G6 B1"], "9 is your lucky number"),
        ("qwixx-bonus-a", {}, ["W2 W3 R1 Y1 G6 B1"], "also crosses the next cell of the red row."),
        ("qwixx-connected-chain", {}, ["W4 W5 R1 Y1 G6 B1"], "G9 is chained to B9"),
        ("qwixx-double-b", {}, ["W4 W5 R1 Y1 G6 B1"], "A cross on R9 or Y9 counts twice."),
        (
            "qwixx-characters",
            {"characters": ["chris-cross", None]},
            ["W4 W5 R1 Y1 G6 B1", "pass", "pass", "R5"],
            "You get another color phase.",
        ),
    ],
)
def test_a_prompt_says_what_is_offered_and_what_it_costs(name, options, texts, sentence):
    game = load(name, **options)
    assert sentence in prompt(game, after(game, *texts))


def test_a_lock_is_pointed_out():
    game = load("qwixx")
    state = play(game, qwixx_at(game, "R2 R3 R4 R5 R6", ""), "W6 W6 R1 Y1 G1 B1")
    assert "R12 locks the red row" in prompt(game, state)


def test_the_bonus_bar_promises_no_cross_that_would_be_lost():
    game = load("qwixx-bonus-a")
    state = play(game, qwixx_at(game, "R11", ""), "W2 W3 R1 Y1 G1 B1")
    assert "the red row, unless that would lock it with too few crosses." in prompt(game, state)


def test_the_pie_rule_names_the_cube_and_the_rival():
    table = Table("quixo-pie", meta={"names": ["Zoë", "Kai"]})
    table.play(0, "a1-e1")
    assert table.view(1)["prompt"].endswith("the cube on e1 becomes yours, and Zoë moves next.")


def test_a_rule_that_says_nothing_still_has_its_offers_named():
    class Wild(qwixx.Rule):
        def offers(self, turn):
            return ["R2", "R9"]

    class Rest(quixo.Rule):
        def offers(self, turn):
            return [quixo.PASS]

    table = Table(qwixx.Qwixx(rules=[Wild()]), manual_dice=True)
    table.play(CHANCE, "W4 W5 R1 Y1 G6 B1")
    assert table.view(1)["prompt"].endswith(f"{DEFAULT} also lets you cross R2.")
    assert Table(quixo.Quixo(rules=[Rest()])).view(0)["prompt"].endswith("lets you choose pass.")


def test_a_prompt_that_is_no_text_blames_its_rule():
    class Odd(qwixx.Rule):
        def prompts(self, offer):
            yield 7

    with pytest.raises(PluginError, match="The rule Odd must give texts in prompts, not 7"):
        Table(qwixx.Qwixx(rules=[Odd()]), seed=1).view(0)


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({}, "Your turn. Choose up or { 0 }."),
        ({"prompt": None}, "Your turn. Choose up or { 0 }."),
        ({"prompt": {"id": 3}}, {"id": 3}),
    ],
)
def test_a_view_that_is_written_by_hand_gets_a_prompt(own, expected):
    class Counting:
        players = 1

        def initial_state(self):
            return 0

        def to_act(self, state):
            return 0

        def actions(self, state):
            return ["up", "{0}"]

        def apply(self, state, action):
            return state + 1

        def outcome(self, state):
            return None

        def view(self, state, *, viewer=None):
            actions = [] if viewer is None else self.actions(state)
            return {"actions": actions, "waiting_for": [0], "scores": None, "outcome": None, **own}

    assert Table(Counting()).view(0)["prompt"] == expected


@pytest.mark.parametrize(
    "game", [*(make() for make in TUTORIAL_GAMES.values()), load("qwixx-cards")]
)
def test_nothing_is_asked_after_the_host_ends_the_game(game):
    table = Table(game, seed=1)
    assert table.view(0)["prompt"]
    table.end(Outcome(winners=[], reason="agreed"))
    assert table.view(0)["prompt"] == ""
