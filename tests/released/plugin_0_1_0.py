"""A plugin as an outsider wrote it against 0.1.0. It is never edited."""

import attrs

from tabletop_rules import CHANCE, IllegalActionError, OptionError, Outcome
from tabletop_rules.qwixx import Counter, Cross, ExtraRow, Phase, Qwixx, Rule


class Jokers(Rule):
    """Uses every hook. Its fields and helpers have names that a later hook might want."""

    def __init__(self, count=2):
        self.count = count
        self.seats = "all"
        self.track = ["S1", "S2", "S3"]
        self.choices = self.decides = self.reacts = self.score_lines = self.tracks = None

    def after_cross(self):
        raise AssertionError("A helper is not a hook.")

    after_roll = after_pass = after_turn = on_turn_end = events = after_cross

    def check(self, setup):
        if setup.layout.sides != 6:
            raise OptionError("Jokers need six-sided dice.")

    def extra_rows(self, setup):
        yield ExtraRow(" ".join(self.track), below=0)

    def counters(self, setup):
        yield Counter("jokers", self.count, start=self.count, points=2)

    def marks(self, setup):
        return [(f"{color}5", "*") for color in "RYGB"]

    def offers(self, turn):
        if turn.white_sum is not None and turn.sheet.counters["jokers"]:
            yield from (Cross(color, turn.white_sum + 1) for color in "RYGB")

    def forbids(self, crossing):
        if crossing.offered_by is self and crossing.sheet.layout.is_lock(crossing.cell):
            return IllegalActionError("joker-lock", "A joker cannot lock a row.")
        return None

    def updates(self, crossing):
        if crossing.offered_by is self:
            return {"jokers": crossing.sheet.counters["jokers"] - 1}
        return {}

    def forces(self, crossing):
        if crossing.cell.number == 5:
            yield from crossing.sheet.open_cells("S")[:1]

    def lock_count(self, tally):
        return tally.crosses + (tally.sheet.crosses("S") if tally.row == 0 else 0)

    score_count = lock_count

    def explains(self, refusal):
        if refusal.code == "not-rolled" and refusal.cell.number - 1 == refusal.white_sum:
            return IllegalActionError("no-jokers", "Your jokers are spent.")
        return None

    def notes(self, turn):
        yield f"seat {turn.seat} plays with jokers"


def jokers(*, count=2, **options):
    return Qwixx(rules=[Jokers(count)], **options)


@attrs.frozen
class Rerolled:
    inner: object
    before_roll: object
    may_reroll: bool


@attrs.frozen
class OneReroll:
    """A wrapper round Qwixx: the active player may have all dice rolled again, once a turn."""

    game: Qwixx = attrs.Factory(Qwixx)

    @property
    def players(self):
        return self.game.players

    def initial_state(self):
        start = self.game.initial_state()
        return Rerolled(start, start, True)

    def to_act(self, state):
        return self.game.to_act(state.inner)

    def actions(self, state):
        actions, inner = self.game.actions(state.inner), state.inner
        just_rolled = inner.phase is Phase.WHITE and self.to_act(state) == inner.active
        return (*actions, "reroll") if just_rolled and state.may_reroll else actions

    def apply(self, state, action):
        if action == "reroll" and action in self.actions(state):
            return Rerolled(state.before_roll, state.before_roll, False)
        inner = self.game.apply(state.inner, action)
        if inner.phase is Phase.ROLL:
            return Rerolled(inner, inner, True)
        return attrs.evolve(state, inner=inner)

    def outcome(self, state):
        return self.game.outcome(state.inner)


class Nim:
    """A bare game: a die adds to the heap, then the players take turns. The last to take wins."""

    players = 2
    # Names that a later optional protocol might want.
    traits = "short"
    view = "from above"
    events = ()

    def initial_state(self):
        return (None, 0)

    def to_act(self, state):
        heap, seat = state
        return CHANCE if heap is None else seat if heap else None

    def actions(self, state):
        return range(1, 7) if state[0] is None else range(1, min(state[0], 3) + 1)

    def apply(self, state, action):
        if action not in self.actions(state):
            raise IllegalActionError("too-many", f"You cannot take {action}.")
        heap, seat = state
        return (10 + action, seat) if heap is None else (heap - action, 1 - seat)

    def outcome(self, state):
        heap, seat = state
        return Outcome(winners=[1 - seat], reason="last-taken") if heap == 0 else None
