"""The hooks of Rule, used through public names only, as a stranger's plugin must."""

import pickle

import attrs
import pytest

from tabletop_rules import IllegalActionError, OptionError, PluginError, bots
from tabletop_rules.qwixx import (
    CLASSIC,
    PASS,
    Counter,
    Cross,
    ExtraRow,
    Qwixx,
    Rule,
    Setup,
    Sheet,
    Turn,
)
from tabletop_rules.testing import check_game
from tabletop_rules_variants import LONGO, MIXX_COLORS, XChange
from tests.effort import effort
from tests.helpers import (
    GREEN_5,
    RED_5,
    YELLOW_5,
    choices,
    crossed,
    message,
    play,
    qwixx_at,
    refusal,
    registered,
)
from tests.qwixx.custom_rules import SEVEN, rule_with

NAMING = "An extra row's cells start with up to three letters, other than W, R, Y, G or B."


class DoubleCells(Rule):
    """A cross in one of these cells counts twice."""

    def __init__(self, *cells):
        self.cells = cells

    def marks(self, setup):
        return [(cell, "x2") for cell in self.cells]

    def lock_count(self, tally):
        doubles = [c for c in tally.sheet.crossed_cells(tally.row) if str(c) in self.cells]
        return tally.crosses + len(doubles)

    score_count = lock_count


@attrs.frozen
class Kicks(Rule):
    """A cross in one of these cells forces the next cell of another row."""

    rows: dict

    def forces(self, crossing):
        if row := self.rows.get(str(crossing.cell)):
            yield from crossing.sheet.open_cells(row)[:1]


def solitaire(*rules):
    return Qwixx(players=1, rules=rules)


def test_cells_whose_cross_counts_twice():
    game = solitaire(DoubleCells("R3", "R5"))
    state = qwixx_at(game, "R3 R4 R5")
    assert (state.sheets[0].crosses("red"), state.sheets[0].score) == (3, 15)
    locked = play(game, state, "6 6 1 1 1 1", "R12", "pass")
    assert (locked.closed_rows, locked.sheets[0].score) == ((0,), 28)
    assert game.load_state(game.dump_state(locked)) == locked
    assert refusal(play, game, qwixx_at(game, "R3 R5"), "6 6 1 1 1 1", "R12").endswith(
        "you have 4."
    )
    assert game.score_range == (-20, 3 * 78 + 105)


def test_a_forced_cross_can_set_off_another_and_can_lock():
    game = Qwixx(rules=[Kicks({"B7": "green", "G7": "yellow"})])
    state = play(game, qwixx_at(game, f"{YELLOW_5} Y11 {GREEN_5}"), SEVEN, "B7")
    assert crossed(state.sheets[0]) == f"{YELLOW_5} Y11 Y12 {GREEN_5} G7 B7"
    assert "Y7" in choices(game, state)
    state = play(game, state, "pass")
    assert (state.closed_rows, str(state.dice)) == ((1,), "W3 W4 R2 G1 B6")


def test_a_forced_lock_that_is_not_ready_or_is_closed_is_skipped():
    game = Qwixx(rules=[rule_with(forces=lambda crossing: "R12")])
    assert crossed(play(game, qwixx_at(game, "R11"), SEVEN, "B7").sheets[0]) == "R11 B7"
    state = qwixx_at(game, RED_5, f"{RED_5} R12", closed=[0])
    assert not play(game, state, "3 4 1 1 1", "B7").sheets[0].is_locked("red")


def test_forced_crosses_go_on_past_one_that_is_skipped():
    sheet = Sheet(rules=[rule_with(forces=lambda crossing: ["R12", Cross("R", -1), "Y2"])])
    assert crossed(sheet.cross("B7")) == "Y2 B7"


@pytest.mark.parametrize(
    "game",
    [
        solitaire(DoubleCells("R3", "R12", "G11")),
        Qwixx(rules=[Kicks({"R3": "yellow", "Y3": "green", "G11": "blue", "B11": "red"})]),
        Qwixx(layout=MIXX_COLORS, rules=[XChange()]),
    ],
    ids=["doubles", "kicks", "x-change-on-mixx"],
)
def test_custom_and_combined_rules_keep_the_laws(game):
    check_game(
        game, max_examples=effort(quick=2, thorough=6), max_moves=effort(quick=30, thorough=300)
    )


def test_an_action_offered_twice_is_listed_once_and_belongs_to_the_first():
    owners = []
    first = rule_with(offers=lambda turn: ["R7", "R2"])
    second = rule_with(
        offers=lambda turn: ["R2", "Y2", "Y12", Cross("R", 13)],
        updates=lambda crossing: owners.append(crossing.offered_by),
    )
    game = solitaire(first, second)
    state = play(game, game.initial_state(), SEVEN)
    assert choices(game, state) == "R2 R7 Y2 Y7 G7 B7 pass"
    for cell in ("R7", "R2", "Y2"):
        play(game, state, cell)
    assert owners == [None, first, second]


def test_counts_pass_through_the_rules_in_order():
    add = rule_with(score_count=lambda tally: tally.crosses + 1)
    double = rule_with(score_count=lambda tally: tally.crosses * 2)
    less = rule_with(score_count=lambda tally: tally.crosses - 5)
    scores = [Sheet(rules=rules).row_scores[0] for rules in ([add, double], [double, add], [less])]
    assert scores == [3, 1, 0]


def test_what_each_hook_is_told():
    seen = {}

    def spy(hook, result=None):
        def record(context):
            told = attrs.asdict(context, recurse=False)
            if "sheet" in told:
                assert (told.pop("shared", {}), told.pop("players", 3)) == ({}, 3)
                told.pop("_table", None)
                told["sheet"] = crossed(told["sheet"])
            seen.setdefault(hook, []).append(tuple(told.values()))
            return getattr(context, "crosses", result)

        return record

    hooks = ["check", "forbids", "updates", "explains", "notes", "lock_count", "score_count"]
    rule = rule_with(
        offers=spy("offers", ["R2"]), forces=spy("forces", ["Y3"]), **{h: spy(h) for h in hooks}
    )
    game = Qwixx(players=3, first_player=1, rules=[rule])
    rolled = play(game, game.initial_state(), "6 6 1 1 1 1")
    dice, red, yellow = rolled.dice, Cross("R", 2), Cross("Y", 3)
    turn = (1, True, "white", dice)
    state = game.apply(rolled, red)
    made = [("R2", *turn, red, rule, False), ("R2 Y3", *turn, yellow, None, True)]
    del seen["lock_count"]
    assert seen == {
        "check": [(CLASSIC, 3)],
        "offers": [("", *turn)],
        "forbids": [
            ("", *turn, red, rule, False),
            ("", *turn, Cross("G", 12), None, False),
            ("", *turn, Cross("B", 12), None, False),
        ],
        "updates": made,
        "forces": made,
    }
    seen.clear()
    code, sentence = refusal(game.apply, state, Cross("Y", 12)).split(": ")
    assert seen["explains"] == [("", 2, False, "white", dice, Cross("Y", 12), code, sentence)]
    assert seen["lock_count"][-1] == ("", 2, 1, 0)
    assert state.sheets[1].score == 2
    assert seen["score_count"][1] == ("R2 Y3", 1, 1, 1)
    seen.clear()
    game.actions(rolled)
    assert seen["forbids"][0] == ("", *turn, red, rule, False)
    pad = state.sheets[1].take_penalty().close_row("blue").cross("G5")
    assert seen["updates"][0] == ("R2 Y3 G5", 1, False, None, None, Cross("G", 5), None, False)
    assert seen["forbids"][-1] == ("R2 Y3", 1, False, None, None, Cross("G", 5), None, False)
    refusal(pad.cross, "G6")
    assert seen["explains"][-1][:6] == ("R2 Y3 G5", 1, False, None, None, Cross("G", 6))
    Sheet(rules=[rule])
    assert seen["check"] == [(CLASSIC, 1)]


@pytest.mark.parametrize("hook", ["extra_rows", "counters", "marks"])
def test_the_set_up_hooks_are_told_the_layout_and_the_seats(hook):
    told = []
    Qwixx(players=4, layout=MIXX_COLORS, rules=[rule_with(**{hook: told.append})])
    assert told == [Setup(MIXX_COLORS, 4)]


def test_a_sheet_knows_its_seat_when_alone_loaded_or_changed():
    rules = [Stars(), rule_with(score_count=lambda tally: tally.seat)]
    game = Qwixx(rules=rules)
    sheets = [Sheet(rules=rules), *qwixx_at(game).sheets]
    assert [sheet.cross("S1").take_penalty().row_scores[0] for sheet in sheets] == [0, 0, 1]


def test_a_rule_can_forbid_a_rolled_cross_or_its_own_offer():
    def forbids(crossing):
        if crossing.cell.color == "G" or crossing.offered_by:
            return IllegalActionError("not-that", "Not that one.")
        return None

    for offers in ({}, {"offers": lambda turn: ["R2"]}):
        game = solitaire(rule_with(forbids=forbids, **offers))
        state = play(game, game.initial_state(), SEVEN)
        assert choices(game, state) == "R7 Y7 B7 pass"
        assert refusal(play, game, state, "G7") == "not-that: Not that one."
    assert refusal(play, game, state, "R2") == "not-that: Not that one."


class Stars(Rule):
    def extra_rows(self, setup):
        return [ExtraRow("S1 S2 S3")]

    def counters(self, setup):
        return [Counter("stars", 3, points=4), Counter("fuel", 5, start=5, points=-1)]

    def offers(self, turn):
        return turn.sheet.open_cells("S")[:1] if turn.white_sum == 7 else ()

    def updates(self, crossing):
        return {"stars": crossing.sheet.crosses("S")}


def test_a_rules_cells_and_state_are_scored_stored_drawn_and_encoded():
    game = solitaire(Stars())
    assert game.initial_state().sheets[0] == Sheet(rules=[Stars()])
    state = play(game, game.initial_state(), SEVEN, "S1")
    assert (state.sheets[0].score, game.score_range) == (4 - 5, (-25, 324))
    assert game.dump_state(state)["sheets"] == [
        {"crossed": ["S1"], "penalties": 0, "counters": {"stars": 1, "fuel": 5}}
    ]
    lines = game.render_text(state).splitlines()
    assert [" ".join(lines[place].split()) for place in (5, 6, 7)] == [
        "S X 2 3",
        "stars: 1 of 3 4",
        "fuel: 5 of 5 -5",
    ]
    assert ">stars: 1 of 3<" in game.render_svg(state)
    assert game.observation_shape == (47 + 2 + 3 + 45,)
    assert game.observe(state, 0)[44:49] == [1, 0, 0, 1 / 3, 1]
    assert (
        refusal(play, game, state, "S2")
        == "not-rolled: S2 was not rolled: these dice do not reach it."
    )
    assert play(game, state, "R5").sheets[0].counters == {"stars": 1, "fuel": 5}


def test_a_helper_may_be_named_like_a_hook_that_is_there():
    game = solitaire(rule_with(offer=lambda: "R2", offers=lambda turn: ["R2"], count=lambda: 1))
    assert "R2" in choices(game, play(game, game.initial_state(), SEVEN))


def test_fields_and_private_methods_are_not_taken_for_misspelled_hooks():
    assert solitaire(rule_with(note="text", _offers=lambda: 1)).players == 1


def test_no_die_and_no_swap_reaches_an_extra_cell():
    game = solitaire(XChange(), rule_with(extra_rows=lambda setup: ExtraRow("X1 X2 X3 X4 X5 X9")))
    state = play(game, game.initial_state(), SEVEN)
    assert "X" not in choices(game, state) + choices(game, play(game, state, "pass"))


def test_counters_cannot_be_changed_in_place():
    with pytest.raises(TypeError, match="item assignment"):
        Sheet(rules=[Stars()]).counters["stars"] = 1


@pytest.mark.parametrize("hook", ["lock_count", "score_count"])
def test_a_count_is_a_whole_number(hook):
    sheet = Sheet(rules=[rule_with(**{hook: lambda tally: 1.5})])
    assert message(PluginError, lambda: sheet.score + sheet.cross("R12").score) == (
        "The rule Custom must count in whole numbers, not 1.5."
    )


@pytest.mark.parametrize(
    ("count", "most"),
    [
        (lambda tally: tally.sheet.penalties, 4),
        (lambda tally: 4 - tally.sheet.penalties, 4),
        (lambda tally: 9 - tally.crosses, 9),
        (lambda tally: tally.sheet.counters["a"], 3),
        (lambda tally: 3 - tally.sheet.counters["a"], 3),
        (lambda tally: tally.seat, 1),
        (lambda tally: 2 * tally.sheet.is_crossed("B2"), 2),
        (lambda tally: len(tally.sheet.open_cells("red")), 11),
    ],
)
def test_the_score_range_allows_for_what_rules_count(count, most):
    game = Qwixx(rules=[rule_with(score_count=count, counters=lambda setup: Counter("a", 3))])
    assert game.score_range == (-20, 4 * sum(range(most + 1)))


@pytest.mark.parametrize("cell", ["R15", "R16"])
def test_the_score_range_tries_each_lock_cell(cell):
    rule = rule_with(score_count=lambda tally: int(tally.sheet.is_crossed(cell)))
    assert Qwixx(layout=LONGO, rules=[rule]).score_range == (-20, 4)


def test_rules_are_equal_by_their_fields():
    game = solitaire(DoubleCells("R3"), Kicks({"R3": "blue"}))
    assert {game} == {pickle.loads(pickle.dumps(game))}
    assert {DoubleCells("R3")} == {DoubleCells("R3")}
    assert DoubleCells("R3") != DoubleCells("R4")
    assert Stars() != Rule()
    rule = DoubleCells("R3")
    rule.more = 1
    assert repr(rule) == "DoubleCells(cells=('R3',), more=1)"


def test_the_default_hooks_change_nothing():
    rule, tally = Rule(), type("Tally", (), {"crosses": 3})
    setup = Setup(CLASSIC, 2)
    assert [*rule.offers(setup), *rule.forces(setup), *rule.updates(setup)] == []
    assert (rule.lock_count(tally), rule.score_count(tally), rule.forbids(setup)) == (3, 3, None)


@pytest.mark.parametrize(
    ("hooks", "expected"),
    [
        ({"offer": lambda t: ["R2"]}, "Custom.offer is not a hook. Did you mean offers?"),
        (
            {"score_counts": lambda t: 1},
            "Custom.score_counts is not a hook. Did you mean score_count?",
        ),
        ({"notes": 3}, "Custom has a field named notes, which hides that hook."),
        (
            {"check": lambda s: False},
            "Custom.check must raise OptionError to refuse, not return False.",
        ),
        ({"marks": lambda s: [("R2", "big")]}, "A mark is one or two characters, not 'big'."),
        ({"marks": lambda s: [("R2", "")]}, "A mark is one or two characters, not ''."),
        ({"extra_rows": lambda s: ExtraRow("S1 R13")}, f"R13 belongs in the layout. {NAMING}"),
        (
            {"extra_rows": lambda s: ExtraRow("STAR1")},
            "In the row 'STAR1', 'STAR1' is not a cell; write a color and a number, as in R7. "
            + NAMING,
        ),
        ({"counters": lambda s: ["a"]}, "Custom.counters must give Counters, not 'a'."),
        (
            {"counters": lambda s: [Counter("a", 1)] * 2},
            "The rules give the sheet a second counter named a.",
        ),
        ({"counters": lambda s: [Counter("", 1)]}, "A counter's name is text, not ''."),
        ({"counters": lambda s: [Counter(1, 1)]}, "A counter's name is text, not 1."),
        (
            {"counters": lambda s: [Counter("a", 0)]},
            "maximum must be a whole number of at least 1, not 0.",
        ),
        (
            {"counters": lambda s: [Counter("a", 1, start=2)]},
            "start must be a whole number from 0 to 1, not 2.",
        ),
        (
            {"counters": lambda s: [Counter("a", 1, points=0.5)]},
            "points must be a whole number from -1000 to 1000, not 0.5.",
        ),
        (
            {"counters": lambda s: [Counter("a", 2, labels="xy")]},
            "labels must be a list, not 'xy'.",
        ),
        ({"counters": lambda s: [Counter("a", 2, labels=["x"])]}, "a needs 2 labels, not 1."),
        (
            {"extra_rows": lambda s: [ExtraRow("S1 S1")]},
            "The rules give the sheet a second cell named S1.",
        ),
        (
            {"extra_rows": lambda s: [ExtraRow("S1"), ExtraRow("S2")]},
            "The rules give the sheet a second row named S.",
        ),
        (
            {"extra_rows": lambda s: [ExtraRow("S1", below=4)]},
            "below must be a whole number from 0 to 3, not 4.",
        ),
        (
            {"marks": lambda s: [("R1", "x")]},
            "A rule marks a cell that is not there. The sheet has no cell R1; its R cells lie "
            "between 2 and 12.",
        ),
    ],
)
def test_a_rule_that_sets_up_badly(hooks, expected):
    assert message(OptionError, solitaire, rule_with(**hooks)) == expected


@pytest.mark.parametrize(
    ("hooks", "expected"),
    [
        (
            {"forces": lambda c: ["R1"]},
            "The rule Custom gave a bad cell. The sheet has no cell R1; its R cells lie between 2 "
            "and 12.",
        ),
        (
            {"offers": lambda t: [7]},
            "The rule Custom gave a bad cell. 7 is not a cell; give a Cross, or text such as 'R7'.",
        ),
        (
            {"updates": lambda c: {"b": 1}},
            "The rule Custom set {'b': 1}, but the counters are ['a'].",
        ),
        ({"updates": lambda c: ["a"]}, "The rule Custom set ['a'], but the counters are ['a']."),
        (
            {"updates": lambda c: {"a": 2}},
            "The rule Custom is at fault: a must be a whole number from 0 to 1, not 2.",
        ),
        *(
            (
                {hook: lambda c: "no"},
                "The rule Custom must refuse with an IllegalActionError or return None, not 'no'.",
            )
            for hook in ("forbids", "explains")
        ),
    ],
)
def test_a_rule_that_misbehaves_in_play_is_named(hooks, expected):
    game = solitaire(rule_with(counters=lambda s: [Counter("a", 1)], **hooks))
    assert message(PluginError, play, game, game.initial_state(), SEVEN, "R7", "R2") == expected


def test_a_rule_is_asked_once_for_the_actions_and_the_one_that_is_played():
    asked = []
    game = solitaire(rule_with(offers=lambda turn: asked.append(turn) or ["R2"]))
    state = play(game, game.initial_state(), SEVEN)
    game.apply(state, game.actions(state)[0])
    [turn] = asked
    assert type(turn) is Turn
    for frozen, field in ((turn, "seat"), (game.actions(game.initial_state())[0], "red")):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(frozen, field, 1)


class MustCross(Rule):
    def forbids_pass(self, turn):
        if turn.is_active or turn.white_sum == 7:
            return IllegalActionError("must-cross", "You must cross if you can.")
        return None


def test_a_rule_forbids_a_pass_to_the_seats_that_it_chooses():
    game = Qwixx(rules=[MustCross()])
    state = play(game, game.initial_state(), "332516")
    assert (choices(game, state), PASS in game.actions_for(state, 1)) == ("R6 Y6 G6 B6", True)
    assert refusal(game.apply, state, PASS) == "must-cross: You must cross if you can."
    assert "You may not pass" in game.view_as_svg(game.view(state, viewer=0))
    assert "A pass" not in game.render_text(play(game, state, "R6", "pass"))
    seven = play(game, game.initial_state(), "342516")
    assert refusal(game.apply_for, seven, 1, PASS).startswith("must-cross")


def test_a_seat_with_no_legal_cross_may_always_pass():
    game = Qwixx(players=1, rules=[MustCross()])
    state = play(game, qwixx_at(game, "R11 Y11 G3 B3"), "342516")
    assert choices(game, state) == "pass"
    assert play(game, state, "pass", "pass").sheets[0].penalties == 1


def test_a_game_without_passes_keeps_the_laws_and_is_played_and_reviewed():
    check_game(Qwixx(rules=[MustCross()]), max_examples=effort(quick=1, thorough=5))
    with registered("must-cross", lambda: Qwixx(players=3, rules=[MustCross()])):
        result = bots.run_match("must-cross", [bots.QwixxBot()], games=2, seed=1, keep_records=True)
        assert bots.review(result.by_game[0].record).choices
