"""A subclass from 0.1.0 may use any name that its base has gained since, in any way."""

import copy
import dataclasses
import functools
import pickle
import random
from types import MappingProxyType

import attrs
import pytest

from tabletop_rules import Table
from tabletop_rules.advice.hints import hint
from tabletop_rules.bots import QuixoBot, QwixxBot, RandomBot, run_match
from tabletop_rules.core.generic import overridden
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Series
from tests.released.pins import FOLDER

MINE = (1, 2)
ARGUMENTS = {
    Quixo: {"size": 3, "move_limit": 8},
    Qwixx: {},
    Series: {"game": Qwixx(), "games": 1},
    QwixxBot: {},
}
FIRST_API = (FOLDER / "api-0.1.0.txt").read_text()


def gained_by(base):
    public = [name for name in dir(base) if not name.startswith("_")]
    return [name for name in public if f".{base.__name__}.{name}" not in FIRST_API]


def setting(base, name):
    def set_up(self, **arguments):
        base.__init__(self, **arguments)
        object.__setattr__(self, name, MINE)

    return {"__init__": set_up}


def method(name):
    def mine(self):
        return MINE

    mine.__name__ = name  # Pickle finds a method by it.
    return mine


def plain(kind):
    return kind


def data_class(kind):
    return dataclasses.dataclass(frozen=True)(kind)


# For each way: the class's body, and its decorator.
WAYS = {
    "constant": (lambda base, name: {name: MINE}, plain),
    "annotated": (lambda base, name: {name: MINE, "__annotations__": {name: tuple}}, plain),
    "method": (lambda base, name: {name: method(name)}, plain),
    "property": (lambda base, name: {name: property(method(name))}, plain),
    "cached": (lambda base, name: {name: functools.cached_property(method(name))}, plain),
    "attribute": (setting, plain),
    "attrs-constant": (lambda base, name: {name: MINE}, attrs.frozen),
    "attrs-method": (lambda base, name: {name: method(name)}, attrs.frozen),
    "attrs-property": (lambda base, name: {name: property(method(name))}, attrs.frozen),
    "attrs-field": (lambda base, name: {name: attrs.field(default=MINE)}, attrs.frozen),
    "attrs-field-without-slots": (
        lambda base, name: {name: attrs.field(default=MINE)},
        attrs.frozen(slots=False),
    ),
    "dataclass-field": (
        lambda base, name: {name: MINE, "__annotations__": {name: tuple}},
        data_class,
    ),
}
# A dataclass does not call the constructor of its base, which a game needs.
CASES = [
    (base, name, way)
    for base in ARGUMENTS
    for name in gained_by(base)
    for way in WAYS
    if base is QwixxBot or way != "dataclass-field"
]


@pytest.fixture(params=CASES, ids=lambda case: f"{case[0].__name__}-{case[1]}-{case[2]}")
def case(request, monkeypatch):
    base, name, way = request.param
    body, decorate = WAYS[way]
    kind = decorate(type("Mine", (base,), body(base, name) | {"__module__": __name__}))
    monkeypatch.setitem(globals(), "Mine", kind)  # For pickle to find.
    return base, name, way, kind(**ARGUMENTS[base])


def test_the_member_is_the_subclass_s_own(case):
    base, name, way, mine = case
    copies = [mine]
    # Copies have only ever kept the fields of a class with slots.
    if way not in ("attribute", "attrs-field-without-slots", "dataclass-field"):
        copies += [attrs.evolve(mine), copy.deepcopy(mine), pickle.loads(pickle.dumps(mine))]
    for each in copies:
        member = getattr(each, name)
        assert (member() if way.endswith("method") else member) == MINE
        assert {each} == {type(mine)(**ARGUMENTS[base])}
        assert repr(each).startswith(("Mine(", f"{base.__name__}("))


def test_the_library_goes_by_its_own(case):
    base, _, _, mine = case
    usual = base(**ARGUMENTS[base])
    if base is QwixxBot:
        assert first_moves(Qwixx(), mine) == usual_first_moves(Qwixx(), usual)
        assert run_match(Qwixx(), [mine, RandomBot()], games=1, seed=1).standings[0].wins == 1
    else:
        bot = QuixoBot(nodes=1) if base is Quixo else QwixxBot()
        assert first_moves(mine, bot) == usual_first_moves(usual, bot)
        assert mine.observation_shape == usual.observation_shape
        assert overridden(mine, base) == []


def first_moves(game, bot):
    table, rng = Table(game, seed=1), random.Random(1)
    hints = []
    for _ in range(3):
        seat = table.waiting_for[0]
        hints += hint(bot, game, table.state, seat, rng)[1:]
        table.play(seat, bot.choose(game, table.state, seat, rng))
    return hints, table.state, table.render_text(), len(table.events(0)) > 2, bool(repr(table))


# Hundreds of cases compare with the same four.
usual_first_moves = functools.cache(first_moves)


def test_a_constant_may_still_be_handed_to_the_constructor():
    class Careful(QwixxBot):
        weights = MappingProxyType({"avoid_gaps": 2})

        def __init__(self):
            super().__init__(weights=type(self).weights)

    assert [Careful().name, Careful().name] == ["Careful(avoid_gaps=2)"] * 2


def test_a_dataclass_field_without_a_default():
    @dataclasses.dataclass(frozen=True)
    class Named(QwixxBot):
        name: str
        weights: tuple
        level: int

    bot = Named("Zoë", MINE, 3)
    assert (bot.name, bot.weights) == ("Zoë", MINE)
    assert first_moves(Qwixx(), bot) == first_moves(Qwixx(), QwixxBot())


def test_a_setter_is_called_only_by_its_own_class():
    class Mine(Quixo):
        repetitions = property(lambda self: calls[-1], lambda self, value: calls.append(value))

    calls = []
    game = Mine()
    object.__setattr__(game, "repetitions", 7)
    assert (calls, game.repetitions) == ([7], 7)


def test_an_override_that_means_the_same_is_still_asked():
    class Mine(Qwixx):
        def is_last_turn(self, state):
            asked.append(state)
            return super().is_last_turn(state)

    asked = []
    first_moves(Mine(), QwixxBot())
    assert asked
