"""Games and bots that make a match's result easy to foresee."""

import attrs

from tabletop_rules import Outcome


@attrs.frozen
class Pick:
    """Each seat names a number, which is its score. Seat 0 wins unless it names 0."""

    players: int = 2

    def initial_state(self):
        return ()

    def to_act(self, state):
        return len(state) if len(state) < self.players else None

    def actions(self, state):
        return range(10 if len(state) < self.players else 0)

    def apply(self, state, action):
        return (*state, action)

    def outcome(self, state):
        if len(state) < self.players:
            return None
        return Outcome(winners=[0] if state[0] else [], scores=state, reason="named")


class Circle:
    """Two seats pass to and fro. After `length` moves seat 0 wins, which no state shows."""

    players = 2

    def __init__(self, length=50):
        self.length = length

    def initial_state(self):
        self.moves = 0
        return 0

    def to_act(self, state):
        return state if self.moves < self.length else None

    def actions(self, state):
        return ["pass"]

    def apply(self, state, action):
        self.moves += 1
        return 1 - state

    def outcome(self, state):
        return None if self.moves < self.length else Outcome(winners=[0], reason="tired")


@attrs.define
class NotesSeats:
    seats: set = attrs.Factory(set)

    def choose(self, game, state, seat, rng):
        self.seats.add(seat)
        return rng.choice(game.actions(state))


@attrs.frozen
class Says:
    numbers: tuple
    name: str = "says"

    def choose(self, game, state, seat, rng):
        return self.numbers[seat]


@attrs.frozen
class Faulty:
    raises: bool

    def choose(self, game, state, seat, rng):
        if state.sheets[seat].penalties:
            return 1 / 0 if self.raises else "R7"
        return game.actions(state)[-1]


def at_random(game, state, seat, rng):
    return rng.choice(game.actions(state))
