import collections
import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop_rules import (
    CHANCE,
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    PluginError,
    Record,
    RecordError,
    Table,
)
from tabletop_rules.quixo import Move, Quixo
from tabletop_rules.qwixx import PASS, Qwixx, Rule
from tests.helpers import GAMES, Race, message, refusal, registered
from tests.hosting.tables import ROLL, step, work_of


def test_a_seed_gives_the_same_rolls_for_good():
    table = Table("qwixx", seed=7)
    assert (table.seed, table.record.moves) == (7, ((CHANCE, "W1 W4 R2 Y2 G1 B4"),))
    added = [table.play(seat, "pass") for seat in (1, 0, 0)]
    assert added[:2] == [((1, PASS),), ((0, PASS),)]
    assert [(actor, str(action)) for actor, action in added[2]] == [
        (0, "pass"),
        (CHANCE, "W1 W2 R4 Y5 G2 B1"),
    ]


def test_rolls_do_not_depend_on_the_choices():
    def rolls(choices):
        table, rng = Table("qwixx", {"players": choices}, seed=3), random.Random(choices)
        while table.plays(CHANCE) < 4:
            step(table, rng)
        return [text for actor, text in table.record.moves if actor is CHANCE]

    assert rolls(2) == rolls(3)


def test_the_dice_are_fair_and_unseeded_tables_differ():
    faces = collections.Counter(
        die for seed in range(1800) for die in str(Table("qwixx", seed=seed).state.dice).split()[1:]
    )
    assert len(faces) == 30
    assert all(240 < count < 360 for count in faces.values())
    assert Table("quixo").seed != Table("quixo").seed


def test_manual_dice():
    table = Table("qwixx", manual_dice=True)
    assert (table.waiting_for, len(table.actions(CHANCE)), table.actions(0)) == (
        (CHANCE,),
        6**6,
        (),
    )
    table.play(CHANCE, ROLL)
    assert (table.waiting_for, str(table.undo()[1]), table.waiting_for) == ((0, 1), ROLL, (CHANCE,))


@pytest.mark.parametrize(
    ("name", "seat", "action", "code"),
    [
        ("qwixx", CHANCE, ROLL, "not-your-turn"),
        ("qwixx", 2, "pass", "not-your-turn"),
        ("qwixx", "0", "pass", "not-your-turn"),
        ("qwixx", 0, None, "not-an-action"),
        ("quixo", 1, "a1-e1", "not-your-turn"),
        ("quixo", 1, 7, "not-an-action"),
        ("quixo", False, "a1-e1", "not-your-turn"),
        ("quixo", 0, "c3-c5", "inner-cube"),
    ],
)
def test_a_refused_play_changes_nothing(name, seat, action, code):
    table = Table(name, seed=1)
    before = (table.state, table.record, table.plays(0))
    assert refusal(table.play, seat, action).startswith(code)
    assert message(NotationError, table.play, 0, "what?").startswith("'what?' is not")
    assert (table.state, table.record, table.plays(0)) == before


def test_a_double_click_is_stale():
    table = Table("qwixx", {"players": 1}, seed=1)
    seen = table.ticket(0)
    table.play(0, "pass", ticket=seen)
    assert refusal(lambda: table.play(0, "pass", ticket=seen)).startswith("stale: ")
    assert (table.plays(0), table.state.sheets[0].penalties) == (1, 0)
    assert "ticket must be" in message(OptionError, table.play, 0, "pass", ticket=1)
    assert "seat must be" in message(OptionError, table.plays, 1)


def test_undo_takes_back_a_play_and_the_rolls_after_it():
    table = Table("qwixx", {"players": 1}, seed=1)
    assert refusal(table.undo).startswith("nothing-to-undo")
    table.play(0, "pass")
    before = (table.state, table.record)
    added = table.play(0, "pass")
    assert (table.undo(), table.plays(0), table.plays(CHANCE)) == ((0, PASS), 1, 1)
    assert (table.state, table.record) == before
    assert table.play(0, "pass") == added


@pytest.mark.parametrize("name", GAMES)
def test_a_table_saved_at_any_moment_resumes_exactly(name):
    table, rng = Table(name, seed=5, meta={"names": ["Zoë"]}), random.Random(1)
    while table.outcome is None:
        seat = rng.choice(table.waiting_for)
        action = rng.choice(table.actions(seat))
        if len(table.record.moves) > 12 and rng.randrange(12):
            table.play(seat, action)
            continue
        resumed = Table.resume(Record.from_json(table.record.to_json()), seed=table.seed)
        assert (resumed.state, resumed.plays(seat)) == (table.state, table.plays(seat))
        assert resumed.play(seat, action) == table.play(seat, action)
        assert resumed.record == table.record
    finished = Table.resume(table.record)
    assert (finished.outcome, finished.waiting_for) == (table.outcome, ())
    assert refusal(finished.play, 0, "pass").startswith("game-over")
    assert (finished.undo(), finished.record.outcome) == (table.undo(), None)


def test_a_starting_state_is_saved_with_the_game():
    stored = {"board": ["XX.", "...", "OO."], "turn": 0}
    for start in (stored, Quixo(size=3).load_state(stored)):
        table = Table("Quixo", {"size": 3}, start=start)
        table.play(0, Move("c2", "c3"))
        assert (table.record.game, table.record.start) == ("quixo", stored)
        assert Table.resume(table.record).outcome.winners == (0,)
    assert "not a state" in message(InvalidStateError, Table, "quixo", start=start)


def test_what_the_caller_changes_later_does_not_reach_the_table():
    options, meta = {"players": 2}, {"names": ["A", "B"]}
    table = Table("qwixx", options, meta=meta)
    options["players"] = 3
    meta["names"].clear()
    table.record.meta["names"].clear()
    assert (table.record.options, table.record.meta) == ({"players": 2}, {"names": ["A", "B"]})


@pytest.mark.parametrize("games", [2, pytest.param(10, marks=pytest.mark.slow)])
def test_plays_from_several_threads_lose_nothing(games):
    table = Table("qwixx-challenge", {"players": 5, "games": games}, seed=1)

    def client(number):
        seat, added = number % 5, 0
        while table.outcome is None:
            try:
                added += len(table.play(seat, "pass", ticket=table.ticket(seat)))
            except IllegalActionError as error:
                assert error.code in ("stale", "not-your-turn", "game-over")  # noqa: PT017
        return added

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(10) as pool:
            added = sum(pool.map(client, range(10)))
    finally:
        sys.setswitchinterval(interval)
    assert added + 1 == len(table.record.moves) == games * 16 * 7
    assert list(table.record.states())[-1] == table.state


def test_the_work_of_a_play_does_not_grow_with_the_game():
    table = Table("quixo", start={"board": ["XX.OO", *["....."] * 4], "turn": 0})

    def play_a_round():
        table.play(0, "b5-a5"), table.play(1, "d5-e5"), table.undo(), table.play(1, "d5-e5")

    def work_after(rounds):
        for _ in range(rounds):
            play_a_round()
        # The least of a few, because a growing list is moved now and then.
        return map(min, zip(*(work_of(play_a_round) for _ in range(5)), strict=True))

    early_lines, early_bytes = work_after(5)
    late_lines, late_bytes = work_after(2000)
    assert late_lines == early_lines
    assert late_bytes < early_bytes + 1000


def test_the_docs_of_play_name_the_errors_that_it_raises():
    class Faulty(Rule):
        def offers(self, *arguments):
            return [5]

    def play_under_a_faulty_rule():
        table = Table(Qwixx(rules=[Faulty()]), manual_dice=True)
        table.play(CHANCE, ROLL)
        table.play(0, "R2")

    table = Table("qwixx", seed=1)
    for error, call in [
        (NotationError, lambda: table.play(0, "what?")),
        (IllegalActionError, lambda: table.play(5, "pass")),
        (OptionError, lambda: table.play(0, "pass", ticket=1)),
        (PluginError, play_under_a_faulty_rule),
    ]:
        message(error, call)
        assert f"{error.__name__}:" in Table.play.__doc__


def test_a_game_with_only_the_six_members():
    with registered("race", Race):
        table = Table("race", {"goal": 4}, seed=1)
        assert (
            message(NotationError, table.play, 0, "3")
            == "'3' is not a legal action here; try 1 or 2."
        )
        assert refusal(table.play, 1, "1").startswith("not-your-turn")
        while table.waiting_for:
            table.play(table.waiting_for[0], " 1 ")
        assert Table.resume(Record.from_json(table.record.to_json())).state == table.state
        assert (str(table), table._repr_svg_()) == (str(table.state), None)
        with pytest.raises(RecordError, match="cannot store states"):
            _ = Table("race", start=(3, 0, False)).record


def test_a_table_of_a_game_object_has_no_record():
    table = Table(Quixo(size=3))
    table.play(0, "a1-c1")
    with pytest.raises(RecordError, match="register"):
        _ = table.record
    assert repr(table) == "<Table of Quixo(size=3) after 1 move>"


def test_a_table_draws_itself_with_the_names_in_meta():
    table = Table("quixo", meta={"names": ["Zoë", "<b>"]})
    assert "Zoë (X) to move." in str(table)
    assert ">&lt;b&gt;<" in table._repr_svg_()
    assert "Seat 0 (X)" in str(Table("quixo", meta={"names": "other data"}))


@pytest.mark.parametrize(
    ("error", "arguments", "keywords", "text"),
    [
        (OptionError, [None], {}, "is not a game"),
        (OptionError, ["qwixx", [1]], {}, "options must be a dict"),
        (OptionError, ["qwixx", {1: 2}], {}, "options must be a dict"),
        (OptionError, [Quixo(), {"size": 3}], {}, "already has its own"),
        (OptionError, ["qwixx"], {"seed": "7"}, "seed must be"),
        (OptionError, ["qwixx"], {"manual_dice": 1}, "manual_dice must be"),
        (RecordError, ["qwixx"], {"meta": {"when": {1}}}, "not JSON data"),
        (RecordError, ["qwixx"], {"meta": {1: "a"}}, "JSON keys are text"),
    ],
)
def test_bad_arguments(error, arguments, keywords, text):
    assert text in message(error, Table, *arguments, **keywords)


def test_a_seat_of_the_wrong_type_is_not_just_without_actions():
    assert "seat must be" in message(OptionError, Table("qwixx").actions, "0")


@pytest.mark.parametrize("duplicate", [copy.copy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_of_a_table_goes_its_own_way(duplicate):
    table = Table("qwixx", {"players": 1})
    table.play(0, "pass")
    twin = duplicate(table)
    added = twin.play(0, "pass")
    assert (table.plays(0), table.play(0, "pass"), table.record) == (1, added, twin.record)


def test_resume_takes_a_record():
    assert "is not a Record" in message(RecordError, Table.resume, "game.json")
