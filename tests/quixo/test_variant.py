"""Quixo with rules: the tutorial's four, and each thing that a rule can do."""

import json
import random

import pytest

from tabletop_rules import (
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    PluginError,
    Table,
    playout,
)
from tabletop_rules.advice.hints import hint, hint_lines
from tabletop_rules.bots import QuixoBot, RandomBot, run_match
from tabletop_rules.players.basic import Budget
from tabletop_rules.players.quixo import _Search
from tabletop_rules.quixo import (
    PASS,
    Announce,
    Counter,
    EndGame,
    Memory,
    NextSeat,
    Quixo,
    Rule,
    SetCube,
)
from tabletop_rules.testing import check_game
from tests.effort import effort, slow_except
from tests.helpers import after, message, play, quixo_at, refusal
from tests.quixo.tutorial import FreePass, NoCornerFirst, NoTakingBack, SquareWins, house_quixo


def with_rule(size=3, seating="XO", **hooks):
    methods = {name: lambda self, told, f=f: f(told) for name, f in hooks.items()}
    return Quixo(size=size, seating=seating, rules=[type("Mine", (Rule,), methods)()])


def told(game, state, text):
    events = game.events(state, state.turn, game.parse_action(state, text))
    return [event.text(["A", "B"]) for event in events]


class Meddling(Rule):
    """Once each, a seat may blank the middle, or take it and move again."""

    def counters(self, setup):
        yield Counter("used", 1)

    def choices(self, setup):
        return ["clear", "grab it"]

    def offers(self, turn):
        return () if turn.counters["used"] else ["clear", "grab it"]

    def after_choice(self, play):
        yield SetCube("b2", None if play.action == "clear" else play.seat)
        if play.action == "grab it":
            yield NextSeat(play.seat)
            yield Announce("grabbed", "{seat} grabs.")

    def updates(self, play):
        return {"used": 1} if play.offered_by is self else {}

    def notes(self, turn):
        yield f"<b>{turn.for_seat(turn.opponents[0]).counters['used']}</b> used by the next"


OPTIONS = [
    {"size": 3, "repetitions": 2},
    {"size": 4, "seating": {"symbols": "XOXO", "blank_first_round": True}, "move_limit": 30},
    {"size": 6, "seating": "XOZ", "first_player": 2},
    {"size": 8, "seating": "XOX", "move_limit": 12},
]


@pytest.mark.parametrize("options", slow_except(OPTIONS, OPTIONS[0]), ids=str)
def test_all_rules_together_keep_the_laws(options):
    game = Quixo(rules=[*house_quixo().rules, Meddling()], **options)
    assert check_game(game, max_examples=effort(quick=2, thorough=4), max_moves=40) is None


def test_no_move_may_restore_the_board():
    game = Quixo(size=3, rules=[NoTakingBack()])
    state = play(game, quixo_at(game, "XO.", "O..", turn=1), "b3-a3")
    assert (
        refusal(play, game, state, "b3-a3") == "takes-back: That would undo your opponent's move."
    )
    assert game.load_state(json.loads(json.dumps(game.dump_state(state)))) == state


def test_no_corner_as_the_first_move():
    game = Quixo(size=4, rules=[NoCornerFirst()])
    assert len(game.actions(game.initial_state())) == 8 * 3
    assert refusal(after, game, "d4-d1").startswith("corner-first")
    assert refusal(after, game, "b2-b1").startswith("inner-cube")
    assert after(game, "b1-b4", "d4-d1").owner("d1") == 1
    assert "begun" not in game.render_text(game.initial_state())
    assert len(told(game, game.initial_state(), "b1-b4")) == 1


def test_one_free_pass_for_each_player():
    game = Quixo(rules=[FreePass()])
    assert told(game, game.initial_state(), "pass") == ["A passes.", "A's free passes: 0 of 1."]
    state = after(game, "pass", "a1-a5")
    assert state.counters == ({"passes": 0}, {"passes": 1})
    assert refusal(game.apply, state, PASS).startswith("cannot-pass")
    assert "Seat 1: free passes: 1 of 1" in game.render_text(state)
    assert "free passes: 1 of 1" in game.render_svg(state)
    assert game.observe(state, 1)[-2:] == [1, 0]


def test_a_forced_pass_is_not_the_free_one():
    def no_moves(play):
        return IllegalActionError("no", "No.")

    game = Quixo(size=3, rules=[FreePass(), *with_rule(forbids=no_moves).rules])
    assert game.actions(game.initial_state()) == (PASS,)
    assert after(game, "pass").counters[0] == {"passes": 1}
    assert QuixoBot(nodes=1).choose(game, game.initial_state(), 0, random.Random(1)) is PASS


def test_a_square_wins_and_is_marked():
    game = Quixo(size=4, rules=[SquareWins()])
    state = play(game, quixo_at(game, "X...", "XX.."), "d4-a4")
    assert (game.outcome(state).winners, game.outcome(state).reason) == ((0,), "square")
    assert game.view(state)["marked"] == ["a3", "b3", "a4", "b4"]
    assert game.render_text(state).startswith("4 [X][X] .  .\n3 [X][X]")
    assert game.outcome(game.load_state(game.dump_state(state))) == game.outcome(state)
    round_the_edge = play(game, quixo_at(game, "X...", "X..X", "...X"), "b1-a1")
    assert game.outcome(round_the_edge) is None


def test_a_choice_changes_the_board_and_who_moves():
    game = Quixo(size=3, rules=[Meddling()])
    start = game.initial_state()
    assert told(game, start, " GRAB  it") == [
        *("A chooses: grab it.", "b2 is now A's.", "A grabs."),
        *("A's used: 1 of 1.", "A moves next."),
    ]
    state = play(game, start, "grab it")
    assert (state.turn, state.owner("b2"), game.encode_action(PASS)) == (0, 0, 20)
    assert refusal(play, game, state, "clear") == "not-offered: 'clear' is not on offer now."
    assert message(NotationError, play, game, start, "grabit").endswith("Did you mean 'grab it'?")


def test_a_line_that_a_rule_makes_is_the_movers_own():
    game = Quixo(size=3, rules=[Meddling()])
    state = play(game, quixo_at(game, "...", "X.X"), "grab it")
    assert (game.outcome(state).winners, game.outcome(state).reason) == ((0,), "line")
    assert game.outcome(game.load_state(game.dump_state(state))) == game.outcome(state)


@pytest.mark.parametrize(("named", "winners"), [([1], (1, 3)), ([0, 1], ()), ([], ())])
def test_a_rule_cannot_make_the_traits_false(named, winners):
    game = with_rule(seating="XOXO", after_turn=lambda play: EndGame("whim", named))
    assert (game.outcome(after(game, "a1-a3")).winners, game.traits.zero_sum) == (winners, True)


@pytest.mark.parametrize(
    ("hooks", "problem"),
    [
        ({"after_turn": lambda play: [7]}, "7 is not an effect of Quixo"),
        ({"after_turn": lambda play: SetCube("z9", 0)}, "'z9' is not a cell"),
        ({"after_turn": lambda play: NextSeat(2)}, "from 0 to 1, not 2"),
        ({"after_turn": lambda play: EndGame("x", 0)}, "winners must be a list"),
        ({"after_turn": lambda play: Announce("moved", "")}, "own kinds of event"),
        ({"updates": lambda play: {"n": 1}}, "but the rules keep []"),
        (
            {"updates": lambda play: {"n": 2}, "counters": lambda _: Counter("n", 1)},
            "0 to 1, not 2",
        ),
        (
            {"updates": lambda play: {"n": 2}, "memories": lambda _: Memory("n")},
            "a Board, a cell or None",
        ),
        ({"offers": lambda turn: ["dance"]}, "not in its choices"),
        ({"forbids": lambda play: True}, "must refuse with an IllegalActionError"),
    ],
)
def test_a_rule_that_misbehaves_is_named(hooks, problem):
    text = message(PluginError, playout, with_rule(**hooks), random.Random(1))
    assert text.startswith("The rule Mine")
    assert problem in text


@pytest.mark.parametrize(
    ("hooks", "problem"),
    [
        ({"forbid": lambda play: None}, "Did you mean forbids?"),
        ({"choices": lambda _: ["a1 a3"]}, "would be read as a move"),
        ({"choices": lambda _: ["Swap"]}, "lower-case words"),
        ({"choices": lambda _: ["go", "go"]}, "a second choice"),
        ({"counters": lambda _: Counter("n", 1, points=1)}, "cannot score"),
        ({"counters": lambda _: Counter("n", 1), "memories": lambda _: Memory("n")}, "a second"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(hooks, problem):
    assert problem in message(OptionError, with_rule, **hooks)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"kept": {}}, "kept lacks the key"),
        ({"kept": {"begun": 0, "passes": [1], "earlier": None}}, "passes must have 2 items"),
        ({"kept": {"begun": 2, "passes": [1, 1], "earlier": None}}, "begun must be"),
        ({"kept": {"begun": 0, "passes": [1, 1], "earlier": ["X"]}}, "earlier: board must have"),
        ({"ending": {"reason": "x", "winners": [5], "cells": []}}, "ending: A seat must be"),
        ({"more": 1}, "unknown key 'more'"),
    ],
)
def test_a_bad_stored_state(change, problem):
    game = house_quixo()
    stored = game.dump_state(game.initial_state()) | change
    assert problem in message(InvalidStateError, game.load_state, stored)


def test_the_bot_sees_what_rules_allow_and_forbid():
    rng, bot = random.Random(1), QuixoBot(nodes=200)
    game = Quixo(size=3, rules=[Meddling()])
    assert str(bot.choose(game, quixo_at(game, "O..", "X.X", "..O"), 0, rng)) == "grab it"
    game = house_quixo(size=4, move_limit=40)
    result = run_match(game, [bot, RandomBot()], games=effort(quick=2, thorough=10), seed=1)
    assert result.standings[0].wins == effort(quick=2, thorough=10)
    assert hint_lines(bot, hint(Table(game), 0, bot))[1].startswith("Try ")


def test_checking_moves_late_finds_the_same_value_as_checking_them_all():
    """X's only wins in one are banned, so O need not stop them, and X must not count on them."""

    def no_lines(play):
        is_line = any(row == "XXX" for row in play.board.rows)
        return IllegalActionError("no", "No rows.") if is_line else None

    game = with_rule(forbids=no_lines)
    state = quixo_at(game, "XX.", "...", "...", turn=1)
    search = _Search(game, 0, Budget(10**6, None))
    for action in game.actions(state):
        reply = game.apply(state, action)
        best = max(search._value(game.apply(reply, a), 0, 0, 0) for a in game.actions(reply))
        assert search._value(reply, 1, -(10**10), 10**10) == best


def test_every_member_works_on_a_game_with_rules():
    game, plain = Quixo(size=3, rules=[Meddling()]), Quixo(size=3)
    assert (game.cells, game.line_bitboards) == (plain.cells, plain.line_bitboards)
    ours, theirs = after(game, "a1-a3"), after(plain, "a1-a3")
    assert type(ours) is type(theirs)
    assert (ours.bitboards, ours.turn) == (theirs.bitboards, theirs.turn)
    assert "not a state of this game" in message(InvalidStateError, plain.actions, ours)
    assert "not a state of this game" in message(InvalidStateError, game.actions, theirs)
