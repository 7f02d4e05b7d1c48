"""A subclass from 0.1.0 keeps working, though the library has since come to use its names."""

import random

import attrs
import pytest

from tabletop_rules import IllegalActionError, Table, load, playout
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, QwixxState
from tabletop_rules.testing import check_game
from tests.helpers import SHIPPED

OWN_VIEWS = {
    "no-viewer": lambda self, state: "mine",
    "text": lambda self, state, viewer=None: "mine",
    "other-keys": lambda self, state, viewer=None: {"mine": 1},
}


@pytest.mark.parametrize("base", [Quixo, Qwixx])
@pytest.mark.parametrize("view", OWN_VIEWS)
def test_a_view_that_means_something_else_is_not_drawn(base, view):
    table = Table(type("Mine", (base,), {"view": OWN_VIEWS[view]})(), seed=1)
    assert table.render_text(0) == table.game.render_text(table.state)
    assert f'data-action="{table.actions(0)[0]}"' in table.render_svg(0)


@pytest.mark.parametrize("view", OWN_VIEWS)
@pytest.mark.filterwarnings("ignore:Mine is nearly")
def test_such_a_view_breaks_no_law(view):
    mine = type("Mine", (Quixo,), {"view": OWN_VIEWS[view]})
    check_game(mine(size=3, move_limit=6), max_examples=2)


@pytest.mark.parametrize("base", [Quixo, Qwixx])
def test_a_table_shows_the_text_that_a_subclass_draws(base):
    class Mine(base):
        def render_text(self, state, *, names=None):
            return "My picture"

    table = Table(Mine(), seed=1)
    assert table.render_text(0) == "My picture"
    assert table.render_svg(0) == Table(base(), seed=1).render_svg(0)


@pytest.mark.parametrize("base", [Quixo, Qwixx])
def test_a_table_shows_the_picture_that_a_subclass_draws(base):
    class Mine(base):
        def render_svg(self, state, *, names=None):
            return '<svg width="123" height="45"/>'

    assert 'width="123" height="45"' in Table(Mine(), seed=1).render_svg(0)


class PropertyError(IllegalActionError):
    @property
    def details(self):
        return "mine"


class ClassAttributeError(IllegalActionError):
    details = "mine"


class SetFirstError(IllegalActionError):
    def __init__(self, code, message):
        self.details = "mine"
        super().__init__(code, message)


@pytest.mark.parametrize("kind", [PropertyError, ClassAttributeError, SetFirstError])
def test_an_error_keeps_its_own_details(kind):
    assert kind("no-way", "No.").details == "mine"


def test_a_field_called_repetitions_is_not_taken_for_the_house_rule():
    @attrs.frozen(kw_only=True)
    class Mine(Quixo):
        repetitions: int = 1

    table = Table(Mine(move_limit=9))
    table.play(0, "a1-e1")
    assert (table.game.repetitions, table.outcome) == (1, None)
    assert table.game.observation_shape == Quixo().observation_shape


class WithConstant(Quixo):
    repetitions = 1


class WithMethod(Quixo):
    def repetitions(self):
        return 1


class WithProperty(Quixo):
    @property
    def repetitions(self):
        return 1


@pytest.mark.parametrize("kind", [WithConstant, WithMethod, WithProperty])
def test_any_other_member_called_repetitions_is_kept(kind):
    game = kind()
    assert (game.repetitions() if kind is WithMethod else game.repetitions) == 1
    assert game.observation_shape == Quixo().observation_shape
    assert game == kind()


def test_a_qwixx_state_matches_by_position():
    match Qwixx(players=3).initial_state():
        case QwixxState(sheets, active, phase, dice, crossed):
            found = len(sheets), active, phase, dice, crossed
    assert found == (3, 0, "roll", None, False)


# attrs itself cannot rebuild the named tuples that lie deep in a state of Duel.
@pytest.mark.parametrize("name", [name for name in SHIPPED if name != "qwixx-duel"])
def test_attrs_can_take_a_game_and_a_state_apart(name):
    game = load(name)
    for value in (game, playout(game, random.Random(1), max_moves=9)):
        assert attrs.asdict(value).keys() == attrs.fields_dict(type(value)).keys()
        assert len(attrs.astuple(value)) == len(attrs.fields(type(value)))
