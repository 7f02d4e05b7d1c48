import pytest

from tabletop_rules import IllegalActionError, InvalidStateError, OptionError, PluginError, Table
from tabletop_rules.quixo import Quixo, Rule
from tabletop_rules.testing import check_game
from tests.helpers import message
from tests.quixo.tutorial import FreshCubeStays

GAME = Quixo(size=3, rules=[FreshCubeStays()])


def test_the_cube_just_pushed_in_stays_put_and_is_marked():
    table = Table(GAME)
    table.play(0, "a1-a3")
    assert (table.view()["marked"], "[X]" in table.render_text()) == (["a3"], True)
    for slides_it in ("c3-a3", "a2-a3"):
        assert "highlighted" in message(IllegalActionError, table.play, 1, slides_it)
    table.play(1, "a2-a1")
    data = GAME.dump_state(table.state)
    assert (data["kept"], GAME.load_state(data)) == ({"fresh": "a1"}, table.state)
    assert "fresh must be" in message(
        InvalidStateError, GAME.load_state, data | {"kept": {"fresh": "z"}}
    )


def test_a_remembered_cell_keeps_the_laws():
    check_game(GAME, max_examples=3)


@pytest.mark.parametrize(
    ("marks", "error"),
    [(lambda _, turn: ["z9"], PluginError), (lambda _, turn: turn.board.cells_of(-1), OptionError)],
)
def test_a_cell_or_seat_that_does_not_exist(marks, error):
    game = Quixo(rules=[type("Mine", (Rule,), {"marks": marks})()])
    assert message(error, game.view, game.initial_state())
