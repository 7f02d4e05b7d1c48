"""What a table gives its clients: tickets, cursors, pictures, undo for a seat, and endings."""

import base64
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import attrs
import jsonschema
import pytest

from tabletop_rules import (
    CHANCE,
    IllegalActionError,
    OptionError,
    Outcome,
    Record,
    RecordError,
    Table,
    UnsupportedError,
)
from tabletop_rules.quixo import Quixo
from tests.concealed import Showdown
from tests.helpers import ROOT, SCHEMAS, Race, message, refusal, registered, wrapper_of
from tests.hosting.tables import ROLL, step, work_of

DRAW = Outcome(winners=[], reason="agreed")
RESIGNED = ROOT / "tests" / "fixtures" / "format-2" / "resigned.json"
SCHEMA = json.loads((SCHEMAS / "record.schema.json").read_text())


def rolled(players=3):
    table = Table("qwixx", {"players": players}, manual_dice=True)
    table.play(CHANCE, ROLL)
    return table


def restarted(table, **keywords):
    return Table.resume(Record.from_json(table.record.to_json()), seed=table.seed, **keywords)


def is_stale(table, seat, ticket):
    """Try a ticket with a text that is no action, so that nothing is played."""
    with pytest.raises(ValueError, match=r".") as caught:
        table.play(seat, "what?", ticket=ticket)
    return getattr(caught.value, "code", None) == "stale"


def clickable(svg):
    return {e.get("data-action") for e in ElementTree.fromstring(svg).iter()} - {None}


def test_a_ticket_is_stale_after_an_undo_and_another_move():
    table = Table("quixo")
    table.play(0, "a1-e1")
    ticket = table.ticket(1)
    table.undo()
    assert is_stale(table, 1, ticket)
    table.play(0, "a5-e5")
    assert is_stale(table, 1, ticket)
    table.undo()
    table.play(0, "A1 E1")
    table.play(1, "a5-e5", ticket=ticket)
    assert is_stale(table, 1, ticket)


def test_a_ticket_outlasts_other_answers_but_not_its_own_play():
    table = rolled()
    tickets = [table.ticket(seat) for seat in range(3)]
    table.play(2, "R7", ticket=tickets[2])
    table.undo(2)
    table.play(2, "G7", ticket=tickets[2])
    table = restarted(table, manual_dice=True)
    table.play(1, "pass", ticket=tickets[1])
    table.play(0, "pass", ticket=tickets[0])
    assert table.waiting_for == (0,)
    assert all(is_stale(table, seat, tickets[seat]) for seat in range(3))


def test_the_same_answers_in_another_order_restore_the_decision():
    table = rolled()
    for seat, action in [(1, "R7"), (2, "pass"), (0, "pass")]:
        table.play(seat, action)
    ticket = table.ticket(0)
    for action, stale in [("G7", True), ("R7", False)]:
        table.undo(1)
        table.play(1, action)
        assert is_stale(table, 0, ticket) == stale


def test_a_ticket_fits_no_other_decision():
    other_roll = Table("qwixx", {"players": 3}, manual_dice=True)
    before_the_roll = other_roll.ticket(0)
    assert refusal(lambda: other_roll.play(0, "pass", ticket=before_the_roll)).startswith(
        "not-your-turn"
    )
    other_roll.play(CHANCE, "W3 W4 R2 Y5 G1 B5", ticket=other_roll.ticket(CHANCE))
    tables = [rolled(), rolled(2), other_roll, Table("quixo"), Table("quixo", {"size": 4})]
    tables += [Table(Race(), start=(place, 0, False)) for place in (1, 2)]
    tickets = [table.ticket(seat) for table in tables for seat in (0, 1)] + [before_the_roll]
    assert len(set(tickets)) == len(tickets)
    assert is_stale(rolled(), 7, tickets[0])


def test_tickets_and_cursors_are_the_same_in_another_process():
    table = Table("qwixx", {"players": 2}, seed=7)
    code = "import tabletop_rules as t; v = t.Table('qwixx', {'players': 2}, seed=7).view(1)\n"
    code += "print(v['ticket'], v['cursor'])"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == [table.ticket(1), table.view(1)["cursor"]]


@pytest.mark.parametrize("name", ["qwixx", "quixo", "qwixx-bonus-a"])
def test_a_client_that_follows_its_cursor_misses_nothing(name):
    table, rng = Table(name, seed=2), random.Random(2)
    heard, cursor = list(table.events(0)), table.view(0)["cursor"]
    for _ in range(25):
        if table.outcome is None:
            step(table, rng)
        heard += table.events(0, since=cursor)
        cursor = table.view(0)["cursor"]
    for twin in (table, restarted(table), pickle.loads(pickle.dumps(table))):
        assert (list(twin.events(0)), twin.events(0, cursor)) == (heard, ())
        assert twin.view(0) == json.loads(json.dumps(table.view(0)))


def test_a_cursor_is_stale_once_something_before_it_is_undone():
    table = rolled()
    early = table.view()["cursor"]
    table.play(1, "R7")
    table.play(2, "pass")
    late = table.view()["cursor"]
    table.undo(1)
    assert refusal(table.events, None, late).startswith("stale")
    table.play(1, "G7")
    for cursor in (late, "", "x", "-1", "9" * 5000, "²-"):
        assert refusal(table.events, None, cursor).startswith("stale")
    assert [(e.kind, e.seat) for e in table.events(since=early)] == [("passed", 2), ("crossed", 1)]


def test_a_seat_undoes_its_answer_and_the_others_stay():
    table = rolled()
    for seat, action in [(1, "R7"), (2, "G7"), (0, "pass")]:
        table.play(seat, action)
    assert (str(table.undo(1)[1]), table.waiting_for, table.plays(1)) == ("R7", (1,), 0)
    assert table.record.moves[1:] == ((2, "G7"), (0, "pass"))
    assert restarted(table).view(1) == table.view(1)


def test_a_seat_cannot_undo_once_the_game_has_moved_on():
    def refuses(table, seat):
        before = table.record
        with pytest.raises(IllegalActionError) as caught:
            table.undo(seat)
        assert (caught.value.code, caught.value.details) == ("nothing-to-undo", {"seat": seat})
        assert table.record == before

    table, manual = Table("qwixx", {"players": 2}, seed=1), rolled(2)
    refuses(table, 0)
    for seat in (1, 0, 0):
        table.play(seat, "pass"), manual.play(seat, "pass")
    refuses(table, 1)  # The color phase followed.
    manual.play(CHANCE, ROLL)
    refuses(manual, 0)  # That roll was not the table's.
    table.undo(0, trusted=True)
    assert (table.plays(CHANCE), table.waiting_for) == (1, (0,))
    table.play(0, "pass"), table.play(1, "pass")
    refuses(table, 0)  # An answer to the next roll followed.
    quixo = Table("quixo")
    quixo.play(0, "a1-e1"), quixo.play(1, "a5-e5")
    refuses(quixo, 0)


@pytest.mark.parametrize("name", ["qwixx", "quixo", "qwixx-challenge"])
def test_after_a_hosts_ending_nothing_is_offered_until_it_is_undone(name):
    table = Table(name, None if name == "quixo" else {"players": 2}, seed=1)
    step(table, random.Random(1))
    seat = table.waiting_for[0]
    before, record = table.view(seat), table.record
    assert clickable(table.render_svg(seat)) == set(before["actions"])
    outcome = table.resign(seat)
    assert (outcome.winners, outcome.reason) == ((1 - seat,), "resigned")
    for ended in (table, restarted(table)):
        view = ended.view(seat)
        assert (ended.outcome, ended.waiting_for, ended.actions(seat)) == (outcome, (), ())
        assert (view["waiting_for"], view["actions"], view["viewer"]) == ([], [], seat)
        assert view["scores"] == view["outcome"]["scores"] == before["scores"]
        assert '"action": "' not in json.dumps(view)
        assert not clickable(ended.render_svg(seat))
        for shown in (str(ended), ended.render_svg(seat), ended._repr_svg_()):
            assert "given up" in shown
        assert [event.kind for event in ended.events(seat, before["cursor"])] == ["game-over"]
        assert ended.events(seat, view["cursor"]) == ()
        late = refusal(partial(ended.play, seat, before["actions"][0], ticket=before["ticket"]))
        for refused in (late, refusal(ended.resign, 0), refusal(ended.end, DRAW)):
            assert refused.startswith("game-over")
        assert refusal(ended.undo, 0).startswith("nothing-to-undo")
    assert (table.undo(), table.view(seat), table.record) == ((None, outcome), before, record)
    assert refusal(table.events, seat, view["cursor"]).startswith("stale")
    assert json.loads(table.record.to_json())["format"] == 1


def test_resigning_goes_by_sides():
    assert Table("quixo-teams").resign(2).winners == (1, 3)
    assert "two sides" in message(UnsupportedError, rolled(3).resign, 0)


@pytest.mark.parametrize(("manual_dice", "waiting"), [(None, (CHANCE,)), (False, (0, 1))])
def test_a_roll_is_due_again_when_the_ending_is_undone(manual_dice, waiting):
    table = Table("qwixx", manual_dice=True)
    table.end(DRAW)
    table = Table.resume(table.record, manual_dice=manual_dice)
    assert table.record.moves == ()
    table.undo()
    assert table.waiting_for == waiting


@pytest.mark.parametrize(
    ("method", "arguments", "text"),
    [
        ("end", ["draw"], "must be an Outcome"),
        ("end", [Outcome(winners=[2], reason="x")], "among the game's 2 seats"),
        ("end", [Outcome(winners=[0, 0], reason="x")], "each named once"),
        ("end", [Outcome(winners=[], scores=[1], reason="x")], "one for each"),
        ("end", [Outcome(winners=[], reason=None)], "reason must be text"),
        ("resign", [CHANCE], "seat must be"),
        ("undo", [2], "seat must be"),
        ("ticket", [None], "seat must be"),
        ("view", [2], "viewer must be"),
        ("render_svg", ["0"], "viewer must be"),
        ("events", [0, 3], "since must be"),
    ],
)
def test_bad_arguments(method, arguments, text):
    table = Table("quixo")
    assert text in message(OptionError, getattr(table, method), *arguments)
    assert table.outcome is None


def test_a_stored_ending_opens_and_fits_the_schema():
    text = RESIGNED.read_text(encoding="utf-8")
    table = Table.resume(Record.from_json(text))
    assert table.outcome == Outcome(winners=[0], scores=[-5, 1], reason="resigned")
    assert table.record.to_json() == text
    data = json.loads(text)
    jsonschema.validate(data, SCHEMA)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(data | {"format": 1})


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"format": 1}, "'ending'"),
        ({"moves": []}, "came after move 5, but it has 0 moves"),
        ({"ending": None}, "an unfinished game"),
        ({"ending": {"after": 5, "outcome": None}}, "outcome must be"),
        ({"outcome": {"winners": [1], "reason": "x"}}, "but its ending is"),
        (
            {"outcome": None, "ending": {"after": 5, "outcome": {"winners": [2], "reason": "x"}}},
            "does not fit",
        ),
    ],
)
def test_a_damaged_ending_is_refused(change, text):
    data = json.dumps(json.loads(RESIGNED.read_bytes()) | change)
    assert text in message(RecordError, lambda: Table.resume(Record.from_json(data)))


def test_an_ending_after_the_rules_own_is_refused():
    finished = Record.open(RESIGNED.parents[1] / "quixo.record.json")
    record = attrs.evolve(finished, ending=DRAW, outcome=DRAW)
    assert "already give" in message(RecordError, Table.resume, record)


def test_meta_can_be_updated():
    table = Table("quixo")
    ticket = table.ticket(0)
    table.meta |= {"names": ["Zoë", "Kai"]}
    assert "not JSON" in message(RecordError, setattr, table, "meta", {"when": {1}})
    table.meta["names"].clear()
    assert restarted(table).meta == {"names": ["Zoë", "Kai"]}
    assert ("Zoë" in table.render_text(), table.ticket(0)) == (True, ticket)


class Guess:
    """Chance hides a card, and the seats take turns to name it."""

    players = 2

    def initial_state(self):
        return (None, 0, False)

    def to_act(self, state):
        card, guesses, found = state
        return CHANCE if card is None else None if found else guesses % 2

    def actions(self, state):
        if state[0] is None:
            return ("secret-a", "secret-b")
        return () if state[2] else ("a", "b", "<wait>")

    def apply(self, state, action):
        card, guesses, _ = state
        return (action, 0, False) if card is None else (card, guesses + 1, card[-1] == action)

    def outcome(self, state):
        return Outcome(winners=[(state[1] - 1) % 2], reason="found") if state[2] else None

    def redeal(self, state, seat, rng):
        return (rng.choice(["secret-a", "secret-b"]), *state[1:])

    def render_text(self, state, *, names=None):
        return str(state)

    def render_svg(self, state, *, names=None):
        return f"<svg>{state}</svg>"


@pytest.mark.parametrize("ended", [False, True])
def test_nothing_that_a_viewer_gets_depends_on_a_hidden_card(ended):
    def all_that_is_shown(table):
        table.play(0, "<wait>")
        if ended:
            table.resign(0)
        looks = (table.view, table.events, table.render_svg, table.render_text)
        shown = [look(viewer) for look in looks for viewer in (None, 0, 1)]
        return repr([shown, str(table), table._repr_svg_()])

    tables = [Table(Guess(), seed=seed) for seed in range(6)]
    dealt = [Table(Guess(), start=(card, 0, False)) for card in ("secret-a", "secret-b")]
    assert len({table.state for table in tables}) == 2
    (shown,) = set(map(all_that_is_shown, tables + dealt))
    assert "secret" not in shown


def test_tickets_and_cursors_of_a_concealed_game_follow_what_was_seen():
    with registered("guess", Guess):
        table = Table("guess", manual_dice=True)
        table.play(CHANCE, "secret-a")
        early = table.view(1)["cursor"]
        table.play(0, "b")
        seen, own = table.view(1), table.view(0)["cursor"]
        assert restarted(table).view(1) == seen
    table.undo(), table.undo()
    table.play(CHANCE, "secret-b"), table.play(0, "a")
    assert table.view(1) == seen
    assert refusal(table.events, 0, own).startswith("stale")
    assert [event.data for event in table.events(1, early)] == [{"action": None}]
    assert clickable(table.render_svg(1)) == {"a", "b", "<wait>"}


def test_a_game_that_draws_only_states_gets_buttons_under_its_own_picture():
    own = '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"/>'

    class Drawn(Race):
        def render_svg(self, state, *, names=None):
            return own

    for table in (Table(Race(), seed=1), Table(Drawn(), seed=1)):
        assert [clickable(table.render_svg(v)) for v in (0, 1, None)] == [{"1", "2"}, set(), set()]
    assert base64.b64encode(own.encode()).decode() in table.render_svg()
    assert table._repr_svg_() == own
    table.end(DRAW)
    assert str(table) == f"{table.state}\nGame over: agreed. It is a draw."
    assert "agreed" in table._repr_svg_()


def test_a_game_keeps_its_own_text_and_the_picture_gets_the_last_move():
    class Mine(wrapper_of(Quixo)):
        def render_text(self, state, *, names=None):
            return "mine"

        def view_as_svg(self, view, *, names=None, events=()):
            return " ".join(f"{event.kind}:{event.seat}" for event in events)

    table = Table(Mine())
    table.play(0, "a1-e1"), table.play(1, "a5-e5")
    assert (str(table), table.render_svg()) == ("mine", "moved:1")


@pytest.mark.parametrize(
    ("game", "moves"), [(Quixo(), ["b5-a5", "d5-e5"]), (Guess(), ["<wait>", "<wait>"])]
)
def test_the_work_of_looking_does_not_grow_with_the_game(game, moves):
    table = Table(game, seed=1)

    def work_after(rounds):
        for _ in range(rounds):
            cursor = table.view(0)["cursor"]
            table.play(0, moves[0]), table.play(1, moves[1])

        def look():
            table.view(0), table.events(0, cursor), table.render_svg(0), table.ticket(0)
            return table.state, table.outcome, str(table)

        look()
        return work_of(look)

    early_lines, early_bytes = work_after(10)
    late_lines, late_bytes = work_after(500)
    # Finding a cursor is a binary search, which takes six more steps.
    assert late_lines < early_lines + 200
    assert late_bytes < early_bytes + 4000


def test_by_default_a_sealed_choice_reaches_nobody_else():
    seen = set()
    for shape in Showdown.all_actions:
        table = Table(Showdown())
        table.play(0, shape)
        assert [event.text() for event in table.events(0)] == [f"Seat 0 plays {shape}."]
        seen |= {repr([(table.view(v), table.events(v), table.render_svg(v)) for v in (1, None)])}
    assert (len(seen), table.events(1)[0].text()) == (1, "Seat 0 has played.")


def test_a_poll_is_the_view_and_the_events_since_the_cursor():
    table = Table("qwixx", seed=1, meta={"names": ["Zoë", "Kai"]})
    first = table.poll(1)
    table.play(0, "pass")
    passed = {"kind": "passed", "seat": 0, "data": {}, "text": "Zoë passes."}
    second = json.loads(json.dumps(table.poll(1, first["cursor"])))
    assert second == table.view(1) | {"events": [passed], "restarted": False}
    table.undo(0)
    assert table.poll(1, second["cursor"]) == first | {"restarted": True}
    assert "since must be" in message(OptionError, table.poll, 1, 5)


@pytest.fixture
def _hasty_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("_hasty_threads")
def test_polling_beside_a_playing_thread_loses_no_event():
    table, rng, got = Table("qwixx-challenge", seed=1), random.Random(1), []

    def play():
        while table.waiting_for:
            step(table, rng)

    news = {"cursor": None, "outcome": None}
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        while news["outcome"] is None and not (playing.done() and playing.exception()):
            news = table.poll(0, news["cursor"])
            got += news["events"]
    assert got == table.poll(0)["events"]


@pytest.mark.usefixtures("_hasty_threads")
def test_the_lock_makes_a_change_of_meta_one_step():
    table = Table("quixo")

    def add(key):
        with table.lock:
            table.meta |= {str(key): key}

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(200)))
    assert len(table.meta) == 200


def test_what_could_not_be_saved_is_refused_at_once():
    table, huge = Table("quixo", meta={"kept": 1}), "x" * (2**24 - 1000)
    assert "15 MB" in message(RecordError, setattr, table, "meta", huge)
    assert "15 MB" in message(RecordError, Table, "quixo", meta=huge)
    assert "15 MB" in message(RecordError, table.end, Outcome(winners=[], reason=huge))
    assert (table.meta, table.outcome) == ({"kept": 1}, None)
    assert Table.resume(Record(game="quixo", meta=huge)).meta == huge  # It was stored, so it opens.


@pytest.mark.parametrize(("name", "action"), [("quixo", "a1-e1"), ("qwixx-cards", "take first")])
def test_a_refusal_calls_the_players_by_their_names(name, action):
    table = Table(name, meta={"names": ["Zoë", "seat 0"]})
    said = "not-your-turn: It is not the turn of seat 0; the game waits for Zoë."
    assert refusal(table.play, 1, action) == said
    assert "turn of seat 2; the game waits for Zoë" in refusal(table.play, 2, action)
