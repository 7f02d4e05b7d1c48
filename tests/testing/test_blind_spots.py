import pytest

from tabletop_rules import OptionError, quixo, qwixx
from tabletop_rules.testing import check_game
from tests.helpers import message
from tests.testing.blind_spots import Cup, Invented, Marathon


def having(base, **methods):
    return type("Mine", (base,), methods)()


def test_a_turn_hook_on_a_plain_rule_is_refused():
    rule = having(qwixx.Rule, after_roll=lambda self, turn: ())
    assert "subclass of TurnRule" in message(OptionError, qwixx.Qwixx, rules=[rule])


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (qwixx.Qwixx(rules=[qwixx.ForSeats([1], Invented())]), "Invented.after_move is never"),
        (qwixx.Qwixx(rules=[having(qwixx.Rule, bonus=lambda self, tally: 1)]), "no such hook"),
        (quixo.Quixo(rules=[having(quixo.Rule, forces=lambda self, x: ())]), "of qwixx.Rule"),
        (having(Marathon, pieces=lambda self, state, viewer: ()), "hook of WithPictures"),
        (having(Marathon, why_nott=lambda self, *_: None), "Did you mean why_not?"),
    ],
)
def test_a_hook_that_is_never_called_is_named(game, problem):
    assert problem in message(AssertionError, check_game, game)


class Helped(qwixx.Rule):
    def on_the_left(self, crossing):
        return None

    def forbids(self, crossing):
        return next(self.on_the_left(each) for each in [crossing])


def test_a_helper_is_no_invented_hook():
    assert check_game(qwixx.Qwixx(rules=[Helped()]), max_examples=1, max_moves=2) is None


@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_redeal_that_keeps_one_die_of_five_fails(is_sorted):
    report = message(AssertionError, check_game, Cup(kept=1, is_sorted=is_sorted))
    assert "'redeals-keep-no-secret'" in report


def test_a_fair_game_passes_and_the_kit_says_what_it_covered(capsys):
    check_game(Cup())
    assert capsys.readouterr().out.splitlines() == [
        "Covered 20 games, of which 20 ended: guessed 20.",
        "Never legal in the states checked: never.",
    ]


def test_the_end_of_a_long_game_is_checked(capsys):
    assert "'winners-exist'" in message(AssertionError, check_game, Marathon(winner=99))
    check_game(Marathon(), max_examples=1, max_moves=10)
    assert capsys.readouterr().out == "Covered 2 games, of which 1 ended: far 1.\n"
