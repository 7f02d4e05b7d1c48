"""Stored states, derived from annotations."""

import dataclasses
import enum
import json
import typing
from collections.abc import Mapping, Sequence, Set
from typing import Generic, Literal, NamedTuple, TypedDict, TypeVar

import attrs
import pytest

from tabletop_rules import InvalidStateError, PluginError, authoring
from tests.authoring.games import FiveDice, Heap, Nim
from tests.helpers import message


class Suit(enum.Enum):
    HEARTS = "hearts"
    SPADES = "spades"


class Size(enum.IntEnum):
    SMALL = 1


class Spot(NamedTuple):
    x: int
    y: int


@attrs.frozen
class Card:
    suit: Suit
    rank: int = attrs.field(validator=attrs.validators.le(13))


@attrs.frozen
class Everything:
    seat: int = 0
    left: int = 1
    name: str = "Zoë"
    flag: bool = True
    share: float = 1.0
    size: Size = Size.SMALL
    phase: Literal["deal", "play"] = "deal"
    top: Card | None = Card(Suit.HEARTS, 3)
    hands: tuple[tuple[Card, ...], ...] = ((Card(Suit.SPADES, 1),), ())
    pair: tuple[int, str] = (1, "a")
    spot: Spot = attrs.field(default=Spot(1, 2))
    seen: frozenset[int] = frozenset({3, 1})
    either: int | str | None = "x"
    throw: authoring.Throw | None = attrs.field(default=authoring.Throw([1, 2]))
    _hidden: int = 4


def game_with(state):
    return type("Stored", (Nim, authoring.WithStorage), {"initial_state": lambda self: state})()


GAME = game_with(Everything())


def test_every_kind_of_field_survives_json():
    data = json.loads(json.dumps(GAME.dump_state(Everything())))
    assert (data["top"], data["seen"]) == ({"suit": "hearts", "rank": 3}, [1, 3])
    assert repr(GAME.load_state(data)) == repr(Everything())
    assert GAME.load_state(data | {"share": 1, "top": None}) == Everything(top=None)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"left": "3"}, "state.left: it must be a whole number, not '3'."),
        ({"left": True}, "state.left: it must be a whole number, not True."),
        ({"left": 1.5}, "state.left: it must be a whole number, not 1.5."),
        ({"flag": 1}, "state.flag: it must be true or false, not 1."),
        ({"name": 7}, "state.name: it must be text, not 7."),
        ({"share": float("nan")}, "state.share: it must be a number, not nan."),
        ({"size": True}, "state.size: it must be 1, not True."),
        ({"phase": "end"}, 'state.phase: it must be "deal" or "play", not \'end\'.'),
        ({"top": {"suit": "cups", "rank": 1}}, "state.top.suit: it must be"),
        ({"top": {"suit": "hearts"}}, "state.top: it lacks the key 'rank'."),
        ({"top": {"suit": "hearts", "rank": 14}}, "state.top.rank: 'rank' must be <= 13"),
        ({"hands": [[], [5]]}, "state.hands[1][0]: it must be a JSON object, not 5."),
        ({"pair": [1]}, "state.pair: it must be a list of 2, not [1]."),
        ({"spot": [1, "2"]}, "state.spot[1]: it must be a whole number"),
        ({"seen": "13"}, "state.seen: it must be a list, not '13'."),
        ({"either": [1]}, "state.either: "),
        ({"more": 1}, "state: it has the unknown key 'more'"),
        ({"seat": 2}, "It is the turn of seat 2, which does not exist."),
    ],
)
def test_a_bad_field_is_named(change, problem):
    data = GAME.dump_state(Everything()) | change
    assert message(InvalidStateError, GAME.load_state, data).startswith(problem)


def test_a_missing_field_is_refused_though_it_has_a_default():
    assert "lacks the key 'seat'" in message(
        InvalidStateError, game_with(Heap()).load_state, {"left": 3}
    )


def test_the_author_checks_across_fields():
    data = FiveDice(players=3).dump_state(FiveDice(players=3).initial_state())
    assert "for each seat" in message(InvalidStateError, FiveDice(players=2).load_state, data)


@pytest.mark.parametrize("annotation", [tuple, object, None])
def test_a_field_without_a_full_annotation_is_the_authors_error(annotation):
    fields = {name: attrs.field(default=0, type=int) for name in ("seat", "left")}
    state = attrs.make_class(
        "Vague", fields | {"cells": attrs.field(default=(), type=annotation)}
    )()
    game = game_with(state)
    assert "nnotat" in message(PluginError, game.dump_state, state)


T = TypeVar("T")


class Marks(enum.Flag):
    STAR = 1
    MOON = 2


class Rights(enum.IntFlag):
    CASTLE = 1
    SWAP = 2


@attrs.frozen
class Box(Generic[T]):
    content: T


@attrs.frozen
class Cat:
    age: int


@attrs.frozen
class Dog:
    age: int


@attrs.frozen
class Puppy(Dog):
    pass


@dataclasses.dataclass(frozen=True)
class Point:
    x: int = 0


class Entry(TypedDict):
    x: int


def holding(annotation, value):
    fields = {name: attrs.field(default=0, type=int) for name in ("seat", "left")}
    state = attrs.make_class(
        "Holder", fields | {"held": attrs.field(type=annotation, kw_only=True)}, frozen=True
    )(held=value)
    return game_with(state), state


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (typing.Tuple[int, ...], (1, 2)),  # noqa: UP006
        (typing.Tuple[int, str], (1, "a")),  # noqa: UP006
        (typing.FrozenSet[Suit], frozenset(Suit)),  # noqa: UP006
        (tuple[()], ()),
        (Sequence[str], ("a", "b")),
        (Set[int], frozenset({2, 1})),
        (Marks, Marks.STAR | Marks.MOON),
        (Rights, Rights.CASTLE | Rights.SWAP),
        (Marks, Marks(0)),
        (Box[int], Box(3)),
        (Box[tuple[Suit, ...]] | None, Box((Suit.HEARTS,))),
        (Point, Point(2)),
        (Mapping[str, int], {"a": 1}),
        (Entry, {"x": 1}),
    ],
)
def test_a_field_comes_back_equal(annotation, value):
    game, state = holding(annotation, value)
    assert game.load_state(json.loads(json.dumps(game.dump_state(state)))) == state


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Cat | Dog, Cat(1)),
        (Cat | Dog, Dog(1)),
        (Dog, Puppy(1)),
        (tuple[Dog, ...], (Dog(1), Puppy(1))),
        (Box, Box(3)),
        (int, "3"),
        (tuple[int, ...], 3),
        (int | Suit | str, Suit.HEARTS),
        (bytes, b"x"),
        (Mapping[int, int], {1: 1}),
        (typing.Tuple, (1,)),  # noqa: UP006
    ],
)
def test_a_field_that_would_not_come_back_is_refused_by_name(annotation, value):
    game, state = holding(annotation, value)
    assert "state.held" in message(PluginError, game.dump_state, state)


@pytest.mark.parametrize(
    ("annotation", "value", "stored"),
    [
        (Sequence[str], (), "ab"),
        (Sequence[str], (), {"a": 1}),
        (list[str], [], "ab"),
        (Set[str], frozenset(), "ab"),
        (Point, Point(), {"x": 1, "y": 2}),
        (Point, Point(), {}),
        (Box[int], Box(1), {"content": 1, "more": 2}),
        (Entry, {"x": 1}, {"x": 1, "y": 2}),
        (Mapping[str, int], {}, [["a", 1]]),
        (Marks, Marks.STAR, 4),
        (Marks, Marks.STAR, True),
    ],
)
def test_data_of_another_shape_is_refused(annotation, value, stored):
    game, state = holding(annotation, value)
    data = game.dump_state(state) | {"held": stored}
    assert "state.held" in message(InvalidStateError, game.load_state, data)


def is_even(state, field, number):
    if number % 2:
        raise ValueError("It must be even.")


@attrs.frozen
class Even(Heap):
    pairs: int = attrs.field(default=2, validator=is_even)


def test_validators_are_enough_and_their_errors_name_the_field():
    game = type("Pairs", (Nim, authoring.WithStorage), {"initial_state": lambda self: Even()})()
    data = game.dump_state(Even()) | {"pairs": 3}
    assert message(InvalidStateError, game.load_state, data) == "state.pairs: It must be even."
    dice = FiveDice()
    for field, value in (("rerolls", 3), ("dice", [1, 2, 3, 4, 7]), ("dice", [1]), ("seat", -1)):
        data = dice.dump_state(dice.initial_state()) | {field: value}
        assert message(InvalidStateError, dice.load_state, data).startswith(f"state.{field}: ")
    data = dice.dump_state(dice.initial_state()) | {"seat": 4}
    assert "IndexError" in message(InvalidStateError, dice.load_state, data)
