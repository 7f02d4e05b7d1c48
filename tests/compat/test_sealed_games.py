"""Subclasses of Duel and the card game from 0.2.0 keep their names, and their overrides count."""

import random

import pytest

from tabletop_rules import IllegalActionError, Table
from tabletop_rules.core.generic import actions_for
from tabletop_rules_variants.cards import QwixxCards
from tabletop_rules_variants.duel import Duel
from tests.helpers import refusal

HOOKS = """all_actions chance_actions chance_verb check_state events_between final_outcome is_state
legal_actions next_state observation read_action redealt state_from stored_form view_keys
who_may_act whose_turn why_not why_not_an_action"""


def story(game):
    """Return all that a seat is told in some moves."""
    table, rng, told = Table(game, seed=1), random.Random(1), []
    for _ in range(6):
        seat = table.waiting_for[0]
        told.append(refusal(table.play, seat, "R12"))
        action = rng.choice(actions_for(game, table.state, seat))
        table.play(seat, str(action))
        stored = game.load_state(game.dump_state(table.state))
        told += [game.encode_action(action), game.observe(stored, 0), game.view(stored, viewer=0)]
    return told, table.events(0), game.render_text(table.state)


@pytest.mark.parametrize("base", [Duel, QwixxCards])
@pytest.mark.parametrize("mine", ["text", lambda self: None, property(lambda self: 7)])
def test_a_member_with_the_name_of_a_hook_is_the_subclass_s_own(base, mine):
    subclass = type("Mine", (base,), dict.fromkeys(HOOKS.split(), mine))
    assert story(subclass()) == story(base())


@pytest.mark.parametrize("base", [Duel, QwixxCards])
def test_a_table_asks_a_subclass_s_apply(base):
    class Strict(base):
        def apply(self, state, action):
            if isinstance(self.to_act(state), int):
                raise IllegalActionError("never", "No.")
            return super().apply(state, action)

    table = Table(Strict(), seed=1)
    assert refusal(table.play, 0, table.view(0)["actions"][0]) == "never: No."
