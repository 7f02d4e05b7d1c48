"""Four in a row on the base class, against the same rules with the six members written by hand."""

import random

from tabletop_rules import IllegalActionError
from tests.authoring.games import FourInARow
from tests.benchmarks.timing import compare, rate


class Bare:
    players = 2
    initial_state = FourInARow.initial_state
    whose_turn = FourInARow.whose_turn
    legal_actions = FourInARow.legal_actions
    next_state = FourInARow.next_state
    outcome = FourInARow.final_outcome

    def to_act(self, rack):
        return self.whose_turn(rack) if self.outcome(rack) is None else None

    def actions(self, rack):
        return () if (seat := self.to_act(rack)) is None else self.legal_actions(rack, seat)

    def apply(self, rack, column):
        if column not in self.actions(rack):
            raise IllegalActionError("illegal", "Not now.")
        return self.next_state(rack, self.whose_turn(rack), column)


def random_play(game):
    choice = random.Random(1).choice

    def play():
        steps, state = 0, game.initial_state()
        while game.outcome(state) is None:
            state = game.apply(state, choice(game.actions(state)))
            steps += 1
        return steps

    return lambda: rate(play)


if __name__ == "__main__":
    compare("base class / bare", random_play(FourInARow()), random_play(Bare()), "steps a second")
