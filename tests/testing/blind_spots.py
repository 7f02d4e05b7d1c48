"""Games with faults that are easy to miss."""

import attrs

from tabletop_rules import CHANCE, Outcome, authoring, qwixx


class Invented(qwixx.Rule):
    def after_move(self, anything):
        return None


@attrs.frozen
class Cup(authoring.WithSecrets, authoring.WithView):
    """Seat 0 sees five dice, and seat 1 guesses. A redeal wrongly keeps the first `kept` dice."""

    kept: int = 0
    is_sorted: bool = False
    players = 2
    all_actions = ("odd", "even", "never")
    chance_actions = authoring.Dice(5)

    def initial_state(self):
        return ()

    def whose_turn(self, moves):
        return 1 if moves else CHANCE

    def legal_actions(self, moves, actor):
        return self.all_actions[:2] if moves else self.chance_actions

    def next_state(self, moves, actor, action):
        return (*moves, action) if moves else (self.arranged(action.faces),)

    def arranged(self, dice):
        return tuple(sorted(dice) if self.is_sorted else dice)

    def final_outcome(self, moves):
        return Outcome(winners=[], reason="guessed") if moves[1:] else None

    def redealt(self, moves, seat, rng):
        if seat == 0 or not moves:
            return moves
        # Adding the real face keeps the draw fair, but makes it differ from state to state.
        drawn = [(face + rng.randrange(6)) % 6 + 1 for face in moves[0][self.kept :]]
        return (self.arranged([*moves[0][: self.kept], *drawn]), *moves[1:])

    def view_keys(self, moves, common):
        return {"dice": list(moves[0]) if moves and common["viewer"] == 0 else None}


@attrs.frozen
class Marathon(authoring.BaseGame):
    """After 404 moves, `winner` wins."""

    winner: int = 0
    players = 2
    all_actions = ("step",)

    def initial_state(self):
        return 0

    def whose_turn(self, steps):
        return steps % 2

    def legal_actions(self, steps, seat):
        return self.all_actions

    def next_state(self, steps, seat, action):
        return steps + 1

    def final_outcome(self, steps):
        return Outcome(winners=[self.winner], reason="far") if steps == 404 else None
