"""The keyboard on games of other kinds than ours."""

from tabletop_rules import CHANCE, Event, Outcome, authoring
from tests.helpers import registered


class Peek(authoring.WithSecrets, authoring.WithView, authoring.WithEvents):
    """Seat 1 draws a card in private, and then each seat bids."""

    players = 2
    all_actions = ("bid",)
    chance_actions, chance_verb = ("king", "queen"), "draw"

    def initial_state(self):
        return ()

    def whose_turn(self, moves):
        return len(moves) - 1 if moves else CHANCE

    def legal_actions(self, moves, actor):
        return self.all_actions if moves else self.chance_actions

    def next_state(self, moves, actor, action):
        return (*moves, action)

    def final_outcome(self, moves):
        return Outcome(winners=[], reason="bid") if len(moves) == 3 else None

    def redealt(self, moves, seat, rng):
        return moves

    def view_keys(self, moves, common):
        return {"bids": len(moves[1:])}

    def events_between(self, before, actor, action, after, viewer):
        if actor is not CHANCE:
            yield Event("bid", actor, sentence="{seat} bids.")
        elif viewer == 1:
            yield Event("drew", 1, sentence="You draw a card.")


def test_only_the_games_keys_are_shown_and_events_come_in_order(command):
    with registered("peek", Peek):
        out = command("play peek --bot 0=random", "bid")
        hot_seat = command("play peek", "", "bid", "", "bid")
    assert [word in out for word in ("bids: 1", "ticket", "cursor", "can_undo")] == [1, 0, 0, 0]
    assert out.count("Seat 0 bids.") == 1
    assert out.index("You draw a card.") < out.index("Seat 0 bids.")
    assert "You draw a card.\nSeat 0 bids." in hot_seat


def test_chance_is_asked_for_with_the_games_verb(command):
    with registered("peek", Peek):
        out = command("play peek --real-dice")
    assert "Draw, and type the result as in: king\nDraw> " in out
