"""What a host needs for bots: play_bots, undo across them, can_undo and describe."""

import json
import random
import threading

import pytest

from tabletop_rules import (
    BotError,
    IllegalActionError,
    OptionError,
    Table,
    UnknownGameError,
    describe,
    load,
)
from tabletop_rules.bots import QwixxBot, QwixxExpert, RandomBot, play_bots, strongest
from tests.helpers import SHIPPED, message

BOT = RandomBot()


def refusal(call, *arguments, **keywords):
    with pytest.raises(IllegalActionError) as caught:
        call(*arguments, **keywords)
    return caught.value.code, caught.value.details.get("why")


@pytest.mark.parametrize("name", SHIPPED)
def test_a_description_is_json_and_its_options_make_the_default_game(name):
    about = describe(name)
    assert load(name, **json.loads(json.dumps(about.options))) == load(name)
    assert (about.summary.endswith("."), about.distribution) == (True, "tabletop-rules")


def test_an_unknown_game_has_no_description_and_a_name_has_a_strongest_bot():
    assert "Did you mean 'qwixx'?" in message(UnknownGameError, describe, "qwix")
    assert (strongest("qwixx-bonus-a"), strongest("qwixx-challenge")) == (QwixxExpert(), QwixxBot())


def test_bots_play_until_only_others_are_waited_for_and_repeat_after_a_restart():
    table = Table("qwixx", {"players": 3, "first_player": 1}, seed=1)
    again = Table.resume(table.record, seed=1)
    added = play_bots(table, {1: BOT, 2: BOT})
    assert ([seat for seat, _ in added], table.waiting_for) == ([1, 2], (0,))
    assert (play_bots(again, {1: BOT, 2: BOT}), play_bots(table, {1: BOT})) == (added, ())
    assert len(play_bots(Table("quixo"), {0: BOT, 1: BOT}, max_moves=3)) == 3


def test_a_bot_is_shown_a_redeal():
    table, shown = Table("qwixx-cards", seed=1), []

    def peeks(game, state, seat, rng):
        shown.append(state)
        return BOT.choose(game, state, seat, rng)

    game, real = table.game, table.state
    play_bots(table, {0: peeks}, max_moves=1)
    assert shown[0].hands[1] != real.hands[1]
    assert game.view(shown[0], viewer=0) == game.view(real, viewer=0)


@pytest.mark.parametrize("meanwhile", ["undo", "resign"])
def test_another_thread_may_change_the_table_while_a_bot_thinks(meanwhile):
    table = Table("quixo", seed=1)
    table.play(0, "a1-e1")

    def thinks(game, state, seat, rng):
        other = threading.Thread(target=getattr(table, meanwhile), args=[0], daemon=True)
        other.start()
        other.join(20)
        assert not other.is_alive(), "The table is locked."
        return BOT.choose(game, state, seat, rng)

    assert (play_bots(table, {1: thinks}), table.plays(1)) == ((), 0)


def test_bad_bots_and_seats_are_named():
    table = Table("quixo")
    table.play(0, "a1-e1")
    with pytest.raises(BotError, match="after 1 move") as caught:
        play_bots(table, {1: lambda game, state, seat, rng: "nonsense"})
    assert caught.value.moves == ((0, "a1-e1"),)
    assert "from 0 to 1" in message(OptionError, play_bots, table, {2: BOT})
    assert "a dict from seats" in message(OptionError, play_bots, table, [BOT])
    assert "needs a seat" in message(OptionError, lambda: table.undo(across=[1]))


def test_an_undo_across_bots_takes_back_their_plays_and_the_rolls():
    table = Table("qwixx", seed=1)
    table.play(0, "pass")
    play_bots(table, {1: BOT})
    before = table.record
    table.play(0, "pass")
    play_bots(table, {1: BOT})
    assert refusal(table.undo, 0) == ("nothing-to-undo", None)
    assert (str(table.undo(0, across=[1], trusted=True)[1]), table.record) == ("pass", before)


def test_it_keeps_a_persons_simultaneous_answer_but_does_not_pass_their_later_play():
    table = Table("qwixx", {"players": 3, "first_player": 2}, seed=1)
    for seat in (0, 1, 2):
        table.play(seat, "pass")
    table.undo(0, across=[1])
    assert table.waiting_for == (0, 1)
    for seat in (0, 1, 2):
        table.play(seat, "pass")
    assert refusal(table.undo, 0, across=[1]) == ("nothing-to-undo", None)


def test_it_is_refused_if_a_bots_play_showed_a_card():
    table = Table("qwixx-cards", {"first_player": 1}, seed=1)
    play_bots(table, {1: BOT})
    table.play(0, "pass")
    assert table.view(0)["can_undo"]
    play_bots(table, {1: BOT}, max_moves=1)
    assert table.record.moves[-1][1].startswith("play")
    assert refusal(table.undo, 0, across=[1]) == ("nothing-to-undo", "secret")


@pytest.mark.parametrize("name", ["qwixx", "quixo", "qwixx-cards"])
def test_can_undo_tells_whether_undo_would_work(name):
    table, rng, answers = Table(name, seed=1), random.Random(1), set()
    for _ in range(7):
        seat = rng.choice(table.waiting_for)
        table.play(seat, rng.choice(table.actions(seat)))
        for seat in (0, 1):
            other, said = Table.resume(table.record, seed=1), table.view(seat)["can_undo"]
            answers.add(said)
            if said:
                other.undo(seat)
            else:
                assert refusal(other.undo, seat)[0] == "nothing-to-undo"
    table.resign(0)
    assert answers == {True, False}
    assert [table.view(viewer)["can_undo"] for viewer in (0, 1, None)] == [False] * 3
