"""The hooks of TurnRule, used through public names only."""

import functools
import itertools

import attrs
import pytest

from tabletop_rules import CHANCE, InvalidStateError, NotationError, OptionError, PluginError, Table
from tabletop_rules.qwixx import (
    CLASSIC,
    PASS,
    AddToCounter,
    Ask,
    Choice,
    ColorPhase,
    Counter,
    Cross,
    CrossAgain,
    CrossNext,
    EndGame,
    ExtraRow,
    Force,
    ForSeats,
    Layout,
    Question,
    Qwixx,
    Reroll,
    Series,
    SetCounter,
    Sheet,
    TurnDie,
    TurnRule,
)
from tabletop_rules.testing import check_game
from tabletop_rules_variants import LONGO, XChange
from tests.effort import effort
from tests.helpers import GREEN_5, RED_5, choices, crossed, message, play, qwixx_at, refusal
from tests.qwixx.custom_rules import SEVEN, rule_with, solitaire, turn_rule
from tests.qwixx.turn_rules import Pawn, Race

MOMENTS = ["after_roll", "after_cross", "after_pass", "after_close", "after_color"]
MOMENTS += ["before_penalty", "after_penalty", "after_turn"]
SIDE = Question("side", "Which side?", ["go left", "go right"])


def reloaded(game, state):
    copy = game.load_state(game.dump_state(state))
    assert (copy, game.waiting_for(copy)) == (state, game.waiting_for(state))
    return copy


@attrs.frozen
class Restless(TurnRule):
    """Asks at one moment, and has an answer for every kind of effect."""

    moment: str

    def counters(self, setup):
        return [Counter("own", 2), Counter("pot", 9, shared=True)]

    def double_cells(self, setup):
        return ["Y7"]

    def questions(self, setup):
        yield Question("what", "What now?", ["dice", "cells", "count", "stop"])

    def answers(self, decision):
        if decision.sheet.counters["own"] < 2:
            yield from ["dice", "cells", "count", "R7", "R12", PASS]
            yield from ["stop"] * (decision.shared["pot"] > 2)

    def after_answer(self, decision):
        yield AddToCounter("own")
        if decision.answer == "dice":
            yield from [TurnDie("red", 1), Reroll(["white1", "blue"])]
            yield from [ColorPhase()] * (decision.phase != "roll")
        if decision.answer == "cells":
            yield from [Force("Y7"), CrossAgain("Y7"), *[CrossNext("green")] * 6]
        if decision.answer == "count":
            yield from [AddToCounter("pot", 3), SetCounter("own", 0)]
        if decision.answer == "stop":
            yield EndGame("stopped")


def _asks_at(moment):
    return lambda rule, turn: [Ask("what")] * (rule.moment == moment)


for _moment in MOMENTS:
    setattr(Restless, _moment, _asks_at(_moment))


@pytest.mark.parametrize(
    ("moment", "ending"), list(zip(MOMENTS, ["immediate", "finish-turn"] * 4, strict=True))
)
def test_any_effect_at_any_moment_keeps_the_laws(moment, ending):
    check_game(
        Qwixx(ending=ending, rules=[Restless(moment)]),
        max_examples=2,
        max_moves=effort(quick=12, thorough=80),
    )


def test_the_moments_of_a_turn_come_in_order():
    told = []

    def spy(hook):
        return lambda turn: told.append(f"{hook} {turn.seat} {turn.phase}")

    game = Qwixx(first_player=1, rules=[turn_rule(**{hook: spy(hook) for hook in MOMENTS})])
    play(game, qwixx_at(game, RED_5, active=1), "6 6 1 1 1 1", "pass", "R12", "pass")
    assert told == [
        "after_roll 1 roll",
        "after_roll 0 roll",
        "after_pass 1 white",
        "after_cross 0 white",
        "after_close 1 color",
        "after_close 0 color",
        "after_pass 1 color",
        "after_color 1 color",
        "before_penalty 1 color",
        "after_penalty 1 color",
        "after_turn 1 color",
        "after_turn 0 color",
    ]


def asks_on_red():
    return turn_rule(
        questions=lambda setup: SIDE,
        after_cross=lambda c: [Ask("side"), Force("B3")] if c.cell.color == "R" else (),
        after_answer=lambda decision: CrossNext("blue" if decision.answer == "go left" else "Y"),
    )


def test_others_answer_the_white_sum_while_a_seat_decides():
    game = Qwixx(players=3, rules=[asks_on_red()])
    state = reloaded(game, play(game, game.initial_state(), SEVEN, "R7"))
    assert (game.waiting_for(state), choices(game, state)) == ((0, 1, 2), "go left go right")
    assert (state.sheets[0].question, state.sheets[1].question) == (SIDE, None)
    assert "Which side?" in game.render_text(state)
    assert ">Which side?<" in game.render_svg(state)
    answers = [(0, Choice("go left")), (1, Cross("G", 7)), (2, PASS)]
    [end] = {
        functools.reduce(lambda now, answer: game.apply_for(now, *answer), order, state)
        for order in itertools.permutations(answers)
    }
    # The answer's effect comes before the one that was waiting.
    assert (end.phase, crossed(end.sheets[0])) == ("color", "R7 B12 B3")


def test_choices_are_parsed_encoded_and_explained():
    game = Qwixx(rules=[asks_on_red()])
    rolled = play(game, game.initial_state(), SEVEN)
    asked = play(game, rolled, "R7")
    assert game.parse_action(asked, " Left  GO") == Choice("go left")
    assert "Did you mean 'go left'?" in message(NotationError, game.parse_action, asked, "go lft")
    assert [str(game.decode_action(n)) for n in (43, 44, 45, 46)] == ["B2", *SIDE.choices, "pass"]
    assert refusal(play, game, rolled, "go left").startswith("wrong-phase: Nothing is being asked")
    assert refusal(game.apply, asked, Choice("stay")).startswith("not-an-action")
    assert refusal(game.encode_action, Choice("pass")).startswith("not-an-action")
    for text in ("pass", "Y7"):
        assert refusal(play, game, asked, text).endswith("Which side? Try go left or go right.")
        assert refusal(play, game, asked, text).startswith("not-offered")


def test_a_lone_choice_is_taken_and_a_question_without_answers_is_dropped():
    for answers, expected in [(["go left"], "R7 Y2"), ([], "R7")]:
        game = solitaire(
            questions=lambda setup: SIDE,
            after_cross=lambda crossing: () if crossing.forced else Ask("side"),
            answers=lambda decision, answers=answers: answers,
            after_answer=lambda decision: Force("Y2"),
        )
        state = play(game, game.initial_state(), SEVEN, "R7")
        assert (state.phase, crossed(state.sheets[0])) == ("color", expected)


def test_seats_are_asked_one_by_one_at_the_end_of_a_turn():
    rule = turn_rule(questions=lambda setup: SIDE, after_turn=lambda turn: Ask("side"))
    game = Qwixx(rules=[rule])
    state = reloaded(game, play(game, game.initial_state(), SEVEN, "R7", "pass", "pass"))
    assert game.waiting_for(state) == (0,)
    assert game.waiting_for(play(game, state, "go left")) == (1,)
    assert play(game, state, "go left", "go right").phase == "roll"


def test_dice_are_turned_and_rolled_again_for_everyone():
    effects = [TurnDie("white2", 6), Reroll(["blue", "white1"])]
    game = Qwixx(rules=[turn_rule(after_roll=lambda turn: effects * turn.is_active)])
    state = reloaded(game, play(game, game.initial_state(), SEVEN))
    assert (game.to_act(state), len(game.actions(state))) == (CHANCE, 36)
    assert game.render_text(state).endswith("again, keeping white2, red, yellow and green.")
    assert refusal(play, game, state, "1 6 3 5 1 1") == (
        "bad-roll: The red die was kept, so it still shows 2."
    )
    state = play(game, state, "2 6 2 5 1 1")
    assert list(map(str, game.actions_for(state, 1))) == ["R8", "Y8", "G8", "B8", "pass"]


def test_a_die_that_is_out_of_play_is_neither_turned_nor_rolled():
    game = solitaire(after_roll=lambda turn: [TurnDie("green", 6), Reroll(["green"])])
    state = play(game, qwixx_at(game, f"{GREEN_5} G2", closed=[2]), "3 4 1 1 1")
    assert (state.phase, str(state.dice)) == ("white", "W3 W4 R1 Y1 B1")


def test_a_second_cross_and_a_skipped_cell():
    game = solitaire(
        double_cells=lambda setup: ["R7", "R12"], reopens=lambda turn: turn.sheet.cells()
    )
    state = play(game, qwixx_at(game, "R7 Y7 G4"), SEVEN)
    assert choices(game, state) == "R7 G7 B7 pass"
    sheet = reloaded(game, play(game, state, "R7")).sheets[0]
    assert (sheet.times_crossed("R7"), sheet.crosses("red"), sheet.score) == (2, 2, 5)
    assert repr(sheet) == "Sheet(crossed='R7 R7 Y7 G4', penalties=0)"
    assert refusal(sheet.cross, "R7").startswith("already-passed")
    assert refusal(sheet.close_row("green").cross, "G7").startswith("row-closed")
    assert " XX " in game.render_text(play(game, state, "R7"))
    assert game.score_range == (-20, 91 + 3 * 78)


def test_a_named_line_of_the_score():
    game = solitaire(score_lines=lambda sheet: [("tax", -len(sheet.crossed_cells()))])
    state = qwixx_at(game, "R2 R3")
    assert (state.sheets[0].score_lines[-1], state.sheets[0].score) == (("tax", -2), 1)
    assert game.score_range == (-20 - 44, 312)
    assert ["tax", "-2"] in [line.split() for line in game.render_text(state).splitlines()]


def test_rules_for_some_seats_print_other_sheets():
    backwards = Layout([" ".join(reversed(row.split())) for row in CLASSIC.rows])
    stars = rule_with(extra_rows=lambda setup: ExtraRow("S1"), offers=lambda turn: "S1")
    mirror = turn_rule(layout_for=lambda setup: backwards)
    game = Qwixx(rules=[ForSeats([0], mirror), ForSeats([1], XChange()), ForSeats([1], stars)])
    state = play(game, game.initial_state(), "1 1 1 1 1 1")
    assert choices(game, state) == "G2 B2 pass"
    assert list(map(str, game.actions_for(state, 1))) == ["R2", "Y2", "S1", "pass"]
    assert refusal(play, game, state, "S1").startswith("not-an-action: The sheet has no cell S1")
    state = reloaded(game, play(game, state, "G2", "S1"))
    assert game.render_text(state).count("swaps") == 1
    assert [game.observe(state, 0)[game.encode_action(Cross("G", 2))], game.action_count] == [1, 46]


def test_the_race_goes_to_the_first_and_on_a_tie_to_the_active_player():
    game = Qwixx(rules=[Race()])
    four = "Y2 Y3 Y4 Y5"
    state = play(game, qwixx_at(game, four, four, active=1), SEVEN, "R7", "R7", "pass")
    assert [sheet.counters["medals"] for sheet in state.sheets] == [0, 1]
    assert ([sheet.score for sheet in state.sheets], state.shared) == ([11, 14], {"goals": 1})
    assert "race: -- 10 15" in game.render_text(state)
    assert game.action_count == Qwixx().action_count


def test_the_pawn_moves_once_all_have_answered_and_its_finish_ends_the_game():
    game = Qwixx(rules=[Pawn()])
    stored = game.dump_state(game.initial_state()) | {"shared": {"pawn": 10}}
    state = reloaded(game, play(game, game.load_state(stored), SEVEN, "R7"))
    assert (state.shared["pawn"], play(game, state, "G7").shared["pawn"]) == (10, 12)
    end = reloaded(game, play(game, state, "G7", "Y8"))
    assert (game.outcome(end).reason, game.outcome(end).winners) == ("pawn-home", (0,))
    assert game.render_svg(end).count("path</text>") == 1
    assert play(game, game.load_state(stored), SEVEN, *["pass"] * 3).shared["pawn"] == 8


@pytest.mark.parametrize("game", [Qwixx(players=3, rules=[Race()]), Series(Qwixx(rules=[Pawn()]))])
def test_the_race_and_the_pawn_keep_the_laws(game):
    check_game(game, max_examples=3, max_moves=effort(quick=12, thorough=300))


@pytest.mark.parametrize(("ending", "phase"), [("finish-turn", "color"), ("immediate", "over")])
def test_the_ending_says_whether_a_rules_last_turn_is_played_out(ending, phase):
    game = Qwixx(ending=ending, rules=[turn_rule(after_cross=lambda crossing: EndGame("first"))])
    state = reloaded(game, play(game, game.initial_state(), SEVEN, "R7", "pass"))
    assert (state.phase, game.is_last_turn(state)) == (phase, True)


def test_a_score_pad_asks_too_and_leaves_the_table_alone():
    sheet = Sheet(rules=[asks_on_red(), Pawn()]).cross("R3")
    assert (sheet.question, sheet.answers) == (SIDE, (Choice("go left"), Choice("go right")))
    assert refusal(sheet.cross, "Y5").startswith("not-offered")
    sheet = sheet.answer("go right")
    assert (crossed(sheet), sheet.answers) == ("R3 Y2 B3", ())
    assert refusal(sheet.answer, "go left").startswith("wrong-phase")
    consoled = Sheet(rules=[turn_rule(after_close=lambda closing: CrossNext(closing.row + 1))])
    assert crossed(consoled.close_row("red").close_row("red")) == "Y2"


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        (5, "5 is not an effect"),
        (Force("R1"), "no cell R1"),
        (CrossNext("pink"), "A row is"),
        (CrossAgain("R7"), "not among the double_cells"),
        (SetCounter("a", 2), "from 0 to 1"),
        (AddToCounter("b"), "The counter must be 'a'"),
        (Ask("why"), "The question must be 'side'"),
        (TurnDie("white", 1), "A die must be"),
        (TurnDie("red", 7), "from 1 to 6"),
        (Reroll("red"), "must be a list"),
        (EndGame(""), "A reason is text"),
    ],
)
def test_a_bad_effect_names_its_rule_and_hook(effect, problem):
    game = solitaire(
        counters=lambda s: Counter("a", 1), questions=lambda s: SIDE, after_roll=lambda t: effect
    )
    text = message(PluginError, Table, game)
    assert text.startswith("The rule Custom gave a bad effect in after_roll.")
    assert problem in text


def test_other_mistakes_in_play():
    assert "use after_color" in message(
        PluginError, Table, solitaire(after_roll=lambda t: ColorPhase())
    )
    loop = solitaire(
        questions=lambda s: Question("q", "Again?", ["yes"]),
        after_roll=lambda turn: Ask("q"),
        after_answer=lambda decision: Ask("q"),
    )
    assert "never end" in message(PluginError, Table, loop)
    sheet = Sheet(rules=[turn_rule(score_lines=lambda sheet: [("half", 0.5)])])
    assert "a name and a whole number" in message(PluginError, lambda: sheet.score)
    assert Table(solitaire(after_roll=lambda turn: Force(Cross("R", 13)))).state.phase == "white"


@pytest.mark.parametrize(
    ("hooks", "problem"),
    [
        ({"after_rol": lambda turn: ()}, "Did you mean after_roll?"),
        ({"layout_for": lambda setup: LONGO}, "with the game's cells"),
        ({"double_cells": lambda setup: "R1"}, "doubles a cell that is not there"),
        ({"questions": lambda setup: [SIDE, SIDE]}, "a second question named side"),
        ({"questions": lambda setup: Question("q", "")}, "name and prompt are text"),
        ({"questions": lambda setup: Question("q", "?", ["Keep"])}, "lower-case words"),
        ({"questions": lambda setup: Question("q", "?", ["red 7"])}, "would be read as a cell"),
        ({"counters": lambda setup: Counter("a", 1, shared=True, points=1)}, "cannot give"),
        ({"counters": lambda setup: Counter("a", 1, colors=["R"])}, "as many colors as labels"),
        ({"counters": lambda setup: Counter("a", 1, title=1)}, "title is text"),
        ({"counters": lambda setup: Counter("a", 1, worth="much")}, "worth must be"),
    ],
)
def test_a_rule_that_sets_up_badly(hooks, problem):
    assert problem in message(OptionError, solitaire, **hooks)


def test_seats_that_are_not_there():
    assert "from 0 to 1" in message(OptionError, Qwixx, rules=[ForSeats([2], XChange())])
    assert "instance of Rule" in message(OptionError, Qwixx, rules=[ForSeats([0], XChange)])


@pytest.mark.parametrize(
    ("change", "sheet", "problem"),
    [
        ({"waiting": [1]}, {}, "but is not waiting"),
        ({"stage": "penalty"}, {}, "stage must be 'white'"),
        ({"ending": 7}, {}, "must be a reason"),
        ({"phase": "color", "stage": "penalty"}, {"pending": []}, "needs a pending effect"),
        ({"phase": "color"}, {}, "waiting must be [0]"),
        ({"phase": "color"}, {"held": [{"effect": "color-phase"}]}, "only in the white phase"),
        ({}, {"twice": ["R7"]}, "cannot have a second cross"),
        ({}, {"pending": ["ask"]}, "An effect in Sheet 0's pending must be"),
        ({}, {"pending": [{"effect": "ask", "question": "why"}]}, "has a bad effect"),
        ({}, {"pending": [{"effect": "force", "cell": "R2"}]}, "waits for nobody"),
        ({}, {"pending": [{"effect": "color-phase"}]}, "would be held"),
    ],
)
def test_a_stored_question_is_checked(change, sheet, problem):
    game = Qwixx(rules=[asks_on_red()])
    stored = game.dump_state(play(game, game.initial_state(), SEVEN, "R7")) | change
    stored["sheets"][0] |= sheet
    assert problem in message(InvalidStateError, game.load_state, stored)
