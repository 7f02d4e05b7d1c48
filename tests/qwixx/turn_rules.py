"""Two house rules, written as an outsider would write them."""

from tabletop_rules.qwixx import AddToCounter, Counter, EndGame, TurnRule


class Race(TurnRule):
    """The first seat to reach 5, 10 and 15 crosses scores 3 points for each."""

    GOALS = (5, 10, 15)

    def counters(self, setup):
        yield Counter("goals", 3, shared=True, labels=self.GOALS, title="race")
        yield Counter("medals", 3, points=3)

    def after_turn(self, turn):
        for goal in self.GOALS[turn.shared["goals"] :]:
            if len(turn.sheet.crossed_cells()) >= goal:
                yield AddToCounter("goals")
                yield AddToCounter("medals")


class Pawn(TurnRule):
    """Each cross moves one shared pawn on, and each penalty back. Its finish ends the game."""

    TRACK = "RYGB" * 3

    def counters(self, setup):
        track = list(self.TRACK)
        yield Counter("pawn", len(track), shared=True, labels=track, colors=track, title="path")

    def after_cross(self, crossing):
        yield AddToCounter("pawn")

    def after_penalty(self, turn):
        yield AddToCounter("pawn", -2)

    def after_turn(self, turn):
        if turn.shared["pawn"] == len(self.TRACK):
            yield EndGame("pawn-home")
