"""Rules that skip a phase, lose cells, reach other seats, move pawns and choose the winners."""

import json

import pytest

from tabletop_rules import CHANCE, InvalidStateError, OptionError, PluginError
from tabletop_rules.bots import QwixxBot, run_match
from tabletop_rules.qwixx import (
    AddToCounter,
    Ask,
    Counter,
    CrossNext,
    EndGame,
    ExtraRow,
    Force,
    ForSeats,
    NameWinners,
    Question,
    Qwixx,
    Sheet,
    SkipColorPhase,
    StrikeOut,
    TakePenalty,
    ToSeat,
    TurnRule,
)
from tabletop_rules.testing import check_game
from tabletop_rules_variants import WideMagicMike
from tests.effort import effort
from tests.helpers import RED_5, after, choices, crossed, message, play, qwixx_at, refusal
from tests.qwixx.rules.table_rules import CostlyLocks, OnBoard

SEVEN = "3 4 1 1 1 1"


def rule(**hooks):
    methods = {name: lambda self, told, f=f: f(told) for name, f in hooks.items()}
    return type("Mine", (TurnRule,), methods)()


def on_seven(*effects):
    return rule(after_cross=lambda crossing: effects if str(crossing.cell) == "R7" else ())


def stored_again(game, state):
    return game.load_state(json.loads(json.dumps(game.dump_state(state))))


class Sevens(TurnRule):
    """Every new effect, set off by ordinary play."""

    def counters(self, setup):
        yield Counter("fives", 3, shown=False, breaks_ties=True)

    def questions(self, setup):
        yield Question("gift", "Which?", ["strike", "skip", "win"])

    def extra_rows(self, setup):
        yield ExtraRow("S1 S2", after="G9 G9")

    def after_roll(self, turn):
        if turn.is_active and turn.dice.white_sum == 4:
            yield from (SkipColorPhase(), CrossNext("S", own=True), Ask("gift"))

    def after_cross(self, crossing):
        if crossing.cell.number == 7:
            yield from (ToSeat((crossing.seat + 1) % crossing.players, Ask("gift")), Ask("gift"))
        if crossing.cell.number == 5:
            yield AddToCounter("fives")

    def after_answer(self, decision):
        if decision.answer == "strike":
            yield from map(StrikeOut, decision.sheet.open_cells("blue")[-2:])
        yield SkipColorPhase() if decision.answer == "skip" else NameWinners([decision.seat])


@pytest.mark.parametrize(
    "ending", effort(quick=["immediate"], thorough=["immediate", "finish-turn"])
)
@pytest.mark.parametrize("rules", [[OnBoard(), CostlyLocks()], [Sevens()]], ids=["board", "sevens"])
def test_they_keep_the_laws_and_a_bot_plays_them(rules, ending):
    game = Qwixx(players=3, rules=rules, ending=ending)
    check_game(
        game, max_examples=effort(quick=2, thorough=8), max_moves=effort(quick=50, thorough=400)
    )
    assert run_match(game, [QwixxBot()] * 3, games=1, seed=1).games == 1


def test_a_skipped_color_phase_still_costs_a_penalty():
    game = Qwixx(rules=[rule(after_roll=lambda turn: SkipColorPhase())])
    state = after(game, SEVEN, "pass", "pass")
    assert (game.to_act(state), state.sheets[0].penalties) == (CHANCE, 1)


@pytest.mark.parametrize(("own", "penalties"), [(False, 1), (True, 0)])
def test_a_forced_cross_may_count_as_the_players_own(own, penalties):
    game = Qwixx(rules=[rule(after_color=lambda turn: Force("B12", own=own))])
    sheet = after(game, SEVEN, "pass", "pass", "pass").sheets[0]
    assert (crossed(sheet), sheet.penalties) == ("B12", penalties)


def test_a_struck_cell_is_lost_for_good():
    game = Qwixx(players=1, rules=[on_seven(StrikeOut("Y3"), Force("Y3")), WideMagicMike()])
    start = after(game, SEVEN)
    assert game.events(start, 0, game.actions(start)[0])[-1].text() == "Seat 0 loses yellow 3."
    assert (
        "strikes out Y3" in {str(a.action): a.reason for a in QwixxBot().rank(game, start, 0)}["R7"]
    )
    state = play(game, start, "R7", "pass")
    sheet = state.sheets[0].cross("Y2").cross("Y4")
    assert refusal(sheet.cross, "Y3") == "struck-out: Yellow 3 is struck out for good."
    assert state.sheets[0].view()["rows"][1]["cells"][1]["status"] == "lost"
    assert game.observe(state, 0)[11:14] == [0, 0.5, 0]
    assert stored_again(game, state) == state
    assert Sheet.load(sheet.dump(), like=sheet) == sheet


def test_the_bot_minds_what_a_cross_would_strike_out():
    def best(*rules):
        game = Qwixx(players=1, rules=[rule(), *rules])
        state = play(game, qwixx_at(game, "R2 R3 R4 R5 R6"), "3 4 6 6 6 6")
        return str(QwixxBot().rank(game, state, 0)[0].action)

    assert best() == "R7"
    assert best(on_seven(*(StrikeOut(f"Y{number}") for number in range(3, 12)))) != "R7"


def test_a_hidden_counter_is_stored_and_encoded_but_not_shown():
    counter = Counter("secret", 4, shown=False, points=2)
    game = Qwixx(rules=[rule(counters=lambda _: counter), on_seven(AddToCounter("secret"))])
    start = after(game, SEVEN)
    state = play(game, start, "R7")
    assert [event.kind for event in game.events(start, 0, game.actions(start)[0])] == ["crossed"]
    assert (game.view(state)["sheets"][0]["tracks"], game.observe(state, 0)[44]) == ([], 0.25)
    assert (stored_again(game, state), state.sheets[0].score) == (state, 3)


def test_other_sheets_are_read_only_outside_the_white_phase():
    seen = {}
    game = Qwixx(rules=[rule(after_pass=lambda turn: seen.update({turn.phase: turn.sheets}))])
    after(game, SEVEN, "pass", "R7", "pass")
    assert (seen["white"], [*map(crossed, seen["color"])]) == (None, ["", "R7"])


def test_a_lock_costs_every_rival_a_penalty_once_all_have_answered():
    game = Qwixx(players=3, rules=[CostlyLocks()])
    state = play(
        game, qwixx_at(game, RED_5, RED_5, penalties=[0, 0, 3]), "6 6 1 1 1 1", "R12", "R12"
    )
    assert [sheet.penalties for sheet in state.sheets] == [0, 0, 3]
    state = play(game, stored_again(game, state), "pass")
    assert [sheet.penalties for sheet in state.sheets] == [1, 1, 4]
    assert game.outcome(play(game, stored_again(game, state), "pass")).reason == "penalties"


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        (ToSeat(2, TakePenalty()), "from 0 to 1, not 2"),
        (ToSeat(1, AddToCounter("mine")), "The counter must be"),
        (ToSeat(1, ToSeat(0, TakePenalty())), "ToSeat cannot give"),
        (NameWinners([7]), "from 0 to 1, not 7"),
        (Force("R2", own=1), "own must be true or false"),
    ],
)
def test_a_bad_effect_is_the_rules_fault(effect, problem):
    mine = ForSeats([0], rule(counters=lambda _: Counter("mine", 1)))
    game = Qwixx(rules=[mine, on_seven(effect)])
    assert problem in message(PluginError, after, game, SEVEN, "R7")


def test_effects_that_go_from_seat_to_seat_for_ever_are_stopped():
    game = Qwixx(
        rules=[
            rule(
                questions=lambda _: Question("q", "?", ["go"]),
                after_roll=lambda turn: Ask("q"),
                after_answer=lambda decision: ToSeat(1 - decision.seat, Ask("q")),
            )
        ]
    )
    assert "never end" in message(PluginError, after, game, SEVEN)


def test_on_board():
    game = Qwixx(rules=[OnBoard()])
    state = after(game, SEVEN, "pass", "pass", "pass", "move 2")
    assert (crossed(state.sheets[0]), state.sheets[0].score) == ("B11", 1 + 2)
    state = play(game, state, "1 1 6 6 6 6", "pass", "pass", "G7")
    assert choices(game, state) == "move 1 move 2 move 4 move 5 pass"
    state = play(game, state, "move 2")
    [track] = game.view(state)["tracks"]
    assert (track["pawns"], game.view(state)["sheets"][0]["tracks"]) == ([2, 3], [])
    assert "pawn: R3=1 B11=2<A> Y4=3<B> G10=4" in game.render_text(state)
    assert game.render_svg(state).count("token seat-1") == 2
    assert game.score_range == (-20, 312 + 16)


def test_on_board_gives_each_other_player_one_more_turn():
    game = Qwixx(rules=[OnBoard()])
    state = qwixx_at(game, counters={"pawn": 11})
    state = play(
        game, state, SEVEN, "pass", "pass", "pass", "move 1", SEVEN, "pass", "pass", "pass"
    )
    assert game.outcome(state) is None
    assert game.outcome(play(game, state, "pass")).reason == "pawn-home"


@pytest.mark.parametrize(
    ("effects", "winners"),
    [
        ((), (0, 1)),
        ((AddToCounter("edge"),), (1,)),
        ((NameWinners([2]),), (2,)),
        ((NameWinners([]),), ()),
    ],
)
def test_a_rule_breaks_a_tie_or_names_the_winners(effects, winners):
    edge = rule(counters=lambda _: Counter("edge", 1, breaks_ties=True))
    game = Qwixx(players=3, rules=[edge, on_seven(*effects, EndGame("seven"))])
    state = stored_again(game, after(game, SEVEN, "Y7", "R7", "pass"))
    assert game.outcome(stored_again(game, play(game, state, "pass"))).winners == winners


def test_the_bot_ends_a_game_only_if_the_rules_let_it_win():
    def best(winner):
        game = Qwixx(rules=[ForSeats([0], on_seven(NameWinners([winner]), EndGame("seven")))])
        state = play(game, qwixx_at(game, "R2 R3 R4 R5 R6"), SEVEN)
        return str(QwixxBot().rank(game, state, 0)[0].action)

    assert (best(0), best(1) == "R7") == ("R7", False)


@pytest.mark.parametrize("after_cells", ["R3", "R3 Y4", "R3 R12", "R3 R13"])
def test_cells_inside_a_row_must_follow_its_cells(after_cells):
    inside = rule(extra_rows=lambda _: ExtraRow("S1 S2", after=after_cells))
    assert "one cell to follow for each" in message(OptionError, Qwixx, rules=[inside])


@pytest.mark.parametrize(
    ("keywords", "problem"),
    [
        ({"pawn": True}, "needs labels"),
        ({"scores": [1]}, "needs 2 scores"),
        ({"scores": [1, 2], "shared": True}, "cannot give a seat points"),
        ({"breaks_ties": True, "shared": True}, "no seat's pawn or tie-break"),
        ({"shown": 0}, "shown must be true or false"),
    ],
)
def test_a_bad_counter(keywords, problem):
    assert problem in message(OptionError, Counter, "n", 2, **keywords)


def test_a_cell_is_not_stored_as_both_crossed_and_struck():
    like = Sheet(rules=[rule()])
    stored = like.cross("R2").dump() | {"struck": ["R2"]}
    assert "both crossed and struck" in message(InvalidStateError, Sheet.load, stored, like=like)
