"""Small games on the base class, and the two of the tutorial."""

import sys

import attrs

from tabletop_rules import CHANCE, Outcome, authoring
from tests.helpers import ROOT

TUTORIAL = ROOT / "docs" / "examples" / "games"
sys.path.insert(0, str(TUTORIAL))

from five_dice import FiveDice  # noqa: E402
from four_in_a_row import FourInARow  # noqa: E402

TUTORIAL_GAMES = {"four-in-a-row": FourInARow, "five-dice": FiveDice}


@attrs.frozen
class Heap:
    left: int = 7
    seat: int = 0


class Nim(authoring.BaseGame):
    """Take up to three. Whoever takes the last wins."""

    players = 2
    all_actions = ("take 1", "take 2", "take 3")

    def initial_state(self):
        return Heap()

    def whose_turn(self, heap):
        return heap.seat

    def legal_actions(self, heap, seat):
        return ["take 1", "take 2", "take 3"][: heap.left]

    def next_state(self, heap, seat, action):
        return Heap(heap.left - int(action[-1]), 1 - seat)

    def final_outcome(self, heap):
        return None if heap.left else Outcome(winners=[1 - heap.seat], reason="last")


@attrs.frozen
class Guesses:
    guesses: tuple[int | None, ...] = (None, None, None)
    face: int | None = None


class Guessing(authoring.InAnyOrder, authoring.WithStorage, authoring.WithPictures):
    """Everyone guesses what a die will show."""

    players = 3
    all_actions = (1, 2, 3, 4)
    chance_actions = authoring.Dice(1, 4)

    def initial_state(self):
        return Guesses()

    def who_may_act(self, state):
        return [seat for seat, guess in enumerate(state.guesses) if guess is None] or [CHANCE]

    def legal_actions(self, state, actor):
        return self.chance_actions if actor is CHANCE else self.all_actions

    def next_state(self, state, actor, action):
        if actor is CHANCE:
            return Guesses(state.guesses, action.faces[0])
        return Guesses(tuple(action if n == actor else old for n, old in enumerate(state.guesses)))

    def final_outcome(self, state):
        right = [seat for seat, guess in enumerate(state.guesses) if guess == state.face]
        return state.face and Outcome(winners=right, reason="rolled")

    def pieces(self, state, viewer):
        yield authoring.ScoreTable({"guess": state.guesses})
