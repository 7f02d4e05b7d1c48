"""The kit catches a game in which an equal copy plays differently, however the copy is made."""

import threading

import attrs
import pytest

from tabletop_rules import CHANCE, IllegalActionError, InvalidStateError, Outcome
from tabletop_rules.testing import check_game
from tabletop_rules.testing.checks import checks_for
from tests.helpers import Race, message
from tests.testing.games import Spot, StaleOncePickled, Walk


class StaleOnceCopied(Spot):
    def __copy__(self):
        return type(self)(self.place, False)


class StaleOnceDeepCopied(Spot):
    def __deepcopy__(self, memo):
        return type(self)(self.place, False)


class StaleOnceStored(Walk):
    def dump_state(self, state):
        return state.place

    def load_state(self, data):
        if not isinstance(data, int):
            raise InvalidStateError("Not a place.")
        return Spot(data, False)


HOME = object()


@attrs.frozen
class OnlyAtHome(Walk):
    """Knows itself by identity, which no copy of the game shares."""

    token: object = attrs.field(default=HOME, eq=False)

    def slips(self, state, respect):
        return respect == self.differs and self.token is not HOME


@attrs.frozen
class OnlyAtHomeAndUnpicklable(OnlyAtHome):
    hook: object = lambda: None


class Bids(Walk):
    """Both seats are waited for, and only the second one's answer shows the fault."""

    def waiting_for(self, state):
        return () if state.place >= 6 else (0, 1)

    def actions_for(self, state, seat):
        return () if seat is CHANCE else self.actions(state)

    def apply_for(self, state, seat, action):
        if seat not in self.waiting_for(state):
            raise IllegalActionError("not-your-turn", "Not now.")
        return self.spot(state.place + action + (seat == 1 and self.slips(state, "second seat")))


@pytest.mark.parametrize(
    ("game", "copy"),
    [
        (Walk(StaleOncePickled), "an unpickled state"),
        (Walk(StaleOnceCopied), "a copied state"),
        (Walk(StaleOnceDeepCopied), "a deep-copied state"),
        (StaleOnceStored(), "a stored state"),
        (OnlyAtHome(), "an unpickled game"),
        (OnlyAtHomeAndUnpicklable(), "a deep-copied game"),
    ],
)
def test_each_way_of_copying_is_tried(game, copy):
    report = message(AssertionError, check_game, game)
    assert f"'equal-states-play-alike': with {copy}, the result of 2 by seat 0 differs" in report
    assert report.count("(0, '") == 2


@pytest.mark.parametrize(
    ("differs", "problem"),
    [
        ("actor", "who is waited for differs"),
        ("actions", "the list of actions of seat 0 differs"),
        ("outcome", "the outcome differs"),
        ("refusal", "IllegalActionError in apply"),
    ],
)
def test_each_part_of_play_is_compared(differs, problem):
    report = message(AssertionError, check_game, Walk(StaleOncePickled, differs))
    assert f"'equal-states-play-alike': with an unpickled state, {problem}" in report


def test_an_ending_that_is_kept_outside_equality_is_compared():
    class Judged(Walk):
        def outcome(self, state):
            return super().outcome(state) and Outcome(winners=[int(state.fresh)], reason="goal")

    @attrs.frozen
    class JudgedAtHome(OnlyAtHome, Judged):
        pass

    report = message(AssertionError, check_game, JudgedAtHome(differs="ending"))
    assert "'equal-states-play-alike': with a deep-copied game, the outcome after" in report


def test_every_seat_that_is_waited_for_is_compared():
    game = Bids(StaleOncePickled, "second seat")
    (check,) = [each for each in checks_for(game) if each.name == "equal-states-play-alike"]
    assert "the result of 1 by seat 1 differs" in message(AssertionError, check, game)


@attrs.frozen
class Holding(Race):
    held: object = None


class Incomparable:
    """Like a NumPy array, it gives no plain answer to ==."""

    def __eq__(self, other):
        raise ValueError("ambiguous")


@attrs.frozen(eq=False)
class WithoutEquality(OnlyAtHome):
    __eq__ = object.__eq__
    __hash__ = object.__hash__


class Uncopyable(Spot):
    def __copy__(self):
        raise TypeError("no copies")

    def __deepcopy__(self, memo):
        return Spot(-1)


@pytest.mark.parametrize(
    "game",
    [
        Walk(),
        Holding(held=threading.Lock()),
        Holding(held=lambda: None),
        Holding(held=Incomparable()),
        WithoutEquality(),
        Walk(Uncopyable),
    ],
)
def test_a_game_need_not_have_equal_copies(game):
    assert check_game(game) is None
