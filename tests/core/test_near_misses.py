"""A protocol that is nearly there is named, by the kit and by the tools that need it."""

import pytest

from tabletop_rules import Record, RecordError, Table, UnsupportedError, load
from tabletop_rules.core.learning import LearningProblem
from tabletop_rules.core.near_misses import near_misses
from tabletop_rules.testing import check_game, parametrize_with_checks
from tests.helpers import SHIPPED, Race, message, registered


def race_with(**members):
    return type("Mine", (Race,), members)()


@pytest.mark.parametrize(
    ("members", "sentence"),
    [
        ({"dump_state": lambda self, state: 0}, "Storable, but it lacks load_state"),
        (
            {"waiting_for": lambda self, state: ()},
            "Simultaneous, but it lacks actions_for and apply_for",
        ),
    ],
)
def test_what_is_missing_or_wrong_is_named(members, sentence):
    assert near_misses(race_with(**members)) == [f"Mine is nearly {sentence}."]


def test_a_whole_protocol_or_none_of_it_is_no_near_miss():
    games = [*map(load, SHIPPED), Race(), race_with(score_range=(0, 1))]
    assert [sentence for game in games for sentence in near_misses(game)] == []


def test_the_kit_warns_and_still_passes():
    game = race_with(dump_state=lambda self, state: 0)
    with pytest.warns(UserWarning, match="lacks load_state") as caught:
        check_game(game, max_examples=1)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="lacks load_state"):
        parametrize_with_checks([game])


def test_the_tools_that_refuse_say_what_is_missing():
    game = race_with(observe=lambda self, state, seat: [], dump_state=lambda self, state: 0)
    refusal = message(UnsupportedError, LearningProblem.from_arguments, game, None, 9, None)
    assert "nearly Encodable, but it lacks action_count, observation_shape," in refusal
    with registered("mine", lambda: game):
        assert "lacks load_state" in message(
            RecordError, Table.resume, Record(game="mine", start=0)
        )


@pytest.mark.parametrize(
    ("members", "call"),
    [
        ({"view": lambda self, state: {}}, "view(state, viewer=...)"),
        ({"view": "north"}, "view(state, viewer=...)"),
        ({"events": []}, "events(state, actor, action, viewer=...)"),
        ({"redeal": lambda self, state, seat: state}, "redeal(state, seat, rng)"),
        ({"render_text": lambda self, state: ""}, "render_text(state, names=...)"),
    ],
)
def test_the_kit_points_to_a_member_that_only_shares_a_protocols_name(members, call):
    said = message(AssertionError, check_game, race_with(**members))
    assert f"{call} cannot be called. If you mean something else by that name, rename it" in said


def test_traits_that_mean_something_else_are_named():
    said = message(AssertionError, check_game, race_with(traits=["brave"]), max_examples=1)
    assert "must be a Traits, not ['brave']" in said


def test_a_protocol_that_is_only_forwarded_is_a_near_miss():
    game = race_with(__getattr__=lambda self, name: getattr(load("quixo"), name))
    assert "Mine is nearly Viewable, but it has view only through __getattr__" in " ".join(
        near_misses(game)
    )
