"""A seat cannot look at something hidden and then take the look back."""

import random

import attrs
import pytest

from tabletop_rules import CHANCE, IllegalActionError, Outcome, Record, Table
from tabletop_rules.authoring import basic_view, out_of_turn_error
from tests.concealed import Guess


def undone(table, seat):
    """Return whether a seat's undo works. If not, it must be for a secret, and change nothing."""
    before = table.state, table.view(seat)
    try:
        table.undo(seat)
    except IllegalActionError as error:
        refusal = error.code, error.details
    else:
        return True
    assert refusal == ("nothing-to-undo", {"seat": seat, "why": "secret"})
    assert (table.state, table.view(seat)) == before
    return False


@attrs.frozen
class Attic:
    """One seat, and one of `boxes` boxes that holds a ring. It has no events of its own.

    `open` shows whether the ring is in box 0. `flip` turns up one of the other boxes' numbers.
    `roll` throws a die for all to see, and `shake` one under the seat's cup. `tidy` shows nothing.
    """

    boxes: int = 4
    players = 1

    def initial_state(self):
        return (None, None, None)  # The ring's box, the last play, and what chance added to it.

    def to_act(self, state):
        ring, play, added = state
        is_due = play in ("flip", "roll", "shake") and added is None
        return CHANCE if ring is None or is_due else 0

    def actions(self, state):
        if self.to_act(state) == 0:
            return ("open", "flip", "roll", "shake", "tidy")
        if state[1] in ("roll", "shake"):
            return range(1, 7)
        return [box for box in range(self.boxes) if box != state[0]]

    def apply(self, state, action):
        if action not in self.actions(state):
            raise IllegalActionError("not-an-action", "That cannot be played.")
        if state[0] is None:
            return (action, None, None)
        return (state[0], action, None) if isinstance(action, str) else (*state[:2], action)

    def outcome(self, state):
        return None

    def redeal(self, state, seat, rng):
        ring, play, added = state
        boxes = [box for box in range(self.boxes) if (play, added) != ("flip", box)]
        if play == "open":
            boxes = boxes[1:] if ring else [0]
        return state if ring is None else (rng.choice(boxes), play, added)

    def view(self, state, *, viewer=None):
        ring, play, added = state
        return basic_view(self, state, viewer) | {
            "found": play == "open" and ring == 0,
            "added": None if play == "shake" and viewer is None else added,
        }


@attrs.frozen
class SealedBids:
    """All bid 1 or 2 in secret. The bids are shown when the last is in. There is no chance."""

    players: int = 2

    def initial_state(self):
        return (None,) * self.players

    def waiting_for(self, state):
        return tuple(seat for seat, bid in enumerate(state) if bid is None)

    def to_act(self, state):
        return next(iter(self.waiting_for(state)), None)

    def actions_for(self, state, seat):
        return (1, 2) if seat in self.waiting_for(state) else ()

    def actions(self, state):
        return self.actions_for(state, self.to_act(state))

    def apply_for(self, state, seat, action):
        if action not in self.actions_for(state, seat):
            raise out_of_turn_error(seat, self.waiting_for(state))
        return (*state[:seat], action, *state[seat + 1 :])

    def apply(self, state, action):
        return self.apply_for(state, self.to_act(state), action)

    def outcome(self, state):
        return None if None in state else Outcome(winners=[], scores=state, reason="shown")

    def redeal(self, state, seat, rng):
        if None not in state:
            return state
        return tuple(b if s == seat else b and rng.choice((1, 2)) for s, b in enumerate(state))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("play", "comes_back"),
    [("open", False), ("flip", False), ("shake", False), ("roll", True), ("tidy", True)],
)
def test_only_a_play_that_showed_nothing_hidden_comes_back(play, comes_back, seed):
    table = Table(Attic(), seed=seed)
    table.play(0, play)
    assert undone(table, 0) == comes_back


def test_what_the_seat_knew_already_is_no_secret():
    table = Table(Attic(), seed=1)
    table.play(0, "open")
    table.play(0, "open")
    assert [undone(table, 0), undone(table, 0)] == [True, False]


def test_a_very_rare_secret_is_kept_once_it_has_shown():
    game = Attic(boxes=10_000)
    tables = [Table(game, start=(ring, None, None)) for ring in (0, 1)]
    for table in tables:
        table.play(0, "open")
    # That the ring is not in this one box slips through, as the docs say.
    assert [undone(table, 0) for table in tables] == [False, True]


def test_the_answer_tells_the_seat_nothing():
    """With 40 boxes the redeals may or may not hit the ring, but not by where it really is."""
    answers = set()
    for ring in range(1, 40):
        table = Table(Attic(boxes=40), start=(ring, None, None), seed=ring)
        table.play(0, "open")
        answers.add(undone(table, 0))
    assert len(answers) == 1


@pytest.mark.parametrize("play", ["peek", "guess"])
def test_a_peek_and_a_guess_stay(play):
    table = Table(Guess(peeks=1), seed=1)
    table.play(0, next(action for action in table.actions(0) if action.startswith(play)))
    assert not undone(table, 0)
    assert table.undo()[0] == 0


def test_a_peek_comes_back_until_its_card_is_entered():
    table = Table(Guess(peeks=1), manual_dice=True)
    for actor, text in [(CHANCE, "card 0"), (CHANCE, "card 1"), (0, "peek"), (CHANCE, "card 2")]:
        table.play(actor, text)
    assert table.undo(CHANCE) == (CHANCE, "card 2")
    assert undone(table, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_sealed_bid_stays_once_the_other_is_shown(seat):
    table = Table(SealedBids())
    table.play(0, 1)
    table.play(1, 2)
    assert not undone(table, seat)


def test_a_sealed_bid_comes_back_while_the_others_are_sealed():
    table = Table(SealedBids(players=3))
    table.play(0, 1)
    table.play(1, 2)
    assert undone(table, 0)
    assert table.state == (None, 2, None)


@pytest.mark.parametrize("place", range(4))
def test_a_card_that_was_taken_stays_taken(place):
    table = Table("qwixx-cards", seed=1)
    table.play(0, table.actions(0)[place])
    assert not undone(table, 0)
    assert not undone(Table.resume(Record.from_json(table.record.to_json())), 0)
    assert table.undo()[0] == 0


@pytest.mark.parametrize(
    "options", [{}, pytest.param({"players": 3, "jokers": True}, marks=pytest.mark.slow)]
)
def test_in_the_card_game_only_takes_stay(options):
    table, rng = Table("qwixx-cards", options, seed=2), random.Random(2)
    for _ in range(16):
        seat = rng.choice(table.waiting_for)
        action = rng.choice(table.actions(seat))
        table.play(seat, action)
        came_back = undone(table, seat)
        assert came_back != str(action).startswith("take")
        if came_back:
            table.play(seat, action)
