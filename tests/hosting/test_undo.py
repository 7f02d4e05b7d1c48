"""A seat takes back only a play that showed it nothing."""

import random

import attrs
import pytest

from tabletop_rules import CHANCE, IllegalActionError, OptionError, Outcome, Record, Table
from tabletop_rules.authoring import out_of_turn_error
from tests.concealed import Boxes, Guess
from tests.helpers import SHIPPED, message
from tests.hosting.tables import ROLL, step, work_of


def why_refused(table, seat, **keywords):
    """Undo, and return None; or return why that is refused, which must then change nothing."""
    before, said = (table.state, table.view(seat)), table.can_undo(seat, **keywords)
    try:
        table.undo(seat, **keywords)
    except IllegalActionError as error:
        refusal = error
    else:
        assert said
        return None
    assert (refusal.code, said) == ("nothing-to-undo", False)
    assert ((table.state, table.view(seat)), "seat" in str(refusal)) == (before, False)
    return refusal.details.get("why", "moved on")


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


class HonestBids(SealedBids):
    def shows_nothing(self, state, seat, action, viewer):
        return state.count(None) > 1


def test_no_roll_can_be_foreseen():
    table = Table("qwixx", seed=1)
    for seat in (0, 1, 0):
        table.play(seat, "pass")
    assert [why_refused(table, 0), why_refused(table, 0, across=[1])] == ["chance"] * 2
    table.play(1, "pass")
    assert why_refused(table, 0, across=[1]) == "chance"
    assert (why_refused(table, 0, across=[1], trusted=True), table.plays(CHANCE)) == (None, 1)


def test_double_dutch_cannot_try_another_reroll():
    table = Table("qwixx-characters", {"characters": ["double-dutch", "miss-take"]}, seed=1)
    table.play(0, next(each for each in table.actions(0) if str(each).startswith("reroll")))
    assert why_refused(table, 0) == "chance"


def test_a_play_comes_back_until_real_dice_are_entered():
    table = Table("qwixx", {"players": 1}, manual_dice=True)
    for actor, text in [(CHANCE, ROLL), (0, "pass"), (0, "pass")]:
        table.play(actor, text)
    assert table.can_undo(0)
    table.play(CHANCE, ROLL)
    assert why_refused(table, 0, across=[CHANCE]) == "chance"
    assert (str(table.undo(CHANCE)[1]), why_refused(table, 0)) == (ROLL, None)


@pytest.mark.parametrize("name", SHIPPED)
def test_the_result_stands_unless_the_seat_is_trusted(name):
    table, rng = Table(name, seed=1), random.Random(1)
    while table.waiting_for:
        [(seat, _), *_] = step(table, rng)
    assert (table.view(seat)["can_undo"], why_refused(table, seat)) == (False, "over")
    assert (why_refused(table, seat, trusted=True), table.outcome) == (None, None)


def test_only_the_host_takes_back_a_resignation():
    table = Table("quixo")
    assert not table.can_undo()
    table.play(0, "a1-e1"), table.resign(0)
    assert (table.can_undo(0, trusted=True), table.can_undo()) == (False, True)
    assert "true or false" in message(OptionError, table.can_undo, 0, trusted="no")


def test_an_empty_box_is_a_secret_however_many_there_are():
    for ring in range(1, 100):
        table = Table(Boxes(), start=(ring, ()))
        table.play(0, 0)
        assert why_refused(table, 0) == "secret"


@pytest.mark.parametrize("play", ["peek", "guess"])
def test_a_game_that_claims_nothing_allows_nothing(play):
    table = Table(Guess(peeks=1), seed=1)
    table.play(0, next(action for action in table.actions(0) if action.startswith(play)))
    assert why_refused(table, 0) == {"peek": "secret", "guess": "over"}[play]
    assert table.undo()[0] == 0


@pytest.mark.parametrize(("game", "why"), [(SealedBids, "secret"), (HonestBids, None)])
def test_a_sealed_bid_comes_back_only_on_the_games_word(game, why):
    table = Table(game(players=3))
    table.play(0, 1), table.play(1, 2)
    assert (why_refused(table, 0), table.state) == (why, (why and 1, 2, None))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_sealed_bid_stays_once_the_other_is_shown(seat):
    class Endless(HonestBids):
        def outcome(self, state):
            return None

    table = Table(Endless())
    table.play(0, 1), table.play(1, 2)
    assert why_refused(table, seat) == "secret"


@pytest.mark.parametrize("place", range(4))
def test_a_card_that_was_taken_stays_taken(place):
    table = Table("qwixx-cards", seed=1)
    table.play(0, table.actions(0)[place])
    resumed = Table.resume(Record.from_json(table.record.to_json()))
    assert [why_refused(table, 0), why_refused(resumed, 0)] == ["secret"] * 2
    assert why_refused(table, 0, trusted=True) is None


@pytest.mark.parametrize("options", [{}, {"players": 3, "jokers": True}])
def test_in_the_card_game_only_takes_stay(options):
    table, rng = Table("qwixx-cards", options, seed=2), random.Random(2)
    for _ in range(24):
        [(seat, action), *_] = step(table, rng)
        why = why_refused(table, seat)
        assert why == ("secret" if str(action).startswith("take") else None)
        if why is None:
            table.play(seat, action)


def test_a_view_of_the_card_game_costs_little_more_than_one_of_qwixx():
    cards, dice = Table("qwixx-cards", seed=1), Table("qwixx", seed=1)
    cards.play(0, "take first"), cards.play(0, "pass"), dice.play(0, "pass")
    assert work_of(lambda: cards.view(0))[0] < 5 * work_of(lambda: dice.view(0))[0]
