import pytest

from tabletop_rules import CHANCE, IllegalActionError, OptionError, load
from tabletop_rules.qwixx import Cross, Sheet
from tabletop_rules_variants import MagicMike
from tests.helpers import GREEN_5, RED_5, choices, crossed, message, play, qwixx_at, refusal
from tests.variants.playing import careful_game, marked

NAMES = ["double-dutch", "tina-turner", "magic-mike", "chris-cross", "miss-take"]


def game_of(name, **options):
    return load("qwixx-characters", characters=[name, None], **options)


DUTCH, TINA, MIKE, CHRIS, MISS = map(game_of, NAMES)
SIX = "3 3 1 1 1 1"
GREEN_CLOSED = f"{GREEN_5} G2"
SMALL = {"rows": ["R2 R3 R4 R5 R6", "B6 B5 B4 B3 B2"], "sides": 3, "crosses_to_lock": 2}


def test_they_are_dealt_round_the_table():
    dealt = load("qwixx-characters", players=8, characters=[*NAMES, *NAMES[:3]])
    assert load("qwixx-characters", players=8) == dealt


@pytest.mark.parametrize("characters", ["miss-take", ["miss-take"], ["nobody", None], [[], None]])
def test_bad_characters(characters):
    assert "characters" in message(OptionError, load, "qwixx-characters", characters=characters)


@pytest.mark.parametrize("name", NAMES)
def test_no_power_works_on_anothers_turn(name):
    game, plain = game_of(name), load("qwixx")
    state, expected = qwixx_at(game, "R5 R7", active=1), qwixx_at(plain, "R5 R7", active=1)
    for text in (SIX, "pass", "pass", "pass"):
        state, expected = play(game, state, text), play(plain, expected, text)
        assert game.waiting_for(state) == plain.waiting_for(expected)
        assert list(game.actions(state)[:9]) == list(plain.actions(expected)[:9])


def test_dutch_rolls_again_once_for_everyone():
    asked = play(DUTCH, DUTCH.initial_state(), SIX)
    assert (DUTCH.waiting_for(asked), len(DUTCH.actions(asked))) == ((0,), 64)
    assert choices(DUTCH, play(DUTCH, asked, "keep")) == "R6 Y6 G6 B6 pass"
    state = play(DUTCH, asked, "reroll white1 red")
    assert (DUTCH.to_act(state), len(DUTCH.actions(state))) == (CHANCE, 36)
    assert refusal(play, DUTCH, state, "3 4 1 1 1 1").startswith("bad-roll")
    assert choices(DUTCH, play(DUTCH, state, "5 3 2 1 1 1", "pass")) == "R8 Y8 G8 B8 pass"


@pytest.mark.parametrize("game", [DUTCH, TINA])
def test_a_closed_rows_die_is_not_offered(game):
    state = play(game, qwixx_at(game, "", GREEN_CLOSED, closed=[2]), "3 3 3 3 3")
    assert "blue" in choices(game, state)
    assert "green" not in choices(game, state)


def test_tina_turns_one_die_for_everyone():
    asked = play(TINA, TINA.initial_state(), "3 3 4 1 1 1")
    assert choices(TINA, asked) == "keep turn white1 turn white2 turn red"
    assert choices(TINA, play(TINA, asked, "turn white2", "pass")) == "R7 Y7 G7 B7 pass"
    assert play(TINA, asked, "turn red").dice.faces["red"] == 3
    assert play(TINA, asked, "keep").dice == asked.dice
    with pytest.raises(IllegalActionError):
        play(TINA, asked, "turn white2", "turn white1")


def test_tina_is_not_asked_without_a_three_or_a_four():
    assert TINA.waiting_for(play(TINA, TINA.initial_state(), "1 2 5 6 1 1")) == (0, 1)


def test_mike_fills_a_gap_of_one_in_either_phase():
    state = qwixx_at(MIKE, "R5 R7")
    assert crossed(play(MIKE, state, SIX, "R6").sheets[0]) == "R5 R6 R7"
    assert crossed(play(MIKE, state, "1 1 5 1 1 1", "pass", "pass", "R6").sheets[0]) == "R5 R6 R7"
    assert "R6" not in choices(MIKE, play(MIKE, state, "1 1 1 1 1 1"))
    assert refusal(play, MIKE, qwixx_at(MIKE, "R5 R8"), SIX, "R6").startswith("already-passed")


def test_mikes_crosses_count_toward_a_lock_and_need_an_open_row():
    sheet = marked(Sheet(rules=[MagicMike()]), "R2 R3 R5 R7")
    assert marked(sheet, "R6 R12").is_locked("red")
    assert refusal(sheet.close_row("red").cross, "R6").startswith("row-")


def test_chris_has_a_second_color_phase():
    state = play(CHRIS, CHRIS.initial_state(), "1 2 3 3 3 3", "pass", "pass")
    sheets = [
        play(CHRIS, state, *two.split()).sheets[0] for two in ("R4 Y4", "pass R4", "pass pass")
    ]
    assert [(crossed(s), s.penalties) for s in sheets] == [("R4 Y4", 0), ("R4", 0), ("", 1)]
    assert CHRIS.to_act(play(CHRIS, state, "R4", "R5")) is CHANCE


@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
def test_chris_after_his_lock_that_ends_the_game(ending):
    game = game_of("chris-cross", ending=ending)
    state = qwixx_at(game, RED_5, GREEN_CLOSED, closed=[2])
    state = play(game, state, "6 1 6 1 1", "pass", "pass", "R12")
    assert state.sheets[1].closed_rows == (0, 2)
    if ending == "finish-turn":
        assert choices(game, state) == "Y2 Y7 B7 pass"
        state = play(game, state, "Y2")
    assert game.outcome(state).reason == "rows-locked"


@pytest.mark.parametrize("name", ["chris-cross", "miss-take"])
@pytest.mark.parametrize("ending", ["finish-turn", "immediate"])
def test_after_a_white_lock_that_ends_the_game_even_with_only_a_pass(name, ending):
    game = game_of(name, ending=ending)
    state = qwixx_at(game, "Y11 B3", f"{RED_5} {GREEN_CLOSED}", closed=[2])
    state = play(game, state, "6 6 1 1 1", "pass", "R12")
    if ending == "finish-turn":
        state = play(game, state, "pass")
        assert choices(game, state) == "pass"
        state = play(game, state, "pass")
    assert game.outcome(state).reason == "rows-locked"
    assert state.sheets[0].penalties == (ending == "finish-turn")


def test_miss_take_may_cross_in_place_of_a_penalty():
    rolled = play(MISS, qwixx_at(MISS, RED_5), "6 6 6 1 1 1")
    asked = play(MISS, rolled, "pass", "pass", "pass")
    assert [play(MISS, asked, a).sheets[0].penalties for a in ("R7", "B3", "pass")] == [0, 0, 1]
    for cell in ("R12", "R6"):
        with pytest.raises(IllegalActionError):
            play(MISS, asked, cell)
    assert MISS.to_act(play(MISS, rolled, "B12", "pass", "pass")) is CHANCE


@pytest.mark.parametrize(
    "sheet",
    [
        "qwixx-mixx-colors",
        "qwixx-mixx-numbers",
        "qwixx-longo",
        "qwixx-big-points",
        "qwixx-double-a",
        "qwixx-double-b",
        ["qwixx", {"layout": SMALL}],
    ],
    ids=lambda sheet: sheet if isinstance(sheet, str) else "small",
)
def test_every_character_on_any_sheet(sheet):
    game = load("qwixx-combined", players=5, variants=[sheet, "qwixx-characters"])
    for state, seat, action in careful_game(game, 0):
        assert game.load_state(game.dump_state(state)) == state
        if not isinstance(action, Cross):
            continue
        own = state.sheets[seat]
        if own.question:
            assert (NAMES[seat], state.active) == ("miss-take", seat)
            assert action in own.open_cells()
            assert not own.layout.is_lock(action)
        elif action not in own.open_cells() and not own.is_crossed(action):
            assert (NAMES[seat], state.active) == ("magic-mike", seat)
            row = own.cells(own.row_of(action))
            assert all(own.is_crossed(row[row.index(action) + side]) for side in (-1, 1))


def test_big_points_extra_rows_are_out_of_their_powers():
    variants = [
        "qwixx-big-points",
        ["qwixx-characters", {"characters": ["miss-take", "magic-mike"]}],
    ]
    game = load("qwixx-combined", variants=variants)
    state = qwixx_at(game, "R5", "R5 R6 R7 RY5 RY7")
    asked = play(game, state, SIX, "pass", "pass", "pass")
    assert "R7" in choices(game, asked)
    assert "RY" not in choices(game, asked)
    assert "RY6" not in choices(game, play(game, asked, "pass", SIX))


def test_each_sheet_names_its_character():
    game = load("qwixx-characters", players=5)
    text = game.render_text(game.initial_state())
    assert [text.count(name.replace("-", " ").title()) for name in NAMES] == [1] * 5


@pytest.mark.parametrize(("wide", "gaps"), [(False, "R3"), (True, "R3 R6 R7")])
def test_the_wider_mike_may_fill_any_gap_between_crosses(wide, gaps):
    game = load("qwixx-characters", players=1, characters=["magic-mike"], wide_mike=wide)
    sheet = qwixx_at(game, "R2 R4 R5 R8 Y4").sheets[0]
    open_cells = set(map(str, sheet.open_cells()))
    assert [text for text in sheet.view()["actions"] if text not in open_cells] == gaps.split()
