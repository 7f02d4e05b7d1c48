"""`describe(name).schema` is a JSON Schema that is true to the game."""

import enum
import functools
from collections.abc import Sequence
from typing import Annotated, Literal

import pytest
from jsonschema import Draft202012Validator

from tabletop_rules import Option, OptionError, describe, load
from tabletop_rules.quixo import Quixo
from tabletop_rules.qwixx import Qwixx, Rule
from tests.helpers import SHIPPED, registered


def all_properties(schema):
    for name, each in schema.get("properties", {}).items():
        yield (name,), each
        yield from (((name, *path), inner) for path, inner in all_properties(each))


def accepts(name, path, value):
    option, *inner = path
    try:
        load(name, **{option: {inner[0]: value} if inner else value})
    except OptionError:
        return False
    return True


@pytest.mark.parametrize("name", SHIPPED)
def test_the_schema_describes_every_option_truly(name):
    about = describe(name)
    schema = about.schema
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(about.options)
    assert {key: each["default"] for key, each in schema["properties"].items()} == about.options
    for path, each in all_properties(schema):
        assert each["title"][0].isupper()
        assert each["description"].endswith(".")
        assert "_" not in each["title"] + each["description"]
        for choice in each.get("anyOf", ()):
            assert accepts(name, path, choice["const"])
        if "minimum" in each:
            assert not accepts(name, path, each["minimum"] - 1)
        if "maximum" in each:
            assert accepts(name, path, each["maximum"])
            assert not accepts(name, path, each["maximum"] + 1)


def test_the_characters_are_choices_for_each_seat():
    characters = describe("qwixx-characters").schema["properties"]["characters"]
    offered = [choice["const"] for choice in characters["items"]["anyOf"]]
    assert (characters["x-per-seat"], len(offered)) == (True, 6)
    assert load("qwixx-characters", players=6, characters=offered).players == 6


def test_an_option_that_names_a_game_brings_that_games_options():
    validator = Draft202012Validator(describe("qwixx-challenge").schema)
    assert validator.is_valid({"base": "qwixx-longo", "lucky_numbers": [[5, 8], [6, 11]]})
    assert not validator.is_valid({"base": "qwixx-longo", "lucky_numbers": [[5, 17], [6, 11]]})
    assert not validator.is_valid({"base": "quixo"})
    assert validator.is_valid({"base": "qwixx-x-change", "layout": {"penalties": 3}})
    assert not validator.is_valid({"base": "qwixx-longo", "layout": {"penalties": 3}})


def test_a_plugin_without_options_gets_a_schema_from_its_types_and_docstring():
    class NoSolitaire(Rule):
        def check(self, setup):
            if not 2 <= setup.players <= 4:
                raise OptionError("Two to four.")

    def factory(*, jump=2, mood: "Literal['calm', 'wild']" = "calm", rate=0.5, **options):
        """A variant.

        Args:
            jump: How many cells
                you may `skip`.
            mood: The mood.
        """
        return Qwixx(rules=[NoSolitaire()], **options)

    with registered("mine", factory):
        properties = describe("mine").schema["properties"]
    jump = {"title": "Jump", "description": "How many cells you may skip.", "default": 2}
    assert properties["jump"] == jump | {"type": "integer"}
    assert properties["mood"]["anyOf"][1] == {"const": "wild", "title": "Wild"}
    assert properties["rate"]["type"] == "number"
    assert (properties["players"]["minimum"], properties["players"]["maximum"]) == (2, 4)
    assert properties["ending"]["title"] == "Last turn"


def test_an_option_reaches_the_items_of_a_list():
    bids = Option("Bids", "What each bids.", minimum=1, length="per-seat")

    def factory(bids: Annotated[Sequence[tuple[int, int]], bids] = (), other: "Unknown" = None):  # noqa: F821
        return Quixo()

    with registered("mine", factory):
        properties = describe("mine").schema["properties"]
    pair = {"type": "array", "items": {"type": "integer", "minimum": 1}}
    assert properties["bids"]["items"] == pair | {"minItems": 2, "maxItems": 2}
    assert properties["other"] == {"title": "Other", "description": "", "default": None}


class Pace(enum.StrEnum):
    SLOW = "slow"
    FAST = "fast"


def odd_factory(
    size=3,
    players=2,
    pace: "Pace" = Pace.SLOW,
    depth: int | str = "auto",
    limit: "Literal[None, 'auto', 3]" = None,
    count: "a number" = 3,  # noqa: F722
):
    if players not in (2, 4):
        raise OptionError("Two or four.")
    return Quixo(size=size, seating="XOXO"[:players])


def test_unusual_annotations_give_a_true_schema():
    with registered("mine", functools.partial(odd_factory, 4)):
        about = describe("mine")
        schema = about.schema
    Draft202012Validator(schema).validate(about.options | {"depth": 2, "limit": 3})
    choices = {
        name: [choice["const"] for choice in each["anyOf"]]
        for name, each in schema["properties"].items()
        if "anyOf" in each
    }
    assert choices == {"players": [2, 4], "pace": ["slow", "fast"], "limit": [None, "auto", 3]}
    assert schema["properties"]["count"]["type"] == "integer"
