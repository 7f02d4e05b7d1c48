"""A game whose true figures are known."""

import attrs

from tabletop_rules import CHANCE, Event, Outcome, authoring


@attrs.frozen
class Planted(authoring.WithEvents, authoring.WithEncoding):
    """Each seat picks once, and a ten-sided die decides: seat 0 wins on so many `faces`.

    To fold loses at once. A joker is never on offer.
    """

    faces: int = 5
    players = 2
    all_actions = ("left", "right", "fold", "joker")
    chance_actions = authoring.Dice(1, 10)

    def initial_state(self):
        return ()

    def whose_turn(self, picks):
        return len(picks) if len(picks) < 2 else CHANCE

    def legal_actions(self, picks, actor):
        return self.chance_actions if actor is CHANCE else self.all_actions[:3]

    def next_state(self, picks, actor, action):
        return (*picks, action.faces[0] if actor is CHANCE else action)

    def final_outcome(self, picks):
        if "fold" in picks:
            return Outcome(winners=[1 - picks.index("fold")], scores=[0, 0], reason="folded")
        if len(picks) < 3:
            return None
        return Outcome(winners=[int(picks[2] > self.faces)], scores=[picks[2], 0], reason="die")

    def events_between(self, before, actor, action, after, viewer):
        if actor is CHANCE and after[2] == 10:
            yield Event("ten")

    def observation(self, picks, seat):
        return [len(picks) / 3]


def never_folds(game, state, seat, rng):
    return "left" if rng.random() < 0.8 else "right"
