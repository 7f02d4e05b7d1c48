"""A game whose odds are far from even."""

import attrs

from tabletop_rules import CHANCE, Outcome, authoring


@attrs.frozen
class Bet(authoring.WithEncoding):
    """Seat 0 bets on one of chance's actions, and wins if it comes. Otherwise seat 1 wins."""

    chance_actions: object = authoring.Weighted({"miss": 3_000_017, "hit": 1_000_003, "no": 0})
    players = 2

    @property
    def all_actions(self):
        return [f"on {each}" for each in dict.fromkeys(self.outcomes)]

    @property
    def outcomes(self):
        return getattr(self.chance_actions, "distinct", self.chance_actions)

    def initial_state(self):
        return ()

    def whose_turn(self, moves):
        return CHANCE if moves else 0

    def legal_actions(self, moves, actor):
        return self.chance_actions if moves else self.all_actions

    def next_state(self, moves, actor, action):
        return (*moves, str(action))

    def final_outcome(self, moves):
        if len(moves) < 2:
            return None
        return Outcome(winners=[int(moves[0] != f"on {moves[1]}")], reason="drawn")

    def observation(self, moves, seat):
        return [len(moves) / 2]


# Each game with the chance of its likeliest outcome.
BETS = [
    (Bet(), "miss", 0.75),
    (Bet(("a", "b", "b", "b")), "b", 0.75),
    (Bet(authoring.Dice(2, faces=(-1, 0, 0, 0))), "0 0", 9 / 16),
]
