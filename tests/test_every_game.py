"""What holds for everything that available() lists."""

import itertools
import pickle
import random
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_rules
from tabletop_rules import IllegalActionError, InvalidStateError, OptionError, load, playout
from tabletop_rules.qwixx import Cross, Sheet
from tabletop_rules.testing import playthroughs, reachable_states
from tests.effort import effort
from tests.helpers import GAMES, QWIXX_GAMES, message, refusal
from tests.variants.playing import careful_game, check_the_white_phases_order, sheets_of

every_game = pytest.mark.parametrize("game", [load(name) for name in GAMES], ids=GAMES)
every_qwixx = pytest.mark.parametrize("name", QWIXX_GAMES)


@every_game
def test_it_has_the_optional_protocols(game):
    protocols = ["Game", "Notation", "Storable", "TextDrawable", "SvgDrawable", "Encodable"]
    protocols += ["Eventful", "Viewable", "ViewDrawable"]
    assert all(isinstance(game, getattr(tabletop_rules, protocol)) for protocol in protocols)


@every_game
def test_a_simultaneous_game_does_wait_for_several_seats(game):
    states = [playout(game, random.Random(1), max_moves=moves) for moves in range(40)]
    most = max(len(tabletop_rules.Table(game, start=state).waiting_for) for state in states)
    assert isinstance(game, tabletop_rules.Simultaneous) == (most > 1)


@every_game
def test_games_states_and_actions_are_frozen_values(game):
    state = playout(game, random.Random(1), max_moves=9)
    for value in (game, state, *game.actions(state)[:9]):
        assert {pickle.loads(pickle.dumps(value))} == {value}
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.anything = 1
    action = game.actions(state)[0]
    assert game.apply(pickle.loads(pickle.dumps(state)), action) == game.apply(state, action)


@every_game
@settings(max_examples=effort(quick=3, thorough=15))
@given(data=st.data())
def test_apply_accepts_exactly_what_actions_lists(game, data):
    state = data.draw(reachable_states(game))
    for action in map(game.decode_action, range(game.action_count)):
        try:
            game.apply(state, action)
        except IllegalActionError:
            assert action not in game.actions(state)
        else:
            assert action in game.actions(state)


@every_game
@pytest.mark.parametrize(
    "junk", [None, 7, "pass", [], object(), (1, 2)], ids=lambda j: type(j).__name__
)
def test_wrong_types_get_our_own_errors(game, junk):
    assert refusal(game.apply, game.initial_state(), junk).startswith("not-an-action")
    one = ["to_act", "actions", "outcome", "dump_state", "render_text", "render_svg"]
    calls = [*((name, ()) for name in one), ("apply", (junk,)), ("observe", (0,))]
    for name, more in calls:
        text = message(InvalidStateError, getattr(game, name), junk, *more)
        assert text.startswith(f"{junk!r} is not a state of this game")
    assert "JSON object" in message(InvalidStateError, game.load_state, junk)
    assert "seat must be" in message(OptionError, game.observe, game.initial_state(), game.players)


@every_game
def test_names_stay_text(game):
    names = [f"<script>&\"'\x1b[2J\n\x00\ud800\u202e{seat}" for seat in range(game.players)]
    shown = "<script>&\"'\\x1b[2J\\n\\x00\\ud800\\u202e0"
    state = playout(game, random.Random(1))
    assert shown in game.render_text(state, names=names)
    root = ElementTree.fromstring(game.render_svg(state, names=names))
    assert shown in "".join(root.itertext())
    assert not [element for element in root.iter() if "script" in element.tag]
    for bad in (["one"], "ab", [1] * game.players):
        assert "names must be" in message(OptionError, game.render_text, state, names=bad)


@every_game
def test_text_fits_80_columns(game):
    assert (
        max(map(len, game.render_text(playout(game, random.Random(1), max_moves=21)).split("\n")))
        <= 80
    )


@every_qwixx
@settings(max_examples=effort(quick=2, thorough=10))
@given(data=st.data())
def test_a_chosen_cross_lies_right_of_its_rows_others_and_none_is_removed(name, data):
    played = data.draw(playthroughs(load(name)))
    steps = zip(played.moves, itertools.pairwise(played.states), strict=True)
    for (seat, action), (before, after) in steps:
        if getattr(before, "played", 0) != getattr(after, "played", 0):
            continue
        for old, new in zip(before.sheets, after.sheets, strict=True):
            assert set(old.crossed_cells()) <= set(new.crossed_cells())
        if isinstance(action, Cross):
            sheet = before.sheets[seat]
            assert after.sheets[seat].is_crossed(action)
            for row in (row for row in sheet.layout.cells if action in row):
                passed = set(row[row.index(action) :]) & set(sheet.crossed_cells())
                if name == "qwixx-double-a" and sheet.times_crossed(action) == 1:
                    passed.remove(action)
                assert not passed


# These score in ways of their own, and are recounted in tests/variants.
OWN_SCORING = ["big-points", "bonus-b", "connected-steps", "double-a", "double-b"]
OWN_SCORING += ["connect-15", "lucky-15"]


@pytest.mark.parametrize(
    "name", [name for name in QWIXX_GAMES if name.removeprefix("qwixx-") not in OWN_SCORING]
)
@settings(max_examples=effort(quick=3, thorough=15))
@given(data=st.data())
def test_scores_equal_a_recount(name, data):
    for sheet in data.draw(reachable_states(load(name))).sheets:
        total = -5 * sheet.penalties
        for row in sheet.layout.cells:
            marks = [cell in sheet.crossed_cells() for cell in row]
            total += sum(range(sum(marks) + any(marks[-sheet.layout.lock_cells :]) + 1))
        assert sheet.score == total


@every_qwixx
def test_the_white_phases_order_does_not_matter(name):
    game = load(name, players=3)
    for seed in range(2):
        check_the_white_phases_order(game, careful_game(game, seed))


@every_game
def test_a_picture_keeps_its_direction_in_a_right_to_left_page(game):
    assert ElementTree.fromstring(game.render_svg(game.initial_state())).get("direction") == "ltr"


@every_qwixx
def test_a_sheet_from_any_moment_of_a_game_is_stored_and_read_again(name):
    game = load(name, players=5 if name == "qwixx-characters" else 2)
    for sheet in sheets_of(game, seeds=1):
        loaded = Sheet.load(sheet.dump(), like=sheet)
        assert (loaded.dump(), loaded.question) == (sheet.dump(), sheet.question)
