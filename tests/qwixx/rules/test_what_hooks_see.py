from tabletop_rules import describe
from tabletop_rules.core.views import outcome_sentence
from tabletop_rules.qwixx import (
    PASS,
    AddToCounter,
    Announce,
    Counter,
    EndGame,
    Qwixx,
    Roll,
    TurnRule,
)

ROLL = Roll((3, 4), 1, 1, 1, 1)


class SaysTheSum(TurnRule):
    def after_roll(self, turn):
        yield Announce("sum", str(turn.white_sum))


def test_after_roll_knows_the_white_sum():
    game = Qwixx(players=1, rules=[SaysTheSum()])
    start = game.initial_state()
    assert game.events(start, game.to_act(start), ROLL)[-1].text() == "7"


class Stars(TurnRule):
    def counters(self, setup):
        yield Counter("stars", 1, title="gold stars", breaks_ties=True)

    def before_penalty(self, turn):
        yield from (AddToCounter("stars", 1), EndGame("stars"))


def test_a_broken_tie_says_why():
    game = Qwixx(rules=[Stars()], layout={"penalty_points": 0})
    state = game.apply(game.initial_state(), ROLL)
    while game.outcome(state) is None:
        state = game.apply(state, PASS)
    assert outcome_sentence(game.outcome(state), ["Zoë", "Kai"]) == (
        "Game over: stars. The tie is broken by gold stars. Zoë wins on a tie-break, 0 to 0."
    )


def test_a_series_is_described_with_the_options_of_its_game():
    assert {"games", "base", "players", "ending"} <= describe("qwixx-challenge").options.keys()
