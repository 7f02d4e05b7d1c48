"""What a subclass overrides holds, whichever of the twin methods a tool calls."""

import attrs
import pytest

from tabletop_rules import CHANCE, IllegalActionError, Outcome, Table
from tabletop_rules.bots import QwixxBot, RandomBot, run_match
from tabletop_rules.qwixx import Cross, Qwixx, Series
from tabletop_rules.testing import check_game
from tests.effort import effort
from tests.helpers import choices, play, refusal

SEVEN = "3 4 2 5 1 6"


def is_seven(action):
    return isinstance(action, Cross) and action.number == 7


def refuse_sevens(action):
    if is_seven(action):
        raise IllegalActionError("no-sevens", "Sevens are banned.")


class BansSevens:
    def actions(self, state):
        actions = super().actions(state)
        return actions if state.phase == "roll" else [a for a in actions if not is_seven(a)]

    def apply(self, state, action):
        refuse_sevens(action)
        return super().apply(state, action)


@attrs.frozen
class NoSevens(BansSevens, Qwixx):
    pass


class NoSevensInASeries(BansSevens, Series):
    pass


class NoSevensBySeat(Qwixx):
    def actions_for(self, state, seat):
        actions = super().actions_for(state, seat)
        return actions if seat is CHANCE else [a for a in actions if not is_seven(a)]

    def apply_for(self, state, seat, action):
        refuse_sevens(action)
        return super().apply_for(state, seat, action)


GAMES = [NoSevens(), Series(NoSevens()), NoSevensInASeries(Qwixx()), NoSevensBySeat()]


@pytest.mark.parametrize("game", GAMES, ids=["plain", "inside", "series", "by-seat"])
def test_the_override_holds_for_every_seat(game):
    table = Table(game, manual_dice=True)
    table.play(CHANCE, SEVEN)
    assert choices(game, table.state) == "pass"
    assert refusal(play, game, table.state, "R7").startswith("no-sevens")
    for seat in (1, 0):
        assert list(map(str, table.actions(seat))) == ["pass"]
        assert refusal(table.play, seat, "R7").startswith("no-sevens")
        table.play(seat, "pass")
    assert refusal(table.play, 1, "pass").startswith("not-your-turn")
    assert run_match(game, [QwixxBot(), RandomBot()], games=2, seed=1).cut_off == 0


def test_such_a_subclass_keeps_the_laws():
    check_game(NoSevens(players=3), max_examples=2, max_moves=effort(quick=20, thorough=300))


def test_an_override_that_calls_its_twin_runs_once():
    played = []

    class Logged(Qwixx):
        def apply(self, state, action):
            played.append(str(action))
            return self.apply_for(state, self.to_act(state), action)

    game = Logged()
    state = play(game, game.initial_state(), SEVEN)
    assert game.waiting_for(game.apply_for(state, 1, Cross("R", 7))) == (0,)
    assert played == ["W3 W4 R2 Y5 G1 B6", "R7"]


def test_a_subclass_that_ends_the_game_early():
    class FirstCross(Qwixx):
        def outcome(self, state):
            winners = [seat for seat, sheet in enumerate(state.sheets) if sheet.crossed_cells()]
            return Outcome(winners=winners, reason="first") if winners else None

        def to_act(self, state):
            return None if self.outcome(state) else super().to_act(state)

    table = Table(FirstCross(), manual_dice=True)
    table.play(CHANCE, SEVEN)
    table.play(1, "R7")
    assert (table.waiting_for, table.actions(0)) == ((), ())
    assert refusal(table.play, 0, "pass").startswith("game-over")
