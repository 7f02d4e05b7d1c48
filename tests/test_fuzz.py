"""Whatever the readers are given, only our own errors come out, and what they accept is sound."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_rules import (
    IllegalActionError,
    InvalidStateError,
    NotationError,
    OptionError,
    Record,
    RecordError,
    load,
    playout,
)
from tests.effort import effort
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
NAMES = sorted(path.name.split(".")[0] for path in FIXTURES.glob("*.record.json"))
WORDS = "W R Y G B RY red white pass partner a e h 0 1 3 7 12 99999 - -> : , ٣ ² ｒ".split()  # noqa: SIM905
WORDS += ["keep", "row", "turn", "reroll", "white1"]
notation = st.text() | st.lists(st.sampled_from([*WORDS, " "]), max_size=14).map("".join)
scalars = st.none() | st.booleans() | st.integers(-2, 13) | st.integers() | st.floats() | notation
json_data = st.recursive(
    scalars | st.sampled_from(["R7", "R12", "over", "roll", "color", "chance", "XXXXX"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)
fuzz = settings(max_examples=effort(quick=10, thorough=100))


@st.composite
def damaged(draw, original):
    """Replace or remove one part of some valid JSON data."""
    data = holder = copy.deepcopy(original)
    while True:
        key = draw(st.sampled_from([*holder] if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 3))):
            break
        holder = holder[key]
    if draw(st.integers(0, 4)):
        holder[key] = draw(json_data)
    else:
        del holder[key]
    return data


def fixture(name, kind):
    return json.loads((FIXTURES / f"{name}.{kind}.json").read_bytes())


@pytest.mark.parametrize(
    "name", ["qwixx", "qwixx-big-points", "qwixx-characters", "quixo", "quixo-teams"]
)
@settings(max_examples=effort(quick=30, thorough=300))
@given(text=notation, moves=st.integers(0, 3))
def test_notation(name, text, moves):
    game = load(name)
    state = playout(game, random.Random(0), max_moves=moves)
    try:
        action = game.parse_action(state, text)
    except NotationError:
        return
    try:
        game.apply(state, action)
    except IllegalActionError:
        assert action not in game.actions(state)
    else:
        assert action in game.actions(state)


@pytest.mark.parametrize("name", NAMES)
@fuzz
@given(data=st.data())
def test_stored_states(name, data):
    game = load(name, **fixture(name, "record")["options"])
    try:
        state = game.load_state(data.draw(damaged(fixture(name, "state"))))
    except InvalidStateError:
        return
    assert game.load_state(game.dump_state(state)) == state
    assert game.render_text(playout(game, random.Random(0), state=state, max_moves=50))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=effort(quick=5, thorough=40))  # One reader serves every game.
@given(data=st.data())
def test_records(name, data):
    original = fixture(name, "record")
    original |= {
        "moves": original["moves"][:5],
        "outcome": data.draw(st.sampled_from([None, original["outcome"]])),
    }
    try:
        record = Record.from_json(json.dumps(data.draw(damaged(original))))
    except RecordError:
        return
    assert Record.from_json(record.to_json()) == record
    try:
        states = list(record.states())
    except RecordError:
        return
    assert len(states) == len(record.moves) + 1


@fuzz
@given(st.binary() | st.text())
def test_bytes_that_are_no_record(source):
    with pytest.raises(RecordError):
        Record.from_json(source)


@settings(max_examples=effort(quick=50, thorough=400))
@given(
    name=st.sampled_from(NAMES),
    option=st.sampled_from(
        "players first_player ending size move_limit games base chains lucky_numbers layout rules "  # noqa: SIM905
        "seating judge blank_first_round sheets doubles characters variants".split()
    )
    | st.text(),
    value=json_data,
)
def test_options(name, option, value):
    try:
        game = load(name, **{option: value})
    except OptionError:
        return
    assert game.actions(game.initial_state())
