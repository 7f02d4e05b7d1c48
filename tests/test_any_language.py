"""Whatever a player is shown has a code and facts beside its English."""

import json
import pickle
import random

import pytest

from tabletop_rules import NotationError, OptionError, Outcome, Table, UnsupportedError
from tabletop_rules.authoring import game_over_event
from tabletop_rules.qwixx import Note, Qwixx, Rule
from tests.effort import slow_except
from tests.helpers import ROOT, SHIPPED, message

QWIXX = [name for name in SHIPPED if "qwixx" in name]


@pytest.mark.parametrize(
    ("name", "text", "code", "details"),
    [
        ("qwixx", "R13", "unknown-cell", {"cell": "R13", "color": "R", "number": 13}),
        ("qwixx", "1 2 3", "dice-count", {"needed": 6, "have": 3}),
        ("qwixx", "W1 W2 R3 R4", "repeated-die", {"die": "red"}),
        ("qwixx-duel", "W1 Q2", "unknown-die", {"text": "q"}),
        ("qwixx", "x" * 201, "too-long", {"most": 200}),
        ("quixo", "hello", "unreadable", {"text": "hello", "examples": ["a1-e1"]}),
        ("quixo-pie", "a1-f1", "unknown-cell", {"cell": "f1", "last": "e5"}),
        ("qwixx-cards", "play r1", "unknown-card", {"text": "r1"}),
        ("qwixx-cards", "take fifth", "unknown-place", {"text": "fifth"}),
    ],
)
def test_a_typo(name, text, code, details):
    with pytest.raises(NotationError) as caught:
        Table(name, seed=1).play(0, text)
    for error in (pickle.loads(pickle.dumps(caught.value)), NotationError(caught.value)):
        assert (error.code, error.details, error.message) == (code, details, str(caught.value))


def test_a_strangers_typo_and_a_refused_resignation():
    assert (NotationError("No.").code, NotationError("No.").details) == ("unreadable", {})
    with pytest.raises(UnsupportedError) as caught:
        Table("qwixx", {"players": 3}).resign(0)
    assert (caught.value.code, caught.value.details) == ("not-two-sides", {"sides": 3})


def objects_in(data):
    if isinstance(data, dict):
        yield data
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from objects_in(item)


@pytest.mark.parametrize(
    "name", slow_except(QWIXX, "qwixx-characters", "qwixx-duel", "qwixx-cards")
)
def test_all_english_in_a_view_has_a_code_that_the_manual_lists(name):
    table, rng, codes = Table(name, seed=1), random.Random(1), set()
    for _ in range(12):
        seat = table.waiting_for[0]
        view = table.game.view(table.state, viewer=seat)
        del view["prompt"]  # It only puts into words what the other keys hold.
        assert ("status" in view) == ("coded_status" in view)
        for each in objects_in([view, *(event.as_dict() for event in table.events(seat)[-3:])]):
            assert len(each.get("notes", ())) == len(each.get("coded_notes", ()))
            assert "name" in each or not {"title", "prompt"} & set(each)
            assert "cell" not in each or each["cell"].endswith(str(each["number"]))
            codes |= {each["code"]} if "code" in each else set()
        table.play(seat, rng.choice(table.actions(seat)))
    manual = (ROOT / "docs" / "events.md").read_text(encoding="utf-8")
    assert [code for code in codes if f"`{code}`" not in manual] == []


def test_a_rules_note_is_text_and_its_code_is_optional():
    class Noted(Rule):
        def notes(self, turn):
            return ["plain", pickle.loads(pickle.dumps(Note("2 left", "left", {"count": 2})))]

    sheet = json.loads(json.dumps(Table(Qwixx(rules=[Noted()])).view()))["sheets"][0]
    assert sheet["notes"] == ["plain", "2 left"]
    assert sheet["coded_notes"] == [
        {"code": None, "facts": {}},
        {"code": "left", "facts": {"count": 2}},
    ]
    assert "a code and a dict" in message(OptionError, Note, "text", {"count": 2})


@pytest.mark.parametrize(
    ("winners", "scores", "reason", "told"),
    [
        ([0], [95, 70], "rows-locked", "Two rows are locked. Zoë wins, 95 to 70."),
        ([1], [-7, 9, 3], "penalties", "The last penalty is taken. Kai wins, 9 to 3 and -7."),
        ([0, 1], [8, 8], "tokens-out", "The last token is placed. Zoë and Kai win, with 8 each."),
        ([0], [95], "rows-locked", "Two rows are locked. Zoë scores 95."),
        ([0], [5, 70], "resigned", "The game is given up. Zoë wins."),
        ([0], [5, 70], "out-of-cards", "Game over: out of cards. Zoë wins."),
        ([], None, "repetition", "A position came up too often. It is a draw."),
    ],
)
def test_an_ending_is_told_in_words(winners, scores, reason, told):
    event = game_over_event(Outcome(winners=winners, scores=scores, reason=reason))
    assert event.text(["Zoë", "Kai", "Noor"]) == told
